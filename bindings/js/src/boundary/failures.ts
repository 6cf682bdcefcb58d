// Turns the number of a failure into its error, by the tables that bindings/operations/src/failures.rs gives.
import type { Bytes } from '../curve/types.js';
import { CURVE_FAILURES } from '../generated/failures/curve.js';
import type { Outcome } from '../runtime/instance.js';
import { BinaryCurvesError, type Failures, type Fault } from './errors.js';

/** `more` is the table of an operation that can fail in further ways than one on a curve. */
export function errorOf(failure: number, subject: string, more?: Failures): BinaryCurvesError {
  const unknown: Fault = ['UNSUPPORTED', `the operation was refused (${failure})`, 'INTERNAL_FAULT'];
  const fault: Fault = [...(more?.[failure] ?? CURVE_FAILURES[failure] ?? unknown)];
  fault[1] = `${subject}: ${fault[1]}`;
  return new BinaryCurvesError(...fault);
}

/** An operation's output. Throws its failure. */
export function unwrap(outcome: Outcome, subject: string, more?: Failures): Bytes {
  if (typeof outcome === 'number') throw errorOf(outcome, subject, more);
  return outcome;
}
