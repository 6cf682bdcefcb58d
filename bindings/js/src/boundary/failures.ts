// Turns the number of a failure into its error, by the tables that bindings/operations/src/failures.rs gives.
import type { Bytes } from '../curve/types.js';
import { CURVE_FAILURES } from '../generated/failures/curve.js';
import { KEY_FAILURES } from '../generated/failures/key.js';
import type { Outcome } from '../runtime/instance.js';
import { BinaryCurvesError, type Failures, type Fault } from './errors.js';

/** The error for a row of a table, which is undefined if the table lacks the failure. */
export function errorFrom(row: Fault | undefined, failure: number, subject: string): BinaryCurvesError {
  const fault: Fault = row ? [...row] : ['UNSUPPORTED', `the operation was refused (${failure})`, 'INTERNAL_FAULT'];
  fault[1] = `${subject}: ${fault[1]}`;
  return new BinaryCurvesError(...fault);
}

/** `more` is the table of an operation that can fail in further ways than one on a curve. */
export function errorOf(failure: number, subject: string, more?: Failures): BinaryCurvesError {
  return errorFrom(more?.[failure] ?? CURVE_FAILURES[failure] ?? KEY_FAILURES[failure], failure, subject);
}

/** An operation's output. Throws its failure. */
export function unwrap(outcome: Outcome, subject: string, more?: Failures): Bytes {
  if (typeof outcome === 'number') throw errorOf(outcome, subject, more);
  return outcome;
}
