// The curves that a provider or an engine was given. It reaches no others, so that a bundle holds no others.
import { invalidArgument, quoteName, wrongType } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { readOptions } from '../boundary/options.js';
import { dataOf } from '../curve/curve-data.js';
import { standardName } from '../curve/curve-names.js';
import type { Curve } from '../curve/types.js';

export function readCurveList<Item>(options: { curves: readonly Item[] }): readonly Item[] {
  const { curves } = readOptions(options, 'curves');
  if (Array.isArray(curves)) return curves;
  throw wrongType('curves', 'an array, such as [sect283k1]', curves);
}

export function notGiven(name: string, receiver: string): BinaryCurvesError {
  const message = `${name} is not among the curves that were passed to ${receiver}`;
  return new BinaryCurvesError('UNSUPPORTED', message, 'CURVE_NOT_GIVEN');
}

const keyFor = (name: string): string => standardName(name) ?? name.toLowerCase();

export function isSameName(a: string, b: string): boolean {
  return keyFor(a) === keyFor(b);
}

export function isSameCurve(a: Curve, b: Curve): boolean {
  return a === b || dataOf(a).parameters.join() === dataOf(b).parameters.join();
}

/** Finds a curve by any of its names. Undefined for a name that is the platform's to judge. */
export type FindCurve = (name: string) => Curve | undefined;

/** `receiver` is the function that took the curves. */
export function curveFinder(curves: readonly Curve[], receiver: string): FindCurve {
  const byKey = new Map<string, Curve>();
  for (const curve of curves) {
    const key = keyFor(dataOf(curve).name);
    if (!isSameCurve(curve, byKey.get(key) ?? curve)) {
      throw invalidArgument(`two curves are named ${quoteName(curve.name)}: give each its own name`);
    }
    byKey.set(key, curve);
  }
  return (name) => {
    const [curve, known] = [byKey.get(keyFor(name)), standardName(name)];
    if (known && !curve) throw notGiven(known, receiver);
    return curve;
  };
}
