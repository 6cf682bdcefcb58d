import type { Operations } from '../generated/operations.js';
import { type AddOn, importedAddOn } from './add-on.js';
import type { Code } from './code.js';
import { cannotStart } from './engine.js';
import { type Compiled, Instance, instantiate, type Outcome } from './instance.js';

export type Operation = keyof Operations;
export type FieldsOf<Name extends Operation> = Operations[Name]['fields'];
export type OptionsOf<Name extends Operation> = Operations[Name]['options'];

/**
 * A WebAssembly module and its one instance on this thread. Nothing is decoded or compiled before the first use, and
 * nothing at all for what the native add-on serves.
 */
export class WasmModule<Exports extends Operation> {
  readonly kernel: Code | undefined;
  readonly #code: Code;
  readonly #onKernels = new Map<Code | undefined, WasmModule<Exports>>();
  #instance: Instance | undefined;
  /** An instance that holds nothing worth keeping. It serves again until it is collected. */
  #spare: WeakRef<Instance> | undefined;
  #starting: Promise<void> | undefined;

  constructor(code: Code, kernel?: Code) {
    this.#code = code;
    this.kernel = kernel;
    this.#onKernels.set(kernel, this).set(undefined, this);
  }

  /** This module's code on a field's kernel, with an instance of its own. With no kernel, this module itself. */
  on(kernel: Code | undefined): WasmModule<Exports> {
    const module = this.#onKernels.get(kernel) ?? new WasmModule(this.#code, kernel);
    this.#onKernels.set(kernel, module);
    return module;
  }

  get backend(): string {
    return importedAddOn()?.backend ?? this.#code.backend;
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
    // workerd may have no WeakRef.
    const isKept = this.#instance !== undefined || this.#code.isImported;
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

  compiled(): Compiled {
    return [this.#code.compiled(), this.kernel?.compiled()];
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
      return instantiate(compiled);
    } catch (cause) {
      throw cannotStart(cause);
    }
  }

  async #startInBackground(): Promise<void> {
    try {
      const [code, kernel] = await Promise.all([this.#code.compileInBackground(), this.kernel?.compileInBackground()]);
      const imports = kernel && { kernel: (await WebAssembly.instantiate(kernel)).exports };
      const instance = await WebAssembly.instantiate(code, imports);
      // A synchronous call may have got there first.
      this.#instance ??= new Instance(instance);
    } catch (cause) {
      throw cannotStart(cause);
    }
  }
}
