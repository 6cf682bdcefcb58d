// Batches and the halves of a split have a module of their own, so that only a bundle with a pool holds them.
import { unwrap } from '../boundary/failures.js';
import type { CurveData, FieldsOnCurve } from '../curve/curve-data.js';
import type { Bytes } from '../curve/types.js';
import { type Exports, workers } from '../generated/modules/workers.js';
import type { OptionsOf } from '../runtime/module.js';

export const teamModule = (curve: CurveData): typeof workers => workers.on(curve.module.kernel);

/** As `CurveData.call`, in that module. */
export function callTeam<Name extends Exports>(
  curve: CurveData,
  operation: Name,
  fields: FieldsOnCurve<Name>,
  ...options: OptionsOf<Name>
): Bytes {
  return unwrap(teamModule(curve).call(operation, [curve.parameters, ...fields] as never, ...options), curve.name);
}
