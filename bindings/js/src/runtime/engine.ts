// What this JavaScript engine can run.
import { BinaryCurvesError } from '../boundary/errors.js';

const STANDARD_SWIZZLE = [0xfd, 0x8e, 0x00];
const RELAXED_SWIZZLE = [0xfd, 0x80, 0x02];

function hasWebAssembly(): boolean {
  return typeof globalThis.WebAssembly?.validate === 'function';
}

/** Whether the engine accepts a module of one function, `(v128) -> v128`, that swizzles its argument. */
function accepts(swizzle: number[]): boolean {
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const declarations = [1, 6, 1, 0x60, 1, 0x7b, 1, 0x7b, 3, 2, 1, 0];
  const code = [10, 11, 1, 9, 0, 0x20, 0, 0x20, 0, ...swizzle, 0x0b];
  return WebAssembly.validate(new Uint8Array([...header, ...declarations, ...code]));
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

/** Engines tell these causes apart by their words alone. The first that matches is taken. */
const REMEDIES: readonly [RegExp, string][] = [
  [/call stack|recursion|stack overflow/i, 'The call stack is full: call from less deep, or await curve.ready() first'],
  [
    /main thread/,
    'Chrome before 115 compiles no more than 4 KB at once on a page: await curve.ready() first, or use a worker',
  ],
  [
    /memory|allocat/i,
    'Memory or address space ran out. Under a limit such as ulimit -v, run Node with --disable-wasm-trap-handler',
  ],
  [
    /Content.Security.Policy|CSP|unsafe-eval|embedder/i,
    "The host forbids it. A Content Security Policy must allow 'wasm-unsafe-eval', and a bundle for Cloudflare needs " +
      'the workerd condition',
  ],
];

/** Explains why a module could not be compiled or started. */
export function cannotStart(cause: unknown): BinaryCurvesError {
  const remedy = REMEDIES.find(([words]) => words.test(`${cause}`))?.[1];
  let reason = `WebAssembly could not start (${cause})`;
  if (!hasWebAssembly()) reason = 'this runtime has no WebAssembly, or has it turned off';
  else if (remedy) reason += `. ${remedy}`;
  else if (!accepts(STANDARD_SWIZZLE)) {
    reason = 'this runtime has no WebAssembly SIMD, which came in Chrome 91, Firefox 89 and Safari 16.4';
  }
  return new BinaryCurvesError(
    'UNSUPPORTED',
    reason,
    hasWebAssembly() ? 'WEBASSEMBLY_FAILED' : 'NO_WEBASSEMBLY',
    cause,
  );
}
