// Calls wait here for a worker, and leave in chunks.
import type { CurveData } from '../curve/curve-data.js';
import { fieldsLength, writeFields } from '../runtime/fields.js';
import type { Outcome } from '../runtime/instance.js';
import type { Operation } from '../runtime/module.js';
import type { Task, TaskSource } from './carrier.js';
import { splitOutcomes } from './chunk.js';
import { Fifo } from './fifo.js';
import { routineOf } from './job.js';
import { wipe } from './protocol.js';
import { teamModule } from './team.js';

/** Enough to hide a hand-off and to share an inversion; few enough for the reply to fit the mailbox. */
export const CALLS_PER_CHUNK = 64;
/** Bounds the time of a chunk that hashes messages. A module's buffer has room for it. */
export const BYTES_PER_CHUNK = 256 * 1024;

const NO_BYTES = new Uint8Array(0);

export interface Receiver {
  /** The output is the receiver's to wipe. */
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** The fields of up to one chunk of calls, in one array: allocating an array for each would cost more than copying. */
class Page {
  readonly receivers: Receiver[] = [];
  /** Where each call starts, and where the last ends. */
  readonly offsets = [0];
  bytes = NO_BYTES;
  taken = 0;

  get length(): number {
    return this.offsets[this.receivers.length];
  }

  hasRoom(length: number): boolean {
    return this.receivers.length < CALLS_PER_CHUNK && this.length + length <= BYTES_PER_CHUNK;
  }

  add(fields: readonly Uint8Array[], length: number, receiver: Receiver): void {
    const end = this.length + length;
    if (end > this.bytes.length) {
      const grown = new Uint8Array(Math.max(end, 4 * this.length));
      grown.set(this.bytes);
      wipe(this.bytes);
      this.bytes = grown;
    }
    writeFields(fields, this.bytes, this.length);
    this.offsets.push(end);
    this.receivers.push(receiver);
  }
}

/** The waiting calls of one operation, with the same options, on one curve. */
export class CallQueue implements TaskSource {
  size = 0;
  isScheduled = false;
  readonly #pages = new Fifo<Page>();
  readonly #curve: CurveData;
  readonly #operation: Operation;
  readonly #options: readonly number[];

  constructor(curve: CurveData, operation: Operation, options: readonly number[]) {
    this.#curve = curve;
    this.#operation = operation;
    this.#options = options;
  }

  isFor(operation: Operation, options: readonly number[]): boolean {
    return operation === this.#operation && options.every((option, index) => option === this.#options[index]);
  }

  /** Copies the fields, which are those after the curve's parameters. */
  add(fields: readonly Uint8Array[], receiver: Receiver): void {
    const length = fieldsLength(fields);
    const last = this.#pages.last;
    const page = last?.hasRoom(length) ? last : new Page();
    page.add(fields, length, receiver);
    if (page !== last) this.#pages.push(page);
    this.size++;
  }

  take(limit: number): Task {
    const page = this.#pages.first as Page;
    const receivers = page.receivers.slice(page.taken, page.taken + limit);
    const own = page.bytes.subarray(page.offsets[page.taken], page.offsets[page.taken + receivers.length]);
    page.taken += receivers.length;
    this.size -= receivers.length;
    if (page.taken === page.receivers.length) this.#pages.shift();

    const isHash = this.#operation === 'digest' || this.#operation === 'dstu_digest';
    const shared = isHash ? [] : [this.#curve.parameters];
    const input = new Uint8Array(fieldsLength(shared) + own.length);
    writeFields(shared, input, 0);
    input.set(own, fieldsLength(shared));
    own.fill(0);

    // Core takes many agreements in one call, in which they share inversions and lanes.
    const isOneCall = receivers.length > 1 && this.#operation === 'compute_secret';
    const { module, operation } = isOneCall
      ? routineOf(teamModule(this.#curve), 'compute_secrets')
      : routineOf(this.#curve.module, this.#operation as never);
    const calls = isOneCall ? 1 : receivers.length;
    return {
      job: { module, operation, input, options: this.#options, calls, sharedFields: shared.length },
      size: receivers.length,
      resolve: ({ outcome }) => deliver(outcome, receivers),
      reject(error) {
        for (const receiver of receivers) receiver.reject(error);
      },
    };
  }

  /** Wipes the waiting calls, which will then never settle. */
  clear(): void {
    for (let page = this.#pages.shift(); page; page = this.#pages.shift()) wipe(page.bytes);
    this.size = 0;
  }
}

function deliver(outcome: Outcome, receivers: readonly Receiver[]): void {
  if (receivers.length === 1 || typeof outcome === 'number') {
    for (const receiver of receivers) receiver.resolve(outcome);
    return;
  }
  const outcomes = splitOutcomes(outcome);
  wipe(outcome);
  for (let index = 0; index < receivers.length; index++) receivers[index].resolve(outcomes[index]);
}
