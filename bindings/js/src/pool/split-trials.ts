// Learns whether a lone asynchronous agreement is over sooner whole, on one worker, or split between two.
// The way that is in use runs for a while, then the other has a trial. It sees only times, which no secret affects.

const CALLS_IN_A_TRIAL = 6;
/** The slowest calls of a trial met cold caches or an interruption. A median would not do on a coarse clock. */
const CALLS_COUNTED = 4;
/** The first splits build their tables and run unoptimised code, so the first trial starts with so many untimed ones. */
const WARM_UP_CALLS = 32;
/** A split takes more processor time, so it must be quicker by this factor. */
const LEAST_GAIN = 1.05;

// The calls between two trials. Their number grows with each trial that changes nothing.
const SHORTEST_RUN = 8;
const LONGEST_RUN = 512;
const RUN_GROWTH = 4;

function totalMs(times: readonly number[]): number {
  const quickest = [...times].sort((a, b) => a - b).slice(0, CALLS_COUNTED);
  return quickest.reduce((sum, ms) => sum + ms);
}

export class SplitTrials {
  #prefersSplit = false;
  #runLength = SHORTEST_RUN;
  #callCount = 0;
  #warmUpsLeft = WARM_UP_CALLS;
  /** The last calls of the run, and then those of the trial. */
  #times: number[] = [];
  #lastWasJoined = false;

  /** A call that others join should leave them the second worker, and one such call foretells another. */
  get splitsNext(): boolean {
    const isTrial = this.#callCount >= this.#runLength;
    return !this.#lastWasJoined && this.#prefersSplit !== isTrial;
  }

  /** For each call that began on an idle pool. `wasJoined` if other calls came before it ended. */
  record(ms: number, wasJoined: boolean): void {
    const isFair = !wasJoined && !this.#lastWasJoined;
    this.#lastWasJoined = wasJoined;
    if (!isFair) return;
    if (this.#callCount >= this.#runLength && this.#warmUpsLeft > 0) {
      this.#warmUpsLeft--;
      return;
    }
    if (++this.#callCount > this.#runLength - CALLS_IN_A_TRIAL) this.#times.push(ms);
    if (this.#times.length === 2 * CALLS_IN_A_TRIAL) this.#endTrial();
  }

  #endTrial(): void {
    const runMs = totalMs(this.#times.slice(0, CALLS_IN_A_TRIAL));
    const trialMs = totalMs(this.#times.slice(CALLS_IN_A_TRIAL));
    const [splitMs, wholeMs] = this.#prefersSplit ? [runMs, trialMs] : [trialMs, runMs];
    const splitPays = LEAST_GAIN * splitMs < wholeMs;
    this.#runLength =
      splitPays === this.#prefersSplit ? Math.min(RUN_GROWTH * this.#runLength, LONGEST_RUN) : SHORTEST_RUN;
    this.#prefersSplit = splitPays;
    this.#callCount = 0;
    this.#times = [];
  }
}
