// ECDH's bits, and how many of them a derived key takes.
import { quoteName, typeOf } from '../boundary/arguments.js';
import type { Bytes } from '../curve/types.js';
import { memberOf, nameOf, readHash, requiredMember } from './arguments.js';
import { HASHES } from './ec-keys.js';
import { refusal } from './errors.js';
import { isSameCurve } from './given-curves.js';
import { type Key, keyOf, requireUsage } from './key.js';

/** The first `bits` of the shared secret, or all of it. One of the two keys may be the platform's, to be refused. */
export function deriveBits(
  algorithm: unknown,
  baseKey: unknown,
  usage: 'deriveBits' | 'deriveKey',
  bits?: number,
): Bytes {
  const [own, peer] = [readKey(baseKey, 'baseKey'), readKey(requiredMember(algorithm, 'public'), 'public')];
  if (nameOf(algorithm) !== 'ECDH') throw refusal('InvalidAccessError', 'a key on a binary curve agrees by ECDH alone');
  if (own) requireUsage(own, usage);
  if (peer?.secretKey) throw refusal('InvalidAccessError', "the algorithm's public is a private key");
  if (!own || peer?.name !== 'ECDH' || !isSameCurve(own.curve, peer.curve)) {
    throw refusal('InvalidAccessError', 'both keys must be for ECDH, and on one curve');
  }
  const available = 8 * own.curve.lengths.sharedSecret;
  const length = bits ?? available;
  if (length > available) {
    const advice = 'derive an HKDF key, and the rest from that';
    throw refusal('OperationError', `a secret on ${own.namedCurve} has ${available} bits, not ${length}: ${advice}`);
  }
  const secret = own.curve.computeSecret(own.secretKey as Bytes, peer.publicKey);
  const result = secret.slice(0, Math.ceil(length / 8));
  secret.fill(0);
  if (length % 8 > 0) result[result.length - 1] &= 0xff00 >> (length % 8);
  return result;
}

function readKey(value: unknown, name: string): Key | undefined {
  if (typeOf(value) !== 'CryptoKey') throw new TypeError(`${name} must be a CryptoKey, got ${typeOf(value)}`);
  return keyOf(value);
}

/** The standard's "get key length". Undefined for a key that takes the whole secret. */
export function keyBits(algorithm: unknown): number | undefined {
  const name = nameOf(algorithm);
  if (name === 'HKDF' || name === 'PBKDF2') return undefined;
  if (name === 'HMAC') {
    const { blockBits } = readHash(algorithm, HASHES);
    const length = memberOf(algorithm, 'length');
    const bits = length === undefined ? blockBits : readLength(length, 2 ** 32);
    if (bits === 0) throw new TypeError("an HMAC key's length must not be 0");
    return bits;
  }
  if (!/^AES-(CBC|CTR|GCM|KW)$/.test(name)) {
    throw refusal('NotSupportedError', `a derived key must be for AES, HMAC, HKDF or PBKDF2, got ${quoteName(name)}`);
  }
  const bits = readLength(requiredMember(algorithm, 'length'), 2 ** 16);
  if ([128, 192, 256].includes(bits)) return bits;
  throw refusal('OperationError', `an AES key has 128, 192 or 256 bits, not ${bits}`);
}

/** Web IDL's [EnforceRange]. */
function readLength(value: unknown, limit: number): number {
  const length = Math.trunc(+(value as number));
  if (length >= 0 && length < limit) return length;
  throw new TypeError(`length must be a number from 0 to ${limit - 1}`);
}
