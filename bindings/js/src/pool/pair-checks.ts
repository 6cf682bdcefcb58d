// Checks the keys of one batch. Making an error costs as much as copying twenty pairs, so keys that fail alike share one.
import { invalidArgument, isBytes, plainView, typeOf } from '../boundary/arguments.js';
import { BinaryCurvesError, type Fault } from '../boundary/errors.js';
import { errorOf } from '../boundary/failures.js';
import type { CurveData } from '../curve/curve-data.js';
import { hasPublicKeyLength, hasSecretKeyLength, readPublicKey, readSecretKey } from '../curve/key-checks.js';
import { preparationOf, unprepared } from '../curve/prepared.js';

type KeyName = 'secretKey' | 'publicKey';

/** Beyond so many kinds of wrong key, the message no longer gives the length or the type. */
const MAX_DETAILED_ERRORS = 256;

/** Of an array that may be a subclass. Undefined if it has lost its memory, which also reads as 0. */
function lengthOf(key: Uint8Array): number | undefined {
  const length = Reflect.get(Uint8Array.prototype, 'length', key);
  if (length > 0) return length;
  try {
    return plainView(key, 'key').length;
  } catch {
    return undefined;
  }
}

export class PairChecks {
  readonly #curve: CurveData;
  readonly #refusals = {
    secretKey: new Map<unknown, BinaryCurvesError>(),
    publicKey: new Map<unknown, BinaryCurvesError>(),
  };
  readonly #failures: BinaryCurvesError[] = [];

  constructor(curve: CurveData) {
    this.#curve = curve;
  }

  /** A plain view of a key that has the right type and length, or else the error that one thread would throw. */
  read(name: KeyName, value: unknown): Uint8Array | BinaryCurvesError {
    const key = name === 'publicKey' ? unprepared(this.#curve, value) : value;
    if (!isBytes(key)) return this.#refuse(name, key, preparationOf(key)?.curve ?? typeOf(key));
    const length = lengthOf(key);
    if (length === undefined) return this.#refuse(name, key, undefined);
    const view = plainView(key, name);
    const hasLength = name === 'publicKey' ? hasPublicKeyLength : hasSecretKeyLength;
    return hasLength(this.#curve, view) ? view : this.#refuse(name, view, length);
  }

  /** The error for a failure that core found. */
  errorOf(failure: number): BinaryCurvesError {
    this.#failures[failure] ??= errorOf(failure, this.#curve.name);
    return this.#failures[failure];
  }

  /** `kind` is a length, a type, the curve of a prepared key, or undefined for an array that has lost its memory. */
  #refuse(name: KeyName, key: unknown, kind: unknown): BinaryCurvesError {
    const known = this.#refusals[name];
    const isDetailed = known.has(kind) || known.size < MAX_DETAILED_ERRORS;
    const entry = isDetailed ? kind : `any ${typeof kind}`;
    const error = known.get(entry) ?? this.#explain(name, key, isDetailed ? undefined : this.#vagueFault(kind));
    known.set(entry, error);
    return error;
  }

  #vagueFault(kind: unknown): string | undefined {
    if (typeof kind === 'number') return `has the wrong length for ${this.#curve.name}`;
    if (typeof kind === 'object') return 'was prepared on another curve';
    return kind === undefined ? undefined : 'must be a Uint8Array';
  }

  #explain(name: KeyName, key: unknown, vagueFault: string | undefined): BinaryCurvesError {
    try {
      (name === 'secretKey' ? readSecretKey : readPublicKey)(this.#curve, key);
    } catch (error) {
      if (!(error instanceof BinaryCurvesError)) throw error;
      return vagueFault
        ? new BinaryCurvesError(...([error.code, `${name} ${vagueFault}`, error.reason] as Fault))
        : error;
    }
    return invalidArgument(`${name} changed while it was read`);
  }
}
