// Shared memory that carries one job and its reply faster than messages do.
//
//   EMPTY ─post→ POSTED ─claim→ CLAIMED ─reply→ DONE ─takeReply→ EMPTY
//                  └─withdraw→ EMPTY  └─withdraw→ ABANDONED ─reply→ EMPTY
//
// Where both sides may move, they use compareExchange, so a job has one owner and a late reply reaches nobody.
// The body is wiped on every way back to EMPTY.
import { fieldsLength, writeFields } from '../runtime/fields.js';
import { type Reply, type Work, wipe } from './protocol.js';

/** How long a worker stays awake for a caller's next job. Waking it takes about as long as a small curve's ECDH. */
export const SPIN_MS = 0.5;

// The 32-bit words of the header.
const STATE = 0;
/** Counts the jobs and messages that the pool has posted. The worker spins and sleeps on it. */
const POST_COUNT = 1;
/** The count up to which the worker has dealt with everything. */
const HANDLED_COUNT = 2;
const AWAKE = 3;
/** The id of the last message that the pool has posted. */
const LAST_MESSAGE = 4;
/** The caller is running, and polls for the reply. */
const POLLED = 5;
const ROUTINE = 6;
/** Of the body; or −1 − a failure's number. */
const LENGTH = 7;
const CALLS = 8;
const SHARED_FIELDS = 9;
const OPTION_COUNT = 10;
const OPTIONS = 11;
const HEADER_WORDS = 16;

// The values of STATE.
const EMPTY = 0;
const POSTED = 1;
const CLAIMED = 2;
const DONE = 3;
const ABANDONED = 4;
const CLOSED = 5;

const TIMES_OFFSET = 4 * HEADER_WORDS;
const BODY_OFFSET = TIMES_OFFSET + 16;
const BODY_BYTES = 32 * 1024;

/** Reading the clock takes far longer than reading a word. */
const POLLS_PER_CLOCK_READING = 64;

/** Memory for a mailbox, if this runtime can share any. A page can only if it is cross-origin isolated. */
export function allocateMailbox(): SharedArrayBuffer | undefined {
  const canShare = typeof SharedArrayBuffer === 'function' && globalThis.crossOriginIsolated !== false;
  return canShare ? new SharedArrayBuffer(BODY_OFFSET + BODY_BYTES) : undefined;
}

class Mailbox {
  protected readonly words: Int32Array;
  protected readonly times: Float64Array;
  protected readonly body: Uint8Array;

  constructor(shared: SharedArrayBuffer) {
    this.words = new Int32Array(shared, 0, HEADER_WORDS);
    this.times = new Float64Array(shared, TIMES_OFFSET, 2);
    this.body = new Uint8Array(shared, BODY_OFFSET);
  }

  protected move(from: number, to: number): boolean {
    return Atomics.compareExchange(this.words, STATE, from, to) === from;
  }

  /** Whether the word left `value` before the deadline. It never sleeps, so a page's main thread may call it. */
  protected spinWhile(word: number, value: number, deadlineMs: number): boolean {
    do {
      for (let poll = 0; poll < POLLS_PER_CLOCK_READING; poll++) {
        if (Atomics.load(this.words, word) !== value) return true;
      }
    } while (performance.now() < deadlineMs);
    return false;
  }
}

export class PoolMailbox extends Mailbox {
  #inputLength = 0;

  get isEmpty(): boolean {
    return Atomics.load(this.words, STATE) === EMPTY;
  }

  get hasReply(): boolean {
    return Atomics.load(this.words, STATE) === DONE;
  }

  get isWorkerAwake(): boolean {
    return Atomics.load(this.words, AWAKE) === 1;
  }

  /** The worker has yet to deal with a job or a message. */
  get isWorkerBehind(): boolean {
    return Atomics.load(this.words, HANDLED_COUNT) !== Atomics.load(this.words, POST_COUNT);
  }

  takes(inputLength: number, optionCount: number): boolean {
    return this.isEmpty && inputLength <= BODY_BYTES && optionCount <= HEADER_WORDS - OPTIONS;
  }

  /** For a caller that goes to sleep. */
  post(routine: number, { input, sharedFields, calls, options }: Work): void {
    this.body.set(input);
    this.words[CALLS] = calls;
    this.words[SHARED_FIELDS] = sharedFields;
    this.words.set(options, OPTIONS);
    this.#publish(routine, input.length, options.length, false);
  }

  /** For a caller that will `collect`. */
  postPolled(routine: number, fields: readonly Uint8Array[]): void {
    writeFields(fields, this.body, 0);
    this.words[CALLS] = 1;
    this.#publish(routine, fieldsLength(fields), 0, true);
  }

  /** Settles when a reply lies in the mailbox, or when it is closed. */
  async replied(): Promise<void> {
    for (;;) {
      const state = Atomics.load(this.words, STATE);
      if (state !== POSTED && state !== CLAIMED) return;
      await Atomics.waitAsync(this.words, STATE, state).value;
    }
  }

  /** Waits until the deadline for a job that is claimed, and not at all for one that is not. Then withdraws it. */
  collect(deadlineMs: number): Reply | undefined {
    this.spinWhile(STATE, CLAIMED, deadlineMs);
    for (;;) {
      const state = Atomics.load(this.words, STATE);
      if (state !== POSTED && state !== CLAIMED) return this.takeReply();
      if (this.move(state, state === POSTED ? EMPTY : ABANDONED)) break;
    }
    this.body.fill(0, 0, this.#inputLength);
    return undefined;
  }

  /** Undefined if there is none. */
  takeReply(): Reply | undefined {
    if (!this.move(DONE, EMPTY)) return undefined;
    const length = this.words[LENGTH];
    const outcome = length < 0 ? -1 - length : this.body.slice(0, length);
    this.body.fill(0, 0, Math.max(length, 0));
    return { outcome, startMs: this.times[0], endMs: this.times[1] };
  }

  /** Sends the worker back to its event loop, until it has received this message. */
  announce(messageId: number): void {
    Atomics.store(this.words, LAST_MESSAGE, messageId);
    this.#wakeWorker();
  }

  close(): void {
    Atomics.store(this.words, STATE, CLOSED);
    Atomics.notify(this.words, STATE);
    this.body.fill(0);
    this.announce(0);
  }

  #publish(routine: number, inputLength: number, optionCount: number, isPolled: boolean): void {
    const { words } = this;
    this.#inputLength = inputLength;
    words[POLLED] = Number(isPolled);
    words[ROUTINE] = routine;
    words[LENGTH] = inputLength;
    words[OPTION_COUNT] = optionCount;
    Atomics.store(words, STATE, POSTED);
    this.#wakeWorker();
  }

  #wakeWorker(): void {
    Atomics.add(this.words, POST_COUNT, 1);
    if (!this.isWorkerAwake) Atomics.notify(this.words, POST_COUNT);
  }
}

type Perform = (routine: number, work: Work) => Reply;

export class WorkerMailbox extends Mailbox {
  /** A job runs from this copy, since the pool wipes the body of one that it abandons. */
  readonly #input = new Uint8Array(BODY_BYTES);

  /** Runs jobs for as long as the message with this id is the pool's last. `perform` must wipe its input. */
  serve(messageId: number, perform: Perform, onReply: () => void): void {
    const { words } = this;
    for (;;) {
      Atomics.store(words, AWAKE, 1);
      const postCount = Atomics.load(words, POST_COUNT);
      if (Atomics.load(words, LAST_MESSAGE) !== messageId) break;
      if (this.move(POSTED, CLAIMED)) {
        if (Atomics.load(words, LAST_MESSAGE) === messageId) this.#run(perform, onReply);
        // The job's routine was defined a moment ago, and must be read first.
        else if (!this.move(CLAIMED, POSTED)) this.move(ABANDONED, EMPTY);
      }
      Atomics.store(words, HANDLED_COUNT, postCount);
      // A caller that sleeps needs a core to wake on, so only one that polls is spun for.
      if (words[POLLED] && this.spinWhile(POST_COUNT, postCount, performance.now() + SPIN_MS)) continue;
      Atomics.store(words, AWAKE, 0);
      Atomics.wait(words, POST_COUNT, postCount);
    }
    Atomics.store(words, AWAKE, 0);
  }

  #run(perform: Perform, onReply: () => void): void {
    const { words, body } = this;
    const isPolled = words[POLLED];
    const input = this.#input.subarray(0, words[LENGTH]);
    const options = [];
    for (let index = 0; index < words[OPTION_COUNT]; index++) options.push(words[OPTIONS + index]);
    input.set(body.subarray(0, input.length));
    body.fill(0, 0, input.length);

    // The copy is whole only if the job is still ours.
    if (this.move(CLAIMED, CLAIMED)) {
      const work = { input, sharedFields: words[SHARED_FIELDS], calls: words[CALLS], options };
      const { outcome, startMs, endMs } = perform(words[ROUTINE], work);
      words[LENGTH] = typeof outcome === 'number' ? -1 - outcome : outcome.length;
      if (typeof outcome !== 'number') body.set(outcome);
      wipe(outcome);
      this.times[0] = startMs;
      this.times[1] = endMs;
    }
    if (!this.move(CLAIMED, DONE)) {
      input.fill(0);
      body.fill(0);
      this.move(ABANDONED, EMPTY);
    } else if (!isPolled) {
      Atomics.notify(words, STATE);
      onReply();
    }
  }
}
