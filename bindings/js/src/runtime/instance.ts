import { BinaryCurvesError } from '../boundary/errors.js';
import type { Bytes } from '../curve/types.js';
import { fieldsLength, writeFields } from './fields.js';

/** An operation's output, or the number of its failure. */
export type Outcome = Bytes | number;

/** Takes the length of its input and its options. Returns the length of its output, or −1 − its failure's number. */
type Operation = (inputLength: number, ...options: number[]) => number;

interface Exports extends Record<string, unknown> {
  memory: WebAssembly.Memory;
  stack_bytes: WebAssembly.Global;
  buffer_address(): number;
  buffer_capacity(): number;
  is_out_of_memory(): number;
}

/** A module, and the kernel that it imports, if any. It can be posted to a worker. */
export type Compiled = readonly [code: WebAssembly.Module, kernel?: WebAssembly.Module];

/** A kernel's instance brings the memory, so it serves one instance of one module. */
export function instantiate([code, kernel]: Compiled): Instance {
  return new Instance(new WebAssembly.Instance(code, kernel && { kernel: new WebAssembly.Instance(kernel).exports }));
}

/** A running module. Every module has this interface, on the main thread and in workers. */
export class Instance {
  readonly #exports: Exports;
  readonly #buffer: number;
  readonly #capacity: number;
  readonly #stackBytes: number;
  #view: Bytes = new Uint8Array(0);

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as Exports;
    this.#buffer = this.#exports.buffer_address();
    this.#capacity = this.#exports.buffer_capacity();
    this.#stackBytes = this.#exports.stack_bytes.value;
  }

  /** Runs an operation, then wipes the buffer and the stack. If this throws, the instance must not be used again. */
  call(operation: string, fields: readonly Uint8Array[], options: readonly number[]): Outcome {
    const inputLength = fieldsLength(fields);
    if (inputLength > this.#capacity) throw new RangeError('the input does not fit the buffer');
    const output = this.#buffer + inputLength;
    try {
      writeFields(fields, this.#memory(), this.#buffer);
      const result = (this.#exports[operation] as Operation)(inputLength, ...options);
      const memory = this.#memory();
      const outcome = result < 0 ? -1 - result : memory.slice(output, output + result);
      memory.fill(0, this.#buffer, output + Math.max(result, 0));
      return outcome;
    } catch (error) {
      try {
        if (!this.#exports.is_out_of_memory()) throw error;
        throw new BinaryCurvesError(
          'UNSUPPORTED',
          "WebAssembly's memory could not grow: free some, or raise its limit",
          'OUT_OF_MEMORY',
        );
      } finally {
        // A call that was cut short, as by a stack overflow in the caller, may have left secrets anywhere.
        this.#memory().fill(0);
      }
    } finally {
      this.#memory().fill(0, 0, this.#stackBytes);
    }
  }

  get memoryBytes(): number {
    return this.#memory().length;
  }

  /** Growing the memory detaches the views of it. */
  #memory(): Bytes {
    if (this.#view.length === 0) this.#view = new Uint8Array(this.#exports.memory.buffer);
    return this.#view;
  }
}
