// binary-curves/tiny-ecdh: keys and secrets in the layout of kokke's tiny-ECDH-c.

import { readBytes } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { readFlag, readOptions, refuseOptions } from '../boundary/options.js';
import type { AgreementData } from '../curve/agreement.js';
import { dataOf, ECDH_DATA } from '../curve/curve-data.js';
import { checkPublicKey, readPointFormat } from '../curve/key-lengths.js';
import type { Bytes, Curve, EcdhCurve, KeyPair } from '../curve/types.js';
import type { Reasons } from '../generated/reasons.js';
import { randomBytes } from '../runtime/random.js';

/** Numbers are little-endian, in whole 32-bit words. A point is x then y, with no prefix. */
export interface TinyEcdh {
  /** `ecdh_generate_keys`. Draws the random bytes if none are given, and leaves given ones unchanged. */
  generateKeys(randomBytes?: Uint8Array): KeyPair;
  /** `ecdh_shared_secret`: the whole point. Pass the `secretKey` from `generateKeys`, not the random bytes. */
  sharedSecret(secretKey: Uint8Array, peerPublicKey: Uint8Array): Bytes;

  /** The same public key as the curve's own methods take it, uncompressed. */
  publicKeyToSec1(publicKey: Uint8Array): Bytes;
  /** The reverse, from any point format. */
  publicKeyFromSec1(publicKey: Uint8Array): Bytes;
  /** The big-endian secret key that has the same public key. */
  secretKeyToSec1(secretKey: Uint8Array): Bytes;
}

const NIST_NAME = /^sect(163(k1|r2)|(233|283|409|571)[kr]1)$/;

/**
 * tiny-ECDH-c on one of its ten NIST curves, from binary-curves or from binary-curves/ecdh. `cofactor` is its
 * `ECDH_COFACTOR_VARIANT`.
 *
 * @example
 * const tiny = tinyEcdh(sect163r2);
 * const { secretKey, publicKey } = tiny.generateKeys();
 * const secret = tiny.sharedSecret(secretKey, devicePublicKey);
 */
export function tinyEcdh(curve: EcdhCurve, options?: { cofactor?: boolean }): TinyEcdh {
  const ecdhData = (curve as { [ECDH_DATA]?: AgreementData } | undefined)?.[ECDH_DATA];
  const data = ecdhData ?? dataOf(curve as Curve);
  const { fieldBytes, orderBits } = data;
  const cofactor = readFlag(readOptions(options, 'cofactor').cofactor, 'cofactor');
  // A custom curve may have any name, but has no OID.
  if (!NIST_NAME.test(curve.name) || !(ecdhData || (curve as Curve).oid)) {
    const curves = 'the ten NIST curves, K-163 to K-571 and B-163 to B-571';
    throw new BinaryCurvesError(
      'UNSUPPORTED',
      `tiny-ECDH-c has only ${curves}, not ${curve.name}`,
      'CURVE_UNSUPPORTED',
    );
  }
  const degree = Number(curve.name.slice(4, 7));
  // Where a = 0, the library's doubling gives −2P. So it reads a key as Σ bᵢ(−2)ⁱ: the even bits less the odd ones.
  const negativeBits = curve.name.endsWith('k1') && degree > 163 ? 0xaa : 0;
  const width = 4 * Math.ceil(fieldBytes / 4);
  const title = `${curve.name} in tiny-ECDH-c's layout`;

  function readNumber(value: unknown, name: string): Uint8Array {
    const bytes = readBytes(value, name);
    if (bytes.length === width) return bytes;
    throw invalidSecret(`${title}: ${name} must be ${width} bytes, got ${bytes.length}`, 'SECRET_KEY_LENGTH');
  }

  /** The point in SEC 1 form, not yet validated. */
  function readPoint(value: unknown): Uint8Array {
    const bytes = readBytes(value, 'the public key');
    if (bytes.length !== 2 * width) {
      const isSec1 = bytes.length === fieldBytes + 1 || bytes.length === 2 * fieldBytes + 1;
      const advice = isSec1 ? ': is this a SEC 1 point? See publicKeyFromSec1' : '';
      throw invalidPoint(
        `${title}: public keys are ${2 * width} bytes, got ${bytes.length}${advice}`,
        'PUBLIC_KEY_LENGTH',
      );
    }
    const coordinates = [bytes.subarray(0, width), bytes.subarray(width)];
    if (coordinates.some((coordinate) => hasBitFrom(coordinate, degree))) {
      throw invalidPoint(
        `${title}: a coordinate of the public key is too large for the field: is it big-endian?`,
        'PUBLIC_KEY_COORDINATE',
      );
    }
    const [x, y] = coordinates.map((coordinate) => reversed(coordinate.subarray(0, fieldBytes)));
    return Uint8Array.of(4, ...x, ...y);
  }

  /** Takes an uncompressed point, and wipes it. */
  function writePoint(point: Bytes): Bytes {
    const bytes = new Uint8Array(2 * width);
    for (let i = 0; i < fieldBytes; i++) {
      bytes[i] = point[fieldBytes - i];
      bytes[width + i] = point[2 * fieldBytes - i];
    }
    point.fill(0);
    return bytes;
  }

  /** The multiplier that the library applies for a secret key. */
  function toScalar(secretKey: Uint8Array): Bytes {
    const added = reversed(secretKey);
    const subtracted = added.map((byte) => byte & negativeBits);
    for (let i = 0; i < width; i++) added[i] &= ~negativeBits;
    const scalar = wiping([added, subtracted], () => data.call('scalar_subtract', [added, subtracted]));
    if (!hasBitFrom(scalar, 0)) throw invalidSecret(`${title}: the secret key is 0 mod n`, 'SECRET_KEY_RANGE');
    return scalar;
  }

  function multiply(secretKey: Uint8Array, product: (scalar: Uint8Array) => Bytes): Bytes {
    const scalar = toScalar(secretKey);
    return writePoint(wiping([scalar], () => product(scalar)));
  }

  const validated = (point: Uint8Array): Bytes => data.call('convert_public_key', [point], readPointFormat());

  return Object.freeze<TinyEcdh>({
    generateKeys(random, surplus?: unknown) {
      refuseOptions(surplus);
      const secretKey = random === undefined ? randomBytes(width) : readNumber(random, 'randomBytes').slice();
      // The library's own refusal. Whether it applies may show.
      const fewestBits = degree >> 1;
      if (!hasBitFrom(secretKey, fewestBits - 1)) {
        secretKey.fill(0);
        throw invalidSecret(
          `${title}: the random bytes are too small a number, of fewer than ${fewestBits} bits`,
          'SECRET_KEY_RANGE',
        );
      }
      for (let i = 0; i < width; i++) secretKey[i] &= ~maskFrom(orderBits - 1, i);
      return { secretKey, publicKey: multiply(secretKey, (scalar) => curve.getPublicKey(scalar)) };
    },

    sharedSecret(secretKey, peerPublicKey, surplus?: unknown) {
      refuseOptions(surplus);
      const secret = readNumber(secretKey, 'secretKey');
      const peer = readPoint(peerPublicKey);
      return multiply(secret, (scalar) => data.call('shared_point', [scalar, peer], cofactor));
    },

    publicKeyToSec1: (publicKey) => validated(readPoint(publicKey)),
    publicKeyFromSec1: (publicKey) =>
      writePoint(
        ecdhData
          ? validated(checkPublicKey(data, publicKey))
          : (curve as Curve).convertPublicKey(publicKey, 'uncompressed'),
      ),
    secretKeyToSec1: (secretKey) => toScalar(readNumber(secretKey, 'secretKey')),
  });
}

function wiping(secrets: Uint8Array[], use: () => Bytes): Bytes {
  try {
    return use();
  } finally {
    for (const secret of secrets) secret.fill(0);
  }
}

/** The bits of byte `index` of a little-endian number that lie at or above `bit`. */
function maskFrom(bit: number, index: number): number {
  return 0xff << Math.min(Math.max(bit - 8 * index, 0), 8);
}

/** Reads every byte, whatever it finds. */
function hasBitFrom(number: Uint8Array, bit: number): boolean {
  return number.reduce((any, byte, index) => any | (byte & maskFrom(bit, index)), 0) !== 0;
}

function reversed(bytes: Uint8Array): Bytes {
  return new Uint8Array(bytes).reverse();
}

function invalidSecret(message: string, reason: Reasons['INVALID_SECRET_KEY']): BinaryCurvesError {
  return new BinaryCurvesError('INVALID_SECRET_KEY', message, reason);
}

function invalidPoint(message: string, reason: Reasons['INVALID_PUBLIC_KEY']): BinaryCurvesError {
  return new BinaryCurvesError('INVALID_PUBLIC_KEY', message, reason);
}
