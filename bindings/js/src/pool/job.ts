import type { Bytes } from '../types.js';
import { joinFields } from '../wasm/fields.js';
import type { OptionsOf, WasmModule } from '../wasm/module.js';
import { wipe } from './protocol.js';

/** One export of one module. */
export interface Routine {
  readonly module: { compiled(): WebAssembly.Module };
  readonly operation: string;
}

/** A call of a routine, ready to travel. Its output may be up to 32 KiB. */
export interface Job extends Routine {
  /** The fields, joined. Running the job wipes them. */
  readonly input: Bytes;
  readonly options: readonly number[];
  isDropped: boolean;
}

/** Takes the arguments of `WasmModule.call`, and copies them. */
export function createJob<Exports, Name extends keyof Exports & string>(
  module: WasmModule<Exports>,
  operation: Name,
  fields: readonly Uint8Array[],
  ...options: OptionsOf<Exports[Name]>
): Job {
  return { module, operation, input: joinFields(fields), options, isDropped: false };
}

/** Wipes a job that nobody wants any more. If it is still in a pool's queue, it will not run. */
export function dropJob(job: Job): void {
  job.isDropped = true;
  wipe(job.input);
}
