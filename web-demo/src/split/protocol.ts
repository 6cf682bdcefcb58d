// What the page asks of the worker that runs a race, and what it gets back.
import type { Algorithm, Choice } from 'binary-curves/lab';

export const ROUNDS = 25;
/** A clock that ticks at least this often can rank single calls. */
export const FINE_TICK_MS = 0.025;

export interface Task {
  curveName: string;
  scalar: Uint8Array;
  point: Uint8Array;
  choice: Choice;
  rivals: readonly Algorithm[];
}

/** Means over the typical calls of one round, counted from the moment of each call. */
export interface SplitTiming {
  totalMs: number;
  calls: number;
  /** The calls in which the second worker came too late, so that the first ran both halves. */
  takenBack: number;
  halves: { startMs: number; durationMs: number }[];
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

export type Answer = { race: Race } | { failure: string };

/** All that the split spends beyond its longer half. It needs no two clocks to agree. */
export function handOffMs({ totalMs, halves }: SplitTiming): number {
  return totalMs - Math.max(...halves.map(({ durationMs }) => durationMs));
}
