// What this JavaScript engine can run.
import { BinaryCurvesError } from '../boundary/errors.js';

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const STANDARD_SWIZZLE = [0xfd, 0x8e, 0x00];
const RELAXED_SWIZZLE = [0xfd, 0x80, 0x02];

export function hasWebAssembly(): boolean {
  return typeof globalThis.WebAssembly?.validate === 'function';
}

/** Whether the engine accepts a module of one function, `(v128) -> v128`, that swizzles its argument. */
function accepts(swizzle: number[]): boolean {
  const declarations = [1, 6, 1, 0x60, 1, 0x7b, 1, 0x7b, 3, 2, 1, 0];
  const code = [10, 11, 1, 9, 0, 0x20, 0, 0x20, 0, ...swizzle, 0x0b];
  return WebAssembly.validate(new Uint8Array([...HEADER, ...declarations, ...code]));
}

export function hasRelaxedSimd(): boolean {
  return hasWebAssembly() && accepts(RELAXED_SWIZZLE);
}

/** Switches a module to the faster, relaxed swizzle if the engine has it. Only a swizzle has these three bytes. */
export function relaxSwizzles<T extends Uint8Array>(wasm: T): T {
  if (hasRelaxedSimd()) {
    for (let at = wasm.indexOf(0x8e); at > 0; at = wasm.indexOf(0x8e, at + 1)) {
      if (wasm[at - 1] === 0xfd && wasm[at + 1] === 0) wasm.set(RELAXED_SWIZZLE, at - 1);
    }
  }
  return wasm;
}

/** Safari compiles under any policy, and refuses only an instance. A worker that met that could not say why. */
export function checkInstancesAllowed(): void {
  try {
    new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(HEADER)));
  } catch (cause) {
    throw cannotStart(cause);
  }
}

/** Explains why a module could not be compiled or started. Some hosts give no words, so it goes by the cause's class. */
export function cannotStart(cause?: unknown): BinaryCurvesError {
  if (!hasWebAssembly()) {
    const message = 'this runtime has no WebAssembly, or has it turned off';
    return new BinaryCurvesError('UNSUPPORTED', message, 'NO_WEBASSEMBLY', cause);
  }
  let message = `WebAssembly could not start (${cause})`;
  if (cause instanceof RangeError) {
    message +=
      '. Under ulimit -v, run Node with --disable-wasm-trap-handler. On a full stack, or in Chrome before 115, ';
    message += 'await curve.ready() first';
  } else if (!accepts(STANDARD_SWIZZLE)) {
    message = 'this runtime has no WebAssembly SIMD, which came in Chrome 91, Firefox 89 and Safari 16.4';
  } else if (cause instanceof WebAssembly.CompileError || cause instanceof EvalError) {
    // The modules are valid, so it is the host that refuses them.
    message +=
      ". A Content Security Policy must allow 'wasm-unsafe-eval'. A content script has its page's policy: use ";
    message += 'the service worker. A bundle for Cloudflare needs the workerd condition';
  }
  return new BinaryCurvesError('UNSUPPORTED', message, 'WEBASSEMBLY_FAILED', cause);
}
