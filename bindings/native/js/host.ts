// Carries calls to the native core, as `Instance` does to a WebAssembly module. A pool's workers load this file alone.
import { join } from 'node:path';
import { BinaryCurvesError } from '../../js/src/boundary/errors.js';
import type { AddOn } from '../../js/src/runtime/add-on.js';
import { fieldsLength, writeFields } from '../../js/src/runtime/fields.js';
import type { Outcome } from '../../js/src/runtime/instance.js';

/** The exports of src/lib.rs. */
interface Binary {
  BUFFER_BYTES: number;
  OPTION_COUNT: number;
  PANICKED: number;
  start(): string;
  operationNames(): string[];
  serve(buffer: Uint8Array, operation: number, inputLength: number, options: Uint32Array): number;
}

export function unsupported(reason: string, cause?: unknown): BinaryCurvesError {
  return new BinaryCurvesError('UNSUPPORTED', `binary-curves-native: ${reason}`, 'ADD_ON_FAILED', cause);
}

class Host implements AddOn {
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
      if (result === this.#binary.PANICKED) throw unsupported(`${operation} failed for a reason of its own, a bug`);
      used = inputLength + Math.max(result, 0);
      return result < 0 ? -1 - result : buffer.slice(inputLength, used);
    } finally {
      buffer.fill(0, 0, used);
    }
  }

  compiled(): string {
    return join(__dirname, 'host.js');
  }
}

export function loadAddOn(): AddOn {
  const { os, cpu } = require('./package.json');
  const [built, running] = [`${os} ${cpu}`, `${process.platform} ${process.arch}`];
  if (built !== running) {
    throw unsupported(`this copy is built for ${built}, not for ${running}: run npm run pack:native on such a machine`);
  }
  try {
    return new Host(require(join(__dirname, 'core.node')));
  } catch (cause) {
    const { code, message } = cause as { code?: string; message: string };
    const remedies: Record<string, string> = {
      ERR_DLOPEN_FAILED:
        '. It needs the C library that it was built with: run npm run pack:native on a system like this',
      MODULE_NOT_FOUND: '. A bundler must leave this package external',
    };
    throw unsupported(`the native core could not start (${message.split('\n')[0]})${remedies[`${code}`] ?? ''}`, cause);
  }
}
