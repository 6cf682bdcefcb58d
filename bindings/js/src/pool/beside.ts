// Runs one of two jobs on this thread, and the other on a worker if it is quick enough.
import type { Outcome } from '../wasm/instance.js';
import type { Helper, JobResult } from './carrier.js';
import type { Job } from './job.js';
import { type Reply, wipe } from './protocol.js';

const CALLER = -1;

/** A worker that has claimed its job is awaited for this many times the caller's own half, and a clock's tick or two. */
const PATIENCE = 1.5;
const CLOCK_GRAIN_MS = 0.02;
/** With a longer wait than this share of the caller's own half, the serial parts leave nothing gained. */
const WORTHWHILE_WAIT = 0.6;

let timeOrigin: number | undefined;

export interface Run {
  /** The first alone, if it failed. */
  halves: JobResult[];
  /** Whether the worker ran its half in parallel and in good time. Undefined if it was not asked. */
  hasPaid: boolean | undefined;
}

/** `offered` is the second of `jobs`, made ready to travel. It is wiped. */
export function runBeside(
  helper: Helper | undefined,
  offered: Job,
  runHere: (job: Uint8Array) => Outcome,
  jobs: readonly Uint8Array[],
  extraPatienceMs: number,
): Run {
  timeOrigin ??= performance.timeOrigin;
  const origin = timeOrigin;
  const timed = (job: Uint8Array): JobResult => {
    const startMs = origin + performance.now();
    return { outcome: runHere(job), startMs, endMs: origin + performance.now(), worker: CALLER };
  };

  let asked: Helper | undefined;
  let first: JobResult;
  let reply: Reply | undefined;
  let deadlineMs = 0;
  try {
    if (helper?.remote.offer(offered)) asked = helper;
    wipe(offered.input);
    first = timed(jobs[0]);
    const patienceMs = PATIENCE * (first.endMs - first.startMs) + CLOCK_GRAIN_MS + extraPatienceMs;
    if (typeof first.outcome !== 'number') deadlineMs = first.endMs - origin + patienceMs;
  } finally {
    reply = asked?.remote.collect(deadlineMs);
  }

  if (typeof first.outcome === 'number') {
    wipe(reply?.outcome);
    return { halves: [first], hasPaid: undefined };
  }
  if (!asked || !reply) return { halves: [first, timed(jobs[1])], hasPaid: asked && false };

  const waitedMs = origin + performance.now() - first.endMs;
  // A worker that is asleep again has run and spun on this thread's own core, while this thread stood still.
  const hasPaid = waitedMs <= WORTHWHILE_WAIT * (first.endMs - first.startMs) && asked.remote.isAwake;
  const { outcome, startMs, endMs } = reply;
  return { halves: [first, { outcome, startMs, endMs, worker: asked.index }], hasPaid };
}
