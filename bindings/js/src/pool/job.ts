import type { Bytes } from '../curve/types.js';
import { joinFields } from '../runtime/fields.js';
import type { Compiled } from '../runtime/instance.js';
import type { FieldsOf, Operation, OptionsOf, WasmModule } from '../runtime/module.js';
import { wipe } from './protocol.js';

/** One export of one module, or of the native add-on. */
export interface Routine {
  readonly module: { compiled(): Compiled | string };
  readonly operation: string;
}

/** Chosen once: a half that WebAssembly has prepared must run there, even if the add-on comes while it waits. */
export function routineOf<Exports extends Operation>(module: WasmModule<Exports>, operation: Exports): Routine {
  return { module: module.addOnFor(operation) ?? module, operation };
}

/** A call of a routine, ready to travel. Its output may be up to 32 KiB. */
export interface Job extends Routine {
  /** The fields, joined. Running the job wipes them. */
  readonly input: Bytes;
  readonly options: readonly number[];
  isDropped: boolean;
}

/** Takes the arguments of `WasmModule.call`, and copies them. */
export function createJob<Exports extends Operation, Name extends Exports>(
  module: WasmModule<Exports>,
  operation: Name,
  fields: FieldsOf<Name>,
  ...options: OptionsOf<Name>
): Job {
  return { ...routineOf(module, operation), input: joinFields(fields), options, isDropped: false };
}

/** Wipes a job that nobody wants any more. If it is still in a pool's queue, it will not run. */
export function dropJob(job: Job): void {
  job.isDropped = true;
  wipe(job.input);
}
