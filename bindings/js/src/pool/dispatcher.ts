// Runs checked calls on a pool's workers. Those that wait at the same time travel together.
import { errorOf } from '../boundary/failures.js';
import { EMPTY } from '../boundary/hashing.js';
import { type Call, DIGEST_FIELD, type Hashing, withDigest } from '../curve/call.js';
import type { CurveData } from '../curve/curve-data.js';
import type { Bytes } from '../curve/types.js';
import type { Carrier } from './carrier.js';
import { wipe } from './protocol.js';
import { BYTES_PER_CHUNK, CallQueue } from './queue.js';

export class Dispatcher {
  readonly carrier: Carrier;
  readonly #queues = new WeakMap<CurveData, CallQueue[]>();

  constructor(carrier: Carrier) {
    this.carrier = carrier;
  }

  /** Copies the call's fields at once. Fails as `runHere` would. */
  run(curve: CurveData, call: Call): Promise<Bytes> {
    return call.hashing ? this.#hashAndRun(curve, call, call.hashing) : this.#enqueue(curve, call);
  }

  /** Each piece of the message is a call of its own, so other calls get their turns, and no job is long. */
  async #hashAndRun(curve: CurveData, call: Call, { operation, hash }: Hashing): Promise<Bytes> {
    const copies: Bytes[] = [];
    try {
      for (const field of call.fields) copies.push(field.slice());
      const message = copies[DIGEST_FIELD];
      let state = EMPTY;
      for (let start = 0; start < message.length; start += BYTES_PER_CHUNK) {
        const end = start + BYTES_PER_CHUNK;
        const piece = message.subarray(start, end);
        const step = this.#enqueue(curve, {
          operation,
          fields: [state, piece],
          options: [hash, Number(end >= message.length)],
        });
        wipe(state);
        state = await step;
      }
      return this.#enqueue(curve, { ...call, fields: withDigest(copies, state) });
    } finally {
      copies.forEach(wipe);
    }
  }

  #enqueue(curve: CurveData, { operation, fields, options }: Call): Promise<Bytes> {
    return new Promise((resolve, reject) => {
      const queues = this.#queues.get(curve) ?? [];
      let queue = queues.find((each) => each.isFor(operation, options));
      if (!queue) {
        queue = new CallQueue(curve, operation, options);
        this.#queues.set(curve, [...queues, queue]);
      }
      queue.add(fields, {
        resolve: (outcome) => (typeof outcome === 'number' ? reject(errorOf(outcome, curve.name)) : resolve(outcome)),
        reject,
      });
      this.carrier.schedule(queue);
    });
  }
}
