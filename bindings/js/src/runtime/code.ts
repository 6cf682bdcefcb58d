import { cannotStart, hasRelaxedSimd, relaxSwizzles } from './engine.js';

/** What a file of generated/code exports: a way to a module's bytes or, in workerd, the module that it imported. */
export type Source = (() => Uint8Array<ArrayBuffer>) | WebAssembly.Module;

/** A module's code. Nothing is read or compiled before its first use, and then only once. */
export class Code {
  readonly #bytes: (() => Uint8Array<ArrayBuffer>) | undefined;
  #compiled: WebAssembly.Module | undefined;
  #compiling: Promise<WebAssembly.Module> | undefined;

  constructor(source: Source) {
    if (typeof source === 'function') this.#bytes = source as () => Uint8Array<ArrayBuffer>;
    else this.#compiled = source;
  }

  /** Whether it came compiled, from a runtime that compiles no bytes. */
  get isImported(): boolean {
    return !this.#bytes;
  }

  get backend(): string {
    return this.#bytes && hasRelaxedSimd() ? 'wasm-relaxed-simd' : 'wasm-simd128';
  }

  compiled(): WebAssembly.Module {
    try {
      this.#compiled ??= new WebAssembly.Module(this.#relaxed());
      return this.#compiled;
    } catch (cause) {
      throw cannotStart(cause);
    }
  }

  async compileInBackground(): Promise<WebAssembly.Module> {
    if (this.#compiled) return this.#compiled;
    this.#compiling ??= WebAssembly.compile(this.#relaxed()).finally(() => {
      this.#compiling = undefined;
    });
    const compiled = await this.#compiling;
    // A synchronous call may have got there first.
    this.#compiled ??= compiled;
    return this.#compiled;
  }

  #relaxed(): Uint8Array<ArrayBuffer> {
    return relaxSwizzles((this.#bytes as () => Uint8Array<ArrayBuffer>)());
  }
}
