// The papers' algorithms as published, for study and measurement. They leak the scalar through timing.
import { type CurveData, dataOf } from '../curve/curve-data.js';
import { readScalar } from '../curve/scalar.js';
import type { Bytes, Curve } from '../curve/types.js';
import { Algorithm } from '../generated/options.js';
import {
  type AlgorithmOptions,
  attempt,
  callWithTask,
  choose,
  labOn,
  outputOf,
  readNumbers,
  readOptionsOf,
} from '../lab/calls.js';
import type { Choice } from '../lab/choice.js';
import { type Halves, runBeside } from '../pool/beside.js';
import { carrierOf, type JobResult } from '../pool/carrier.js';
import { createJob } from '../pool/job.js';
import type { Pool } from '../pool/types.js';
import { splitFields } from '../runtime/fields.js';

export type { AlgorithmOptions } from '../lab/calls.js';
export type { Algorithm, Choice, Coordinates } from '../lab/choice.js';

export interface SplitResult {
  point: Bytes;
  /**
   * The half below `splitAt`, then the other. `worker` is an index in the pool, or −1 for the calling thread.
   * Times are `performance.timeOrigin + performance.now()`.
   */
  halves: { worker: number; startMs: number; endMs: number }[];
}

/** `splitAt` may leave the worker nearly all the work, so a synchronous split waits this much longer for it. */
const UNEVEN_SPLIT_MS = 50;

/** A product by a constant other than 0 or 1 is a `mul`. The last three count as one each, whatever they take. */
export type OperationCounts = Record<'mul' | 'square' | 'sqrt' | 'halfTrace' | 'invert', number>;

/** The algorithms that run on this curve. Any other is refused as `UNSUPPORTED`, with the reason. */
export function algorithmsFor(curve: Curve): Algorithm[] {
  const data = dataOf(curve);
  return Algorithm.filter(
    (algorithm) => typeof attempt(data, 'lab_options', [choose(data, { algorithm })]) !== 'number',
  );
}

/** The windows, coordinates and split points that an algorithm takes on this curve, and its defaults. */
export function optionsFor(curve: Curve, algorithm: Algorithm): AlgorithmOptions {
  return readOptionsOf(dataOf(curve), algorithm);
}

/**
 * scalar·point, uncompressed. The scalar is big-endian and is reduced mod n; if that gives 0, the result is the
 * single byte 00. An algorithm with two halves runs them one after the other.
 */
export function multiplyVartime(curve: Curve, scalar: Uint8Array, point: Uint8Array, choice: Choice): Bytes {
  const data = dataOf(curve);
  return callWithTask(data, 'lab_multiply', choice, scalar, point);
}

/** The same, with each half on a worker of the pool. */
export async function multiplySplitVartime(
  pool: Pool,
  curve: Curve,
  scalar: Uint8Array,
  point: Uint8Array,
  choice: Choice,
): Promise<SplitResult> {
  const carrier = carrierOf(pool);
  carrier.checkOpen();
  const data = dataOf(curve);
  const jobs = splitFields(callWithTask(data, 'lab_split_prepare', choice, scalar, point));
  const replies = await Promise.all(
    jobs.map((job) => carrier.run(createJob(labOn(data), 'lab_split_run', [data.parameters, job]))),
  );
  return combine(data, choice, replies);
}

/**
 * The same, with the first half on this thread and the second on a worker. This thread also runs the second if no
 * worker has begun it by then, or if the pool shares no memory.
 */
export function multiplySplitSyncVartime(
  pool: Pool,
  curve: Curve,
  scalar: Uint8Array,
  point: Uint8Array,
  choice: Choice,
): SplitResult {
  const carrier = carrierOf(pool);
  carrier.checkOpen();
  const data = dataOf(curve);
  const jobs = splitFields(callWithTask(data, 'lab_split_prepare', choice, scalar, point));
  const halves: Halves = {
    module: labOn(data),
    operation: 'lab_split_run',
    jobs: jobs.map((job) => [data.parameters, job]),
    runHere: (fields) => labOn(data).call('lab_split_run', fields),
  };
  return combine(data, choice, runBeside(carrier.findHelper(), halves, UNEVEN_SPLIT_MS));
}

function combine(data: CurveData, choice: Choice, replies: readonly JobResult[]): SplitResult {
  const [first, second] = replies.map(({ outcome }) => outputOf(outcome, data, choice));
  return {
    point: outputOf(attempt(data, 'lab_split_combine', [first, second]), data, choice),
    halves: replies.map(({ worker, startMs, endMs }) => ({ worker, startMs, endMs })),
  };
}

/**
 * The digits that the algorithm works from, least significant first. With k the scalar mod n, they are:
 * - the bits of k, for the ladder and the Hessian form;
 * - the NAF of k for 'double-and-add', and that of 2^t·k mod n for the two that halve, where t is `splitAt`
 *   in 'double-halve' and the number of bits in n in 'halve-and-add';
 * - the τNAF for the others, where a digit u stands for u mod τ^window.
 */
export function recodeVartime(curve: Curve, scalar: Uint8Array, choice: Choice): number[] {
  const data = dataOf(curve);
  const digits = outputOf(attempt(data, 'lab_recode', [choose(data, choice), readScalar(scalar)]), data, choice);
  return Array.from(new Int8Array(digits));
}

/** Runs the algorithm over a field that counts, from the validated point to the affine result. */
export function countOperationsVartime(
  curve: Curve,
  scalar: Uint8Array,
  point: Uint8Array,
  choice: Choice,
): OperationCounts {
  const data = dataOf(curve);
  const counts = callWithTask(data, 'lab_count', choice, scalar, point);
  const [mul, square, sqrt, halfTrace, invert] = readNumbers(counts);
  return { mul, square, sqrt, halfTrace, invert };
}
