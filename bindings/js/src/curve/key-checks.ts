// Readers of keys for the main entry's curves. They take prepared keys, and say what a key of the wrong length may be.
import type { CurveData } from './curve-data.js';
import { checkPublicKey, checkSecretKey, type KeySizes, preparedElsewhere } from './key-lengths.js';
import { preparationOf, unprepared } from './prepared.js';

export { hasPublicKeyLength, hasSecretKeyLength, MAX_INTEGER_BYTES, readPointFormat } from './key-lengths.js';

export function readSecretKey(curve: KeySizes, value: unknown): Uint8Array {
  return checkSecretKey(curve, value, secretKeyAdvice);
}

export function readPublicKey(curve: CurveData, value: unknown): Uint8Array {
  const key = unprepared(curve, value);
  const other = preparationOf(key)?.curve.name;
  if (other) throw preparedElsewhere(curve, other);
  return checkPublicKey(curve, key, publicKeyAdvice);
}

function secretKeyAdvice({ fieldBytes, orderBytes }: KeySizes, key: Uint8Array): string {
  if (key.length < orderBytes) return ': was its hex cut off at a typo? Pad a key that is meant to be small with zeros';
  return key.length === 2 * fieldBytes + 1 ? ': is this a public key?' : keyFileAdvice(key);
}

function publicKeyAdvice({ fieldBytes, orderBytes }: KeySizes, key: Uint8Array): string {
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
