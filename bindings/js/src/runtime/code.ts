import { cannotStart, hasRelaxedSimd, relaxSwizzles } from './engine.js';

/** What a file of generated/code exports: a way to a module's bytes or, in workerd, the module that it imported. */
export type Source = (() => Uint8Array<ArrayBuffer>) | WebAssembly.Module;

export function compile(source: Source): WebAssembly.Module {
  try {
    return typeof source === 'function' ? new WebAssembly.Module(relaxSwizzles(source())) : source;
  } catch (cause) {
    throw cannotStart(cause);
  }
}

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
    this.#compiled ??= compile(this.#bytes as Source);
    return this.#compiled;
  }

  async compileInBackground(): Promise<WebAssembly.Module> {
    if (this.#compiled) return this.#compiled;
    this.#compiling ??= WebAssembly.compile(relaxSwizzles((this.#bytes as () => Uint8Array<ArrayBuffer>)())).finally(
      () => {
        this.#compiling = undefined;
      },
    );
    const compiled = await this.#compiling;
    // A synchronous call may have got there first.
    this.#compiled ??= compiled;
    return this.#compiled;
  }
}
