// Learns whether a synchronous split pays on a curve. That depends on whether the worker must be woken, and on what
// else the machine is doing. It sees only times, which no secret affects.
import { SPIN_MS } from './mailbox.js';

/** Misses allowed in a run of calls. On a small curve, several calls go by while the worker wakes. */
const TRIES = 6;
const FULL_CREDIT = 2 * TRIES;

// A rest is a number of calls that run whole. It doubles until the split pays again.
const SHORTEST_REST = 12;
const LONGEST_REST = 256;
const LONGEST_REST_MS = 20;

export class Pacer {
  #rest = 0;
  #nextRest = SHORTEST_REST;
  /** Rises with each split that pays, and falls with each that does not. At zero a rest begins. */
  #credit = TRIES;
  #lastWasLoneMiss = false;
  #startMs = 0;
  #endMs = Number.NEGATIVE_INFINITY;

  /** Whether this call runs whole and untimed. That path must be short: after a pause, all code is out of cache. */
  skips(): boolean {
    if (this.#rest <= 1) return false;
    this.#rest--;
    return true;
  }

  /** Whether to split. The last call of a rest is only timed, which shows whether the next is part of a run. */
  begin(): boolean {
    this.#startMs = performance.now();
    const isRested = this.#rest === 0;
    this.#rest = 0;
    return isRested;
  }

  /** For a curve that has no split. */
  retire(): void {
    this.#rest = Number.POSITIVE_INFINITY;
  }

  /** `hasPaid` is undefined if the call showed nothing about that. */
  end(hasPaid: boolean | undefined): void {
    const isLone = this.#startMs - this.#endMs > SPIN_MS;
    this.#endMs = performance.now();
    if (hasPaid === undefined) return;

    const isLoneMiss = isLone && !hasPaid;
    // The first may open a run. The rest stays short, since a run may begin during it.
    if (isLoneMiss && this.#lastWasLoneMiss) this.#rest = SHORTEST_REST;
    this.#lastWasLoneMiss = isLoneMiss;
    if (isLoneMiss) return;

    this.#credit = Math.min(this.#credit + (hasPaid ? 1 : -1), FULL_CREDIT);
    if (this.#credit === FULL_CREDIT) this.#nextRest = SHORTEST_REST;
    if (this.#credit > 0) return;
    this.#credit = TRIES;
    this.#rest = this.#nextRest;
    if (this.#rest * (this.#endMs - this.#startMs) < LONGEST_REST_MS) {
      this.#nextRest = Math.min(2 * this.#rest, LONGEST_REST);
    }
  }
}
