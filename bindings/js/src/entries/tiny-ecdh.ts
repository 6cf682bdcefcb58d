// binary-curves/tiny-ecdh: keys and secrets in the layout of kokke's tiny-ECDH-c.

import { readBytes } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { readFlag, readOptions } from '../boundary/options.js';
import { dataOf } from '../curve/curve-data.js';
import type { Bytes, Curve, KeyPair, Point } from '../curve/types.js';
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

/** The field's degree for each of the library's curves, by the last arc of its OID under 1.3.132.0. */
const DEGREES: Readonly<Record<string, number | undefined>> = {
  1: 163,
  15: 163,
  26: 233,
  27: 233,
  16: 283,
  17: 283,
  36: 409,
  37: 409,
  38: 571,
  39: 571,
};

/** tiny-ECDH-c on one of its ten NIST curves. `cofactor` is its `ECDH_COFACTOR_VARIANT`. */
export function tinyEcdh(curve: Curve, options?: { cofactor?: boolean }): TinyEcdh {
  const { fieldBytes, orderBits } = dataOf(curve);
  const factor = readFlag(readOptions(options, 'cofactor').cofactor, 'cofactor') ? Number(curve.cofactor) : 1;
  const degree = DEGREES[curve.oid?.replace('1.3.132.0.', '') ?? ''];
  if (!degree) {
    const curves = 'the ten NIST curves, K-163 to K-571 and B-163 to B-571';
    throw new BinaryCurvesError(
      'UNSUPPORTED',
      `tiny-ECDH-c has only ${curves}, not ${curve.name}`,
      'CURVE_UNSUPPORTED',
    );
  }
  const width = 4 * Math.ceil(fieldBytes / 4);
  const title = `${curve.name} in tiny-ECDH-c's layout`;

  function readNumber(value: unknown, name: string): Uint8Array {
    const bytes = readBytes(value, name);
    if (bytes.length === width) return bytes;
    throw invalidSecret(`${title}: ${name} must be ${width} bytes, got ${bytes.length}`, 'SECRET_KEY_LENGTH');
  }

  function readPoint(value: unknown): Point {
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
    if (coordinates.some((coordinate) => hasBitFrom(coordinate, degree as number))) {
      throw invalidPoint(
        `${title}: a coordinate of the public key is too large for the field: is it big-endian?`,
        'PUBLIC_KEY_COORDINATE',
      );
    }
    const [x, y] = coordinates.map((coordinate) => reversed(coordinate.subarray(0, fieldBytes)));
    return curve.Point.fromBytes(Uint8Array.of(4, ...x, ...y));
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

  function readSecret(secretKey: Uint8Array, times: number): Bytes {
    const scalar = toScalar(curve, secretKey, times);
    if (!hasBitFrom(scalar, 0)) throw invalidSecret(`${title}: the secret key is 0 mod n`, 'SECRET_KEY_RANGE');
    return scalar;
  }

  function multiply(point: Point, secretKey: Uint8Array, times: number): Bytes {
    const scalar = readSecret(secretKey, times);
    const product = point.multiply(scalar);
    scalar.fill(0);
    return writePoint(product.toBytes());
  }

  return Object.freeze<TinyEcdh>({
    generateKeys(random) {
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
      return { secretKey, publicKey: multiply(curve.Point.BASE, secretKey, 1) };
    },

    sharedSecret(secretKey, peerPublicKey) {
      const secret = readNumber(secretKey, 'secretKey');
      return multiply(readPoint(peerPublicKey), secret, factor);
    },

    publicKeyToSec1: (publicKey) => readPoint(publicKey).toBytes(),
    publicKeyFromSec1: (publicKey) => writePoint(curve.convertPublicKey(publicKey, 'uncompressed')),
    secretKeyToSec1: (secretKey) => readSecret(readNumber(secretKey, 'secretKey'), 1),
  });
}

/**
 * The multiplier that the library applies for a secret key, times `factor`. Where a = 0, which here means cofactor 4,
 * its doubling gives −2P. So it reads the key as Σ bᵢ(−2)ⁱ: the even bits less the odd ones.
 */
function toScalar({ scalar, cofactor }: Curve, secretKey: Uint8Array, factor: number): Bytes {
  const negativeBits = cofactor === 4n ? 0xaa : 0;
  const key = reversed(secretKey);
  const added = key.map((byte) => byte & ~negativeBits);
  const subtracted = key.map((byte) => byte & negativeBits);
  const negated = scalar.negate(subtracted);
  const sum = scalar.add(added, negated);
  const product = scalar.multiply(sum, Uint8Array.of(factor));
  for (const secret of [key, added, subtracted, negated, sum]) secret.fill(0);
  return product;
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
