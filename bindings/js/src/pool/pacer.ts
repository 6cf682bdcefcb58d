// Learns whether a synchronous split pays on a curve. That depends on whether the worker must be woken, and on what
// else the machine is doing. It sees only times, which no secret affects.
import { SPIN_MS } from './mailbox.js';

/** One thread takes no more than this many times a half. */
const HALVES_IN_A_WHOLE = 2;
/** The time of one whole call is a rough measure, so a near thing counts for the split. */
const TOLERANCE = 1.05;

/** The misses that end a new try, and those that end a long success. */
const TRIES = 5;
const FULL_CREDIT = 16;

// A rest is a number of calls that run whole. It doubles until the split pays again.
const SHORTEST_REST = 12;
const LONGEST_REST = 384;
const LONGEST_REST_MS = 20;
/** A split that ran in parallel loses little, so it is tried again sooner. */
const LONGEST_REST_IF_PARALLEL = 64;

/**
 * Two threads on one physical core slow each other, which no single call shows. So after this many splits, a rest
 * lets the worker fall asleep and times a whole call.
 */
const SPLITS_BEFORE_FIRST_CHECK = 32;
const SPLITS_BETWEEN_CHECKS = 200;

export class Pacer {
  #rest = 0;
  #nextRest = SHORTEST_REST;
  /** Rises with each split that pays, and falls with each that does not. At zero a rest begins. */
  #credit = TRIES;
  #splitsUntilCheck = SPLITS_BEFORE_FIRST_CHECK;
  #lastWasLoneMiss = false;
  #wholeMs = Number.POSITIVE_INFINITY;
  #startMs = 0;
  #endMs = Number.NEGATIVE_INFINITY;

  /** Whether this call runs whole and untimed. That path must be short: after a pause, all code is out of cache. */
  skips(): boolean {
    if (this.#rest <= 1) return false;
    this.#rest--;
    return true;
  }

  /** Whether to split. The last call of a rest runs whole, and is timed. */
  begin(): boolean {
    this.#startMs = performance.now();
    return this.#rest === 0;
  }

  endWhole(): void {
    this.#endMs = performance.now();
    if (this.#rest !== 1) return;
    this.#rest = 0;
    this.#wholeMs = this.#endMs - this.#startMs;
  }

  /** `halfMs` is the time of the caller's own half. */
  endSplit(halfMs: number, wasParallel: boolean): void {
    const isLone = this.#startMs - this.#endMs > SPIN_MS;
    this.#endMs = performance.now();
    const callMs = this.#endMs - this.#startMs;
    const hasPaid = wasParallel && callMs <= Math.min(TOLERANCE * this.#wholeMs, HALVES_IN_A_WHOLE * halfMs);

    if (--this.#splitsUntilCheck === 0) {
      this.#splitsUntilCheck = SPLITS_BETWEEN_CHECKS;
      this.#rest = Math.min(Math.ceil(SPIN_MS / callMs) + 1, LONGEST_REST);
    }
    const isLoneMiss = isLone && !hasPaid;
    // The first may open a run. The rest stays short, since a run may begin during it.
    if (isLoneMiss && this.#lastWasLoneMiss) this.#rest = SHORTEST_REST;
    this.#lastWasLoneMiss = isLoneMiss;
    if (!isLoneMiss) this.#score(hasPaid, callMs, wasParallel ? LONGEST_REST_IF_PARALLEL : LONGEST_REST);
  }

  #score(hasPaid: boolean, callMs: number, longestRest: number): void {
    this.#credit = Math.min(this.#credit + (hasPaid ? 1 : -1), FULL_CREDIT);
    if (this.#credit === FULL_CREDIT) this.#nextRest = SHORTEST_REST;
    if (this.#credit > 0) return;
    this.#credit = TRIES;
    this.#rest = Math.min(this.#nextRest, longestRest);
    if (this.#rest * callMs < LONGEST_REST_MS) this.#nextRest = 2 * this.#rest;
  }
}
