// The messages for parameters that a caller or a file chose.
import { BinaryCurvesError } from '../boundary/errors.js';
import { type DefinitionFailure, errorOf } from '../boundary/failures.js';
import { Failure } from '../generated/numbers.js';
import type { Outcome } from '../runtime/instance.js';
import type { Bytes } from './types.js';

const MESSAGES: Readonly<Record<number, string | undefined>> = {
  [Failure.CurveDegree]: "the polynomial's exponents must be distinct, and its degree from 2 to 571",
  [Failure.CurveReducible]: 'the polynomial is not irreducible',
  [Failure.CurveCoefficient]: 'a, b, gx or gy is too large for the field',
  [Failure.CurveSingular]: 'b is zero, which makes the curve singular',
  [Failure.CurveGenerator]: 'the generator is not on the curve',
  [Failure.CurveOrderNotPrime]: 'the order n is not an odd prime',
  [Failure.CurveGeneratorOrder]: 'n times the generator is not the point at infinity',
  [Failure.CurveHasseBound]: 'h·n is outside the Hasse bound, so it is not the number of points',
  [Failure.CurveOrderTooSmall]: 'the order n is too small: it must be above 4√q',
  [Failure.CurveEmbeddingDegree]: 'the curve fails the MOV condition: n divides 2^B − 1 for some B up to 100·m',
} satisfies Record<DefinitionFailure, string>;

/** As `errorOf`, for an operation that may also refuse a curve's parameters. */
export function definitionErrorOf(failure: number, curveName: string): BinaryCurvesError {
  const message = MESSAGES[failure];
  return message ? new BinaryCurvesError('INVALID_CURVE', `${curveName}: ${message}`) : errorOf(failure, curveName);
}

export function unwrapDefinition(outcome: Outcome, curveName: string): Bytes {
  if (typeof outcome === 'number') throw definitionErrorOf(outcome, curveName);
  return outcome;
}
