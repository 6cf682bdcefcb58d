// Carries calls to the binary of binary-curves-native, as `Instance` does to a WebAssembly module. That package has one
// for its own thread, and a pool's worker makes another from the binary's address.
import { BinaryCurvesError } from '../boundary/errors.js';
import type { AddOn } from './add-on.js';
import { fieldsLength, writeFields } from './fields.js';
import type { Outcome } from './instance.js';

/** The exports of bindings/native/src/lib.rs. */
export interface Binary {
  BUFFER_BYTES: number;
  OPTION_COUNT: number;
  PANICKED: number;
  start(): string;
  fileUrl(): string;
  operationNames(): string[];
  serve(buffer: Uint8Array, operation: number, inputLength: number, options: Uint32Array): number;
}

export function addOnFailure(reason: string, cause?: unknown): BinaryCurvesError {
  return new BinaryCurvesError('UNSUPPORTED', `binary-curves-native: ${reason}`, 'ADD_ON_FAILED', cause);
}

export class NativeHost implements AddOn {
  readonly backend: string;
  readonly #binary: Binary;
  readonly #operations: Map<string, number>;
  readonly #buffer: Uint8Array<ArrayBuffer>;
  readonly #options: Uint32Array;

  constructor(binary: Binary) {
    this.backend = binary.start();
    this.#binary = binary;
    this.#operations = new Map(binary.operationNames().map((name, index) => [name, index]));
    this.#buffer = new Uint8Array(binary.BUFFER_BYTES);
    this.#options = new Uint32Array(binary.OPTION_COUNT);
  }

  serves(operation: string): boolean {
    return this.#operations.has(operation);
  }

  /** The native core wipes its stack and its heap, and this wipes the buffer. */
  call(operation: string, fields: readonly Uint8Array[], options: readonly number[]): Outcome {
    const buffer = this.#buffer;
    const inputLength = fieldsLength(fields);
    if (inputLength > buffer.length) throw new RangeError('the input does not fit the buffer');
    let used = buffer.length;
    try {
      writeFields(fields, buffer, 0);
      for (let index = 0; index < options.length; index++) this.#options[index] = options[index];
      const result = this.#binary.serve(buffer, this.#operations.get(operation) as number, inputLength, this.#options);
      if (result === this.#binary.PANICKED) throw addOnFailure(`${operation} failed for a reason of its own, a bug`);
      used = inputLength + Math.max(result, 0);
      return result < 0 ? -1 - result : buffer.slice(inputLength, used);
    } finally {
      buffer.fill(0, 0, used);
    }
  }

  compiled(): string {
    return process.getBuiltinModule('node:url').fileURLToPath(this.#binary.fileUrl());
  }
}
