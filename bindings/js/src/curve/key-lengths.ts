// These check a key's type and length before it is copied, and return a plain view of it. Core checks its value.
import { readBytes } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { type Chosen, readChoice } from '../boundary/options.js';
import { PointFormat } from '../generated/options.js';

export interface KeySizes {
  readonly name: string;
  readonly fieldBytes: number;
  readonly orderBytes: number;
}

/** What to add to the message for a key of the wrong length. */
type Advice = (curve: KeySizes, key: Uint8Array) => string;

/** Secret keys and scalars may be padded with zeros up to this length. */
export const MAX_INTEGER_BYTES = 128;

/** Libraries drop leading zeros, but a key with more missing than this was cut off, and could be guessed. */
const MAX_MISSING_BYTES = 8;

export function hasSecretKeyLength({ orderBytes }: KeySizes, { length }: Uint8Array): boolean {
  return length > 0 && length >= orderBytes - MAX_MISSING_BYTES && length <= MAX_INTEGER_BYTES;
}

export function hasPublicKeyLength({ fieldBytes }: KeySizes, { length }: Uint8Array): boolean {
  return length === fieldBytes + 1 || length === 2 * fieldBytes + 1;
}

export function checkSecretKey(curve: KeySizes, value: unknown, advise?: Advice): Uint8Array {
  const key = readBytes(value, 'secretKey');
  if (hasSecretKeyLength(curve, key)) return key;
  const message = `${curve.name} secret keys are ${curve.orderBytes} bytes, got ${key.length}${advise?.(curve, key) ?? ''}`;
  throw new BinaryCurvesError('INVALID_SECRET_KEY', message, 'SECRET_KEY_LENGTH');
}

export function checkPublicKey(curve: KeySizes, value: unknown, advise?: Advice): Uint8Array {
  const key = readBytes(value, 'publicKey');
  if (hasPublicKeyLength(curve, key)) return key;
  const lengths = `${curve.fieldBytes + 1} or ${2 * curve.fieldBytes + 1}`;
  const message = `${curve.name} public keys are ${lengths} bytes, got ${key.length}${advise?.(curve, key) ?? ''}`;
  throw new BinaryCurvesError('INVALID_PUBLIC_KEY', message, 'PUBLIC_KEY_LENGTH');
}

export function preparedElsewhere({ name }: KeySizes, other: string): BinaryCurvesError {
  const message = `this key was prepared on ${other}, not ${name}`;
  return new BinaryCurvesError('INVALID_PUBLIC_KEY', message, 'PUBLIC_KEY_OTHER_CURVE');
}

export function readPointFormat(format: unknown = 'uncompressed'): Chosen<PointFormat> {
  return readChoice(format, 'format', PointFormat);
}
