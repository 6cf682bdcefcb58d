import type { Bytes } from '../curve/types.js';
import type { Operations } from '../generated/operations.js';
import { type AddOn, importedAddOn } from './add-on.js';
import { cannotStart, hasRelaxedSimd, relaxSwizzles } from './engine.js';
import { inflate, inflateInBackground } from './inflater.js';
import { Instance, type Outcome } from './instance.js';

/** A module's code as the build inlines it. */
interface InlinedCode {
  /** In base64. Compressed first, because gzip does badly on the base64 of plain code. */
  readonly deflated: string;
  readonly swizzleGaps: readonly number[];
}

export type Operation = keyof Operations;
export type FieldsOf<Name extends Operation> = Operations[Name]['fields'];
export type OptionsOf<Name extends Operation> = Operations[Name]['options'];

/**
 * A WebAssembly module and its one instance on this thread. Nothing is decoded or compiled before the first use, and
 * nothing at all for what the native add-on serves.
 */
export class WasmModule<Exports extends Operation> {
  readonly #code: InlinedCode | undefined;
  #compiled: WebAssembly.Module | undefined;
  #instance: Instance | undefined;
  /** An instance that holds nothing worth keeping. It serves again until it is collected. */
  #spare: WeakRef<Instance> | undefined;
  #starting: Promise<void> | undefined;

  /** Runtimes that refuse to compile bytes pass a module that they imported. */
  constructor(code: InlinedCode | WebAssembly.Module) {
    if ('deflated' in code) this.#code = code as InlinedCode;
    else this.#compiled = code;
  }

  get backend(): string {
    return importedAddOn()?.backend ?? (this.#code && hasRelaxedSimd() ? 'wasm-relaxed-simd' : 'wasm-simd128');
  }

  /** The add-on, if it serves this operation in the module's place. */
  addOnFor(operation: string): AddOn | undefined {
    const addOn = importedAddOn();
    return addOn?.serves(operation) ? addOn : undefined;
  }

  /** Runs an export on the given byte strings and numbers. */
  call<Name extends Exports>(operation: Name, fields: FieldsOf<Name>, ...options: OptionsOf<Name>): Outcome {
    const addOn = this.addOnFor(operation);
    if (addOn) return addOn.call(operation, fields, options);
    const instance = this.#instance ?? this.#start();
    // Put back only after a call that returns, so that a broken instance is replaced.
    this.#instance = undefined;
    const outcome = instance.call(operation, fields, options);
    this.#instance = instance;
    return outcome;
  }

  /** As `call`, for an export that builds no table: it keeps no instance alive, as each takes address space. */
  callBriefly<Name extends Exports>(operation: Name, fields: FieldsOf<Name>, ...options: OptionsOf<Name>): Outcome {
    // workerd, whose modules are not inlined, may have no WeakRef.
    const isKept = this.#instance !== undefined || !this.#code;
    const outcome = this.call(operation, fields, ...options);
    if (!isKept && this.#instance) {
      this.#spare = new WeakRef(this.#instance);
      this.#instance = undefined;
    }
    return outcome;
  }

  /** The size of the instance's memory, or 0 if there is none. */
  get memoryBytes(): number {
    return this.#instance?.memoryBytes ?? 0;
  }

  /** Lets the instance be collected, with its tables. The next call starts another. */
  release(): void {
    this.#instance = undefined;
  }

  /** The compiled module, which can be posted to a worker. */
  compiled(): WebAssembly.Module {
    try {
      this.#compiled ??= new WebAssembly.Module(this.#relaxed(inflate(this.#inlined.deflated)));
      return this.#compiled;
    } catch (cause) {
      throw cannotStart(cause);
    }
  }

  /** Compiles and starts the module without blocking the thread. */
  async ready(): Promise<void> {
    if (this.#instance || importedAddOn()) return;
    this.#starting ??= this.#startInBackground().finally(() => {
      this.#starting = undefined;
    });
    await this.#starting;
  }

  #start(): Instance {
    const spare = this.#spare?.deref();
    this.#spare = undefined;
    if (spare) return spare;
    const compiled = this.compiled();
    try {
      return new Instance(new WebAssembly.Instance(compiled));
    } catch (cause) {
      throw cannotStart(cause);
    }
  }

  async #startInBackground(): Promise<void> {
    try {
      // A synchronous call may get there first, during any wait.
      const compiled =
        this.#compiled ?? (await WebAssembly.compile(this.#relaxed(await inflateInBackground(this.#inlined.deflated))));
      this.#compiled ??= compiled;
      const instance = await WebAssembly.instantiate(this.#compiled);
      this.#instance ??= new Instance(instance);
    } catch (cause) {
      throw cannotStart(cause);
    }
  }

  get #inlined(): InlinedCode {
    return this.#code as InlinedCode;
  }

  #relaxed(wasm: Bytes): Bytes {
    relaxSwizzles(wasm, this.#inlined.swizzleGaps);
    return wasm;
  }
}
