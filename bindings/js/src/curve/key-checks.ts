// These check a key's type and length before it is copied, and return a plain view of it. Core checks its value.

import { readBytes } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { type Chosen, readChoice } from '../boundary/options.js';
import { PointFormat } from '../generated/options.js';
import type { CurveData } from './curve-data.js';
import { preparationOf, unprepared } from './prepared.js';

/** Secret keys and scalars may be padded with zeros up to this length. */
export const MAX_INTEGER_BYTES = 128;

/** Libraries drop leading zeros, but a key with more missing than this was cut off, and could be guessed. */
const MAX_MISSING_BYTES = 8;

export function hasSecretKeyLength({ orderBytes }: CurveData, { length }: Uint8Array): boolean {
  return length > 0 && length >= orderBytes - MAX_MISSING_BYTES && length <= MAX_INTEGER_BYTES;
}

export function readSecretKey(curve: CurveData, value: unknown): Uint8Array {
  const secretKey = readBytes(value, 'secretKey');
  const { length } = secretKey;
  if (hasSecretKeyLength(curve, secretKey)) return secretKey;
  let advice = length === 2 * curve.fieldBytes + 1 ? ': is this a public key?' : keyFileAdvice(secretKey);
  if (length < curve.orderBytes)
    advice = ': was its hex cut off at a typo? Pad a key that is meant to be small with zeros';
  const message = `${curve.name} secret keys are ${curve.orderBytes} bytes, got ${length}${advice}`;
  throw new BinaryCurvesError('INVALID_SECRET_KEY', message, 'SECRET_KEY_LENGTH');
}

export function readPointFormat(format: unknown = 'uncompressed'): Chosen<PointFormat> {
  return readChoice(format, 'format', PointFormat);
}

export function hasPublicKeyLength({ fieldBytes }: CurveData, { length }: Uint8Array): boolean {
  return length === fieldBytes + 1 || length === 2 * fieldBytes + 1;
}

export function readPublicKey(curve: CurveData, value: unknown): Uint8Array {
  const key = unprepared(curve, value);
  const other = preparationOf(key)?.curve.name;
  if (other)
    throw new BinaryCurvesError(
      'INVALID_PUBLIC_KEY',
      `this key was prepared on ${other}, not ${curve.name}`,
      'PUBLIC_KEY_OTHER_CURVE',
    );
  const publicKey = readBytes(key, 'publicKey');
  if (hasPublicKeyLength(curve, publicKey)) return publicKey;
  const expected = `${curve.name} public keys are ${curve.fieldBytes + 1} or ${2 * curve.fieldBytes + 1} bytes`;
  const message = `${expected}, got ${publicKey.length}${publicKeyAdvice(curve, publicKey)}`;
  throw new BinaryCurvesError('INVALID_PUBLIC_KEY', message, 'PUBLIC_KEY_LENGTH');
}

function publicKeyAdvice({ fieldBytes, orderBytes }: CurveData, key: Uint8Array): string {
  const tinyEcdh = "tiny-ECDH-c's layout? See binary-curves/tiny-ecdh";
  const isPaddedToWords = key.length === 8 * Math.ceil(fieldBytes / 4);
  const wrapped = key.length - (key.length > 129 ? 3 : 2);
  if (key[0] === 4 && key[key.length - wrapped - 1] === wrapped && [1, 2].includes((wrapped - 1) / fieldBytes)) {
    return `: it is wrapped in an OCTET STRING, as PKCS#11 gives it, so drop its first ${key.length - wrapped} bytes`;
  }
  if (key.length === 2 * fieldBytes) {
    return `: is the 04 before x and y missing${isPaddedToWords ? `, or is this ${tinyEcdh}` : '?'}`;
  }
  if (isPaddedToWords) return `: is this ${tinyEcdh}`;
  if (key.length === orderBytes || key.length === fieldBytes) return ': is this a secret key, or x without a prefix?';
  if (key.length === 1 && key[0] === 0) return ': the point at infinity is not a public key';
  if (key.length === 0) return '';
  return keyFileAdvice(key) || ': is it a key for another curve?';
}

function keyFileAdvice(key: Uint8Array): string {
  const startsLikeDerOrPem = key[0] === 0x30 || key[0] === 0x2d;
  return startsLikeDerOrPem ? ': is this a DER or PEM file? See binary-curves/keys' : '';
}
