// Calls of the lab's module, and the messages for its refusals.

import { invalidArgument, readBytes } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { errorOf } from '../boundary/failures.js';
import type { CurveData, FieldsOnCurve } from '../curve/curve-data.js';
import { readPublicKey } from '../curve/key-checks.js';
import { readScalar } from '../curve/scalar.js';
import type { Bytes } from '../curve/types.js';
import { Refusal } from '../generated/failures.js';
import { type Exports, lab } from '../generated/modules/lab.js';
import { Coordinates } from '../generated/options.js';
import type { Outcome } from '../runtime/instance.js';
import { type Algorithm, type Choice, readLabChoice } from './choice.js';

export interface AlgorithmOptions {
  /** Both are empty for an algorithm that reads plain bits. */
  windows: number[];
  coordinates: Coordinates[];
  /** Only for an algorithm with two halves. Both ends are allowed. */
  splitAt?: { min: number; max: number };
  /** What a choice of the algorithm alone stands for. */
  defaults: Choice;
}

const REFUSALS: Readonly<Record<Refusal, (curve: CurveData, choice: Choice) => BinaryCurvesError>> = {
  [Refusal.NotKoblitz]: (curve, choice) =>
    unsupported(curve, choice, 'it needs a Koblitz curve, where a is 0 or 1 and b is 1'),
  [Refusal.NoHalving]: (curve, choice) =>
    unsupported(curve, choice, '8 divides the cofactor, so no trace tells the two halves apart'),
  [Refusal.NoHessianForm]: (curve, choice) =>
    unsupported(curve, choice, 'the Hessian form needs a point of order 3 and a field of odd degree'),
  [Refusal.Window]: (_, { window }) => invalidArgument(`window must be from 2 to 6, got ${window}`),
  [Refusal.SplitPoint]: (curve, { algorithm, splitAt }) => {
    const max = readOptionsOf(curve, algorithm).splitAt?.max;
    return invalidArgument(`splitAt must be from 0 to ${max} for '${algorithm}' on ${curve.name}, got ${splitAt}`);
  },
  [Refusal.NoHalves]: (_, { algorithm }) =>
    invalidArgument(`'${algorithm}' has no halves: use 'double-halve', 'tau-inverse-tau' or 'tau-tau'`),
  [Refusal.FlexibleComb]: () =>
    invalidArgument("the 'comb' multiplier has no word product to reduce with: its reduction is 'tailored'"),
  [Refusal.MalformedJob]: () => invalidArgument('the job is not one half of a split'),
};

function unsupported(curve: CurveData, { algorithm }: Choice, reason: string): BinaryCurvesError {
  return new BinaryCurvesError(
    'UNSUPPORTED',
    `'${algorithm}' does not run on ${curve.name}: ${reason}`,
    'CURVE_UNSUPPORTED',
  );
}

export const labOn = (curve: CurveData): typeof lab => lab.on(curve.module.kernel);

export function attempt<Name extends Exclude<Exports, 'lab_choose'>>(
  curve: CurveData,
  operation: Name,
  fields: FieldsOnCurve<Name>,
): Outcome {
  return labOn(curve).call<Exclude<Exports, 'lab_choose'>>(operation, [curve.parameters, ...fields] as never);
}

/** An operation's output. Throws its failure. */
export function outputOf(outcome: Outcome, curve: CurveData, choice: Choice): Bytes {
  if (typeof outcome !== 'number') return outcome;
  throw REFUSALS[outcome as Refusal]?.(curve, choice) ?? errorOf(outcome, curve.name);
}

/** A choice in core's own form. */
export function choose(curve: CurveData, choice: Choice): Bytes {
  return outputOf(labOn(curve).call('lab_choose', [curve.parameters], ...readLabChoice(choice)), curve, choice);
}

export function callWithTask(
  curve: CurveData,
  operation: 'lab_multiply' | 'lab_count' | 'lab_split_prepare',
  choice: Choice,
  scalar: unknown,
  point: unknown,
): Bytes {
  const operands = [readScalar(scalar), readPublicKey(curve, readBytes(point, 'point'))] as const;
  return outputOf(attempt(curve, operation, [choose(curve, choice), ...operands]), curve, choice);
}

export function readNumbers(bytes: Bytes): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return Array.from({ length: bytes.length / 4 }, (_, index) => view.getUint32(4 * index, true));
}

export function readOptionsOf(curve: CurveData, algorithm: Algorithm): AlgorithmOptions {
  const outcome = attempt(curve, 'lab_options', [choose(curve, { algorithm })]);
  const numbers = readNumbers(outputOf(outcome, curve, { algorithm }));
  const [hasDigits, narrowest, widest, hasHalves, max, window, coordinates, splitAt] = numbers;
  if (!hasDigits) return { windows: [], coordinates: [], defaults: { algorithm } };
  const options = {
    windows: Array.from({ length: widest - narrowest + 1 }, (_, index) => narrowest + index),
    coordinates: [...Coordinates],
    defaults: { algorithm, window, coordinates: Coordinates[coordinates] },
  };
  return hasHalves ? { ...options, splitAt: { min: 0, max }, defaults: { ...options.defaults, splitAt } } : options;
}
