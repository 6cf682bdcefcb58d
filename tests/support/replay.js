// Records what the package asks of its WebAssembly modules, and plays it again from a chosen state of memory.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { vi } from 'vitest';
import { root } from './node.js';

/** Loads from the CommonJS build, which has a file for each source. Only calls through this build are recorded. */
export const load = (file) => createRequire(import.meta.url)(join(root, 'dist/cjs', file));

const { Instance } = load('runtime/instance.js');
const { PlainModule } = load('runtime/plain-module.js');
const { WasmModule } = load('runtime/module.js');
const PAGE_BYTES = 1 << 16;

const namesIn = (folder) =>
  readdirSync(join(root, 'dist/cjs/generated', folder))
    .filter((file) => file.endsWith('.js'))
    .map((file) => basename(file, '.js'));

export const [moduleNames, kernelNames] = ['modules', 'kernels'].map(namesIn);

export const packagedModule = (name) => load(`generated/modules/${name}.js`)[name];
export const packagedKernel = (name) => load(`generated/kernels/${name}.js`)[name];

/** A module or a kernel as it ships, followed by any function names. */
export function moduleBytes(name, swizzle = 'standard') {
  const file = kernelNames.includes(name) ? `kernels/${name}.wasm` : `${name}.named.wasm`;
  const bytes = readFileSync(join(root, 'target/modules', file));
  if (swizzle === 'relaxed') {
    for (let at = 0; at >= 0; at = bytes.indexOf('fd8e00', at, 'hex')) if (at > 0) bytes.set([0xfd, 0x80, 2], at);
  }
  return bytes;
}

/** The bytes of `'width3 on f283'`: a module and its kernel. One that needs a kernel and names none gets f163. */
export function partsOf(name, swizzle) {
  const [module, kernel = 'f163'] = name.split(' on ');
  const code = moduleBytes(module, swizzle);
  return code.includes('\x06kernel\x06memory') ? [code, moduleBytes(kernel, swizzle)] : [code];
}

export const playerOf = (name, swizzle) =>
  new Player(partsOf(name, swizzle).map((wasm) => new WebAssembly.Module(wasm)));

const copy = (value) => (typeof value === 'number' ? value : Uint8Array.from(value));

/** Runs `action`, and returns each call that it made into a module. */
export function callsMadeBy(action) {
  const calls = [];
  const spies = [PlainModule, WasmModule].map((kind) => {
    const original = kind.prototype.call;
    return vi.spyOn(kind.prototype, 'call').mockImplementation(function (operation, fields, ...options) {
      const outcome = original.call(this, operation, fields, ...options);
      // A WasmModule's call is recorded once, whether it goes on to its base class or to the add-on.
      if (this.constructor !== kind) return outcome;
      const module = moduleNames.find(
        (name) => (packagedModule(name).on?.(this.kernel) ?? packagedModule(name)) === this,
      );
      calls.push({ module, operation, fields: fields.map(copy), options, outcome: copy(outcome) });
      return outcome;
    });
  });
  try {
    action();
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return calls;
}

/** An instance of a compiled module, or of that and its kernel, run by the package's own loader. */
export class Player {
  #compiled;
  #instance;
  exports;
  /** The exports of the module, and then of any kernel. */
  parts;

  constructor(compiled) {
    this.#compiled = [compiled].flat();
    this.#start();
  }

  #start() {
    const kernel = this.#compiled[1] && new WebAssembly.Instance(this.#compiled[1]).exports;
    const instance = new WebAssembly.Instance(this.#compiled[0], { kernel });
    this.parts = kernel ? [instance.exports, kernel] : [instance.exports];
    // The loader's question after a trap must add nothing to a trace that was stopped at its limit.
    this.#instance = new Instance({ exports: { ...instance.exports, is_out_of_memory: () => 0 } });
    this.exports = instance.exports;
  }

  get memory() {
    return Buffer.from(this.exports.memory.buffer);
  }

  snapshot() {
    return Buffer.from(this.memory);
  }

  /** Memory holds all of a module's state between calls. */
  restore(snapshot) {
    if (this.memory.length > snapshot.length) this.#start();
    const missing = snapshot.length - this.memory.length;
    if (missing > 0) this.exports.memory.grow(missing / PAGE_BYTES);
    this.memory.set(snapshot);
    return this;
  }

  call(operation, fields, options) {
    return this.#instance.call(operation, fields, options);
  }

  /** Throws unless each call ends as it did when recorded. */
  play(calls) {
    for (const { operation, fields, options, outcome } of calls) {
      const again = this.call(operation, fields, options);
      // With its table and without, the same multiple of the base point has other projective coordinates.
      const isSame =
        operation === 'point_multiply_base' ? again.length === outcome.length : `${again}` === `${outcome}`;
      if (!isSame) throw new Error(`${operation} gave another result when played again`);
    }
    return this;
  }
}
