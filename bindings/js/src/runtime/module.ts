import { type AddOn, importedAddOn } from './add-on.js';
import type { Code } from './code.js';
import { cannotStart } from './engine.js';
import { Instance, type Outcome } from './instance.js';
import { type FieldsOf, type Operation, type OptionsOf, PlainModule } from './plain-module.js';

export type { FieldsOf, Operation, OptionsOf };

/** A module that may run on a kernel, and start in the background. Nothing is compiled for what the add-on serves. */
export class WasmModule<Exports extends Operation> extends PlainModule<Exports> {
  readonly kernel: Code | undefined;
  readonly #code: Code;
  readonly #onKernels = new Map<Code | undefined, WasmModule<Exports>>();
  /** An instance that holds nothing worth keeping. It serves again until it is collected. */
  #spare: WeakRef<Instance> | undefined;
  #starting: Promise<void> | undefined;

  constructor(code: Code, kernel?: Code) {
    super(() => [code.compiled(), kernel?.compiled()]);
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

  override call<Name extends Exports>(operation: Name, fields: FieldsOf<Name>, ...options: OptionsOf<Name>): Outcome {
    return this.addOnFor(operation)?.call(operation, fields, options) ?? super.call(operation, fields, ...options);
  }

  /** As `call`, for an export that builds no table: it keeps no instance alive, as each takes address space. */
  callBriefly<Name extends Exports>(operation: Name, fields: FieldsOf<Name>, ...options: OptionsOf<Name>): Outcome {
    // workerd may have no WeakRef.
    const isKept = this.instance !== undefined || this.#code.isImported;
    const outcome = this.call(operation, fields, ...options);
    if (!isKept && this.instance) {
      this.#spare = new WeakRef(this.instance);
      this.instance = undefined;
    }
    return outcome;
  }

  /** The size of the instance's memory, or 0 if there is none. */
  get memoryBytes(): number {
    return this.instance?.memoryBytes ?? 0;
  }

  /** Lets the instance be collected, with its tables. The next call starts another. */
  release(): void {
    this.instance = undefined;
  }

  /** Compiles and starts the module without blocking the thread. */
  async ready(): Promise<void> {
    if (this.instance || importedAddOn()) return;
    this.#starting ??= this.#startInBackground().finally(() => {
      this.#starting = undefined;
    });
    await this.#starting;
  }

  protected override start(): Instance {
    const spare = this.#spare?.deref();
    this.#spare = undefined;
    return spare ?? super.start();
  }

  async #startInBackground(): Promise<void> {
    try {
      const [code, kernel] = await Promise.all([this.#code.compileInBackground(), this.kernel?.compileInBackground()]);
      const imports = kernel && { kernel: (await WebAssembly.instantiate(kernel)).exports };
      const instance = await WebAssembly.instantiate(code, imports);
      // A synchronous call may have got there first.
      this.instance ??= new Instance(instance);
    } catch (cause) {
      throw cannotStart(cause);
    }
  }
}
