// A call whose arguments have been checked. This thread or a pool may run it, so both refuse and return the same.
import { unwrap } from '../boundary/failures.js';
import { absorb } from '../boundary/hashing.js';
import type { Operation, OptionsOf } from '../runtime/module.js';
import type { CurveData, FieldsOnCurve } from './curve-data.js';
import type { Bytes } from './types.js';

export interface Hashing {
  readonly operation: 'digest' | 'dstu_digest';
  readonly hash: number;
}

export interface Call {
  readonly operation: Operation;
  /** After the curve's parameters. They may be views of the caller's arrays. */
  readonly fields: readonly Uint8Array[];
  readonly options: readonly number[];
  /** Present if the field at `DIGEST_FIELD` holds a message that must first be hashed in pieces. */
  readonly hashing?: Hashing;
}

/** Where every operation that signs or verifies takes its digest. */
export const DIGEST_FIELD = 1;

/** A message of up to so many bytes is hashed by the operation that signs or verifies it. */
export const SHORT_MESSAGE_BYTES = 1024;

/** Reads the arguments of one signature scheme. */
export interface CallReaders {
  /** Gives the call for each draw of random bytes. */
  keygen(options: never): (random: Uint8Array) => Call;
  sign(curve: CurveData, message: unknown, secretKey: unknown, options: never): Call;
  verify(curve: CurveData, signature: unknown, message: unknown, publicKey: unknown, options: never): Call;
}

// A scheme other than ECDSA has its readers under this key. Registered, so that `import` and `require` share it.
export const READERS = /* @__PURE__ */ Symbol.for('binary-curves.readers');

/** Checks the fields and options against the operation's declaration. */
export function callOf<Name extends Operation>(
  operation: Name,
  fields: FieldsOnCurve<Name>,
  options: OptionsOf<Name>,
  hashing?: Hashing,
): Call {
  return { operation, fields, options, hashing };
}

export function withDigest(fields: readonly Uint8Array[], digest: Uint8Array): Uint8Array[] {
  return fields.map((field, index) => (index === DIGEST_FIELD ? digest : field));
}

export function hashHere(
  { module, name }: Pick<CurveData, 'module' | 'name'>,
  message: Uint8Array,
  { operation, hash }: Hashing,
): Bytes {
  return absorb(
    (fields, isLast) => unwrap(module.call(operation as 'digest', fields, hash as never, isLast), name),
    message,
  );
}

export function runHere(curve: CurveData, { operation, fields, options, hashing }: Call): Bytes {
  const ready = hashing ? withDigest(fields, hashHere(curve, fields[DIGEST_FIELD], hashing)) : fields;
  return curve.call(operation as 'sign', ready as never, ...(options as OptionsOf<'sign'>));
}
