// What the page gets back from the worker that runs a race.
import type { Choice } from 'binary-curves/lab';

export const ROUNDS = 25;
/** A clock that ticks at least this often can rank single calls. */
export const FINE_TICK_MS = 0.025;

/** Means over the typical calls of one round, counted from the moment of each call. */
export interface SplitTiming {
  totalMs: number;
  calls: number;
  /** The calls in which one worker ran both halves. */
  unshared: number;
  /** When each worker was busy. There is only one if most calls were unshared. */
  workers: { startMs: number; durationMs: number }[];
}

/** The times are those of the round with the median gain. */
export interface Race {
  /** The fastest algorithm and window on one thread. */
  oneThread: { choice: Choice; totalMs: number };
  split: SplitTiming;
  roundsWon: number;
  /** The least that each took in any round, which is the nearest to a machine with nothing else to do. */
  fastest: { oneThreadMs: number; splitMs: number; halvesMs: number[] };
  /** Whether the workers, one thread and the constant-time code all gave the same point. */
  agrees: boolean;
  sharesMemory: boolean;
  tickMs: number;
}

/** All that the split spends beyond its busiest worker. It needs no two clocks to agree. */
export function handOffMs({ totalMs, workers }: SplitTiming): number {
  return totalMs - Math.max(...workers.map(({ durationMs }) => durationMs));
}
