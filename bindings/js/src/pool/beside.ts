// Runs one of two jobs on this thread, and the other on a worker if it is quick enough.
import type { Outcome } from '../runtime/instance.js';
import type { FieldsOf } from '../runtime/module.js';
import type { Helper, JobResult } from './carrier.js';
import type { Routine } from './job.js';
import { type Reply, wipe } from './protocol.js';

const CALLER = -1;

/** A worker that has claimed its job is awaited for this many times the caller's own half, and a clock's tick or two. */
const PATIENCE = 1.5;
const CLOCK_GRAIN_MS = 0.02;

let timeOrigin: number | undefined;

export interface Halves extends Routine {
  /** The fields of each job. */
  readonly jobs: readonly FieldsOf<'split_run'>[];
  runHere(fields: FieldsOf<'split_run'>): Outcome;
}

/** The result of each half; or of the first alone, if it failed. */
export function runBeside(helper: Helper | undefined, halves: Halves, extraPatienceMs = 0): JobResult[] {
  const asked = helper?.remote.offer(halves, halves.jobs[1]) ? helper : undefined;
  let first: JobResult;
  let reply: Reply | undefined;
  let deadlineMs = 0;
  try {
    first = runTimed(halves, 0);
    const patienceMs = PATIENCE * (first.endMs - first.startMs) + CLOCK_GRAIN_MS + extraPatienceMs;
    if (typeof first.outcome !== 'number') deadlineMs = performance.now() + patienceMs;
  } finally {
    reply = asked?.remote.collect(deadlineMs);
  }

  if (typeof first.outcome === 'number') {
    wipe(reply?.outcome);
    return [first];
  }
  if (!asked || !reply) return [first, runTimed(halves, 1)];
  return [first, { outcome: reply.outcome, startMs: reply.startMs, endMs: reply.endMs, worker: asked.index }];
}

function runTimed({ jobs, runHere }: Halves, index: number): JobResult {
  timeOrigin ??= performance.timeOrigin;
  const startMs = timeOrigin + performance.now();
  return { outcome: runHere(jobs[index]), startMs, endMs: timeOrigin + performance.now(), worker: CALLER };
}
