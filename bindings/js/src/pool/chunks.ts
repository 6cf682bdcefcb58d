// Turns a batch's pairs into jobs, and the jobs' outputs into its results.
import { invalidArgument, isBytes, plainView, typeOf } from '../boundary/arguments.js';
import { BinaryCurvesError, type Fault } from '../boundary/errors.js';
import { errorOf } from '../boundary/failures.js';
import type { CurveData } from '../curve/curve-data.js';
import {
  hasPublicKeyLength,
  hasSecretKeyLength,
  MAX_INTEGER_BYTES,
  readPublicKey,
  readSecretKey,
} from '../curve/key-checks.js';
import { preparationOf, unprepared } from '../curve/prepared.js';
import type { Bytes } from '../curve/types.js';
import { fieldsLength, writeFields } from '../runtime/fields.js';
import { type Job, routineOf } from './job.js';
import { teamModule } from './team.js';

export type Result = Bytes | BinaryCurvesError;

interface Chunk {
  job: Job;
  /** Where its pairs stand in the batch. */
  slots: number[];
}

type KeyName = 'secretKey' | 'publicKey';

/** Beyond so many kinds of wrong key in one batch, the message no longer gives the length or the type. */
const MAX_DETAILED_ERRORS = 256;

const FIELD_HEADER_BYTES = fieldsLength([new Uint8Array(0)]);

/** An empty or detached key is left for `#explain`. */
const viewIfBytes = (key: unknown): unknown =>
  isBytes(key) && Reflect.get(Uint8Array.prototype, 'length', key) > 0 ? plainView(key, 'key') : key;

export class Batch {
  readonly chunks: Chunk[] = [];
  readonly results: Result[];
  readonly #curve: CurveData;
  // Making an error costs as much as copying twenty pairs, so pairs that fail in the same way share one.
  readonly #refusals = { secretKey: new Map<unknown, Result>(), publicKey: new Map<unknown, Result>() };
  readonly #failures: BinaryCurvesError[] = [];

  constructor(curve: CurveData, size: number) {
    this.#curve = curve;
    this.results = new Array(size);
  }

  /**
   * Each key is copied before the next is read, since a getter may reuse one buffer.
   * Pairs of the wrong type or length go into no chunk: their errors go straight into `results`.
   */
  copyPairs(pairs: readonly unknown[], chunkSize: number, cofactor: number): void {
    const { results } = this;
    const curve = this.#curve;
    const longestPair = 2 * FIELD_HEADER_BYTES + MAX_INTEGER_BYTES + 2 * curve.fieldBytes + 1;
    const draft = new Uint8Array(fieldsLength([curve.parameters]) + chunkSize * longestPair);
    const append = (field: Uint8Array, offset: number): number => {
      writeFields([field], draft, offset);
      return offset + FIELD_HEADER_BYTES + field.length;
    };
    const firstPair = append(curve.parameters, 0);
    try {
      for (let start = 0; start < results.length; start += chunkSize) {
        const slots = [];
        let end = firstPair;
        for (let slot = start; slot < Math.min(start + chunkSize, results.length); slot++) {
          const pair = (pairs[slot] ?? {}) as Record<KeyName, unknown>;
          const secretKey = viewIfBytes(pair.secretKey);
          if (!isBytes(secretKey) || !hasSecretKeyLength(curve, secretKey)) {
            results[slot] = this.#refuse('secretKey', secretKey);
            continue;
          }
          const middle = append(secretKey, end);
          const publicKey = viewIfBytes(unprepared(curve, pair.publicKey));
          if (!isBytes(publicKey) || !hasPublicKeyLength(curve, publicKey)) {
            results[slot] = this.#refuse('publicKey', publicKey);
            continue;
          }
          end = append(publicKey, middle);
          slots.push(slot);
        }
        if (slots.length === 0) continue;
        const input = draft.slice(0, end);
        const job = {
          ...routineOf(teamModule(curve), 'compute_secrets'),
          input,
          options: [cofactor],
          isDropped: false,
        };
        this.chunks.push({ job, slots });
      }
    } finally {
      draft.fill(0);
    }
  }

  /** For each pair the output has 0 and then the secret, or 1 and then the number of the failure. */
  readOutput(output: Bytes, slots: readonly number[]): void {
    const { name, fieldBytes } = this.#curve;
    let offset = 0;
    for (const slot of slots) {
      if (output[offset++] === 0) {
        this.results[slot] = output.slice(offset, offset + fieldBytes);
        offset += fieldBytes;
      } else {
        const failure = output[offset++];
        this.#failures[failure] ??= errorOf(failure, name);
        this.results[slot] = this.#failures[failure];
      }
    }
  }

  #refuse(name: KeyName, key: unknown): Result {
    const known = this.#refusals[name];
    const kind = isBytes(key) ? key.length : (preparationOf(key)?.curve ?? typeOf(key));
    const detailed = known.get(kind);
    if (detailed) return detailed;

    const isDetailed = known.size < MAX_DETAILED_ERRORS;
    const entry = isDetailed ? kind : isBytes(key);
    const error = known.get(entry) ?? this.#explain(name, key, isDetailed);
    known.set(entry, error);
    return error;
  }

  #explain(name: KeyName, key: unknown, isDetailed: boolean): BinaryCurvesError {
    try {
      if (name === 'secretKey') readSecretKey(this.#curve, key);
      else readPublicKey(this.#curve, key);
    } catch (error) {
      if (!(error instanceof BinaryCurvesError)) throw error;
      if (isDetailed) return error;
      const fault = isBytes(key) ? `has the wrong length for ${this.#curve.name}` : 'must be a Uint8Array';
      return new BinaryCurvesError(...([error.code, `${name} ${fault}`, error.reason] as Fault));
    }
    return invalidArgument(`${name} changed while it was read`);
  }
}
