import { joinFields } from '../runtime/fields.js';
import type { Compiled } from '../runtime/instance.js';
import type { FieldsOf, Operation, OptionsOf, WasmModule } from '../runtime/module.js';
import type { Work } from './protocol.js';

/** One export of one module, or of the native add-on. */
export interface Routine {
  readonly module: { compiled(): Compiled | string };
  readonly operation: string;
}

/** Chosen once: a half that WebAssembly has prepared must run there, even if the add-on comes while it waits. */
export function routineOf<Exports extends Operation>(module: WasmModule<Exports>, operation: Exports): Routine {
  return { module: module.addOnFor(operation) ?? module, operation };
}

/** Calls of a routine, ready to travel. Running them wipes the input. Their output may be up to 32 KiB. */
export interface Job extends Routine, Work {}

/** Takes the arguments of `WasmModule.call`, and copies them. */
export function createJob<Exports extends Operation, Name extends Exports>(
  module: WasmModule<Exports>,
  operation: Name,
  fields: FieldsOf<Name>,
  ...options: OptionsOf<Name>
): Job {
  return { ...routineOf(module, operation), input: joinFields(fields), options, calls: 1, sharedFields: 0 };
}
