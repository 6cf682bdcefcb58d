import { readBytes } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { readFlag, readOptions } from '../boundary/options.js';
import { randomBytes } from '../runtime/random.js';
import { CurveData, type CurveFacts, type CurveModule, DATA } from './curve-data.js';
import { hasPublicKeyLength, readPointFormat, readPublicKey, readSecretKey } from './key-checks.js';
import { createPointClass } from './point.js';
import { preparationOf, preparePublicKey, withinBound } from './prepared.js';
import { createScalarArithmetic } from './scalar.js';
import { convertSignature, sign, verify } from './signatures.js';
import type { Bytes, Curve, KeyPair, PointClass, ScalarArithmetic } from './types.js';

const MAX_DRAWS = 256;

/** Cheap, since importing the package does it for every named curve. The methods do not use `this`. */
export function createCurve(module: CurveModule, facts: CurveFacts): Curve {
  const data = new CurveData(module, facts);
  let pointClass: PointClass | undefined;
  let scalarArithmetic: ScalarArithmetic | undefined;

  const curve: Curve = {
    name: facts.name,
    oid: facts.oid,
    securityBits: facts.securityBits,
    order: facts.order,
    cofactor: facts.cofactor,
    lengths: Object.freeze({
      secretKey: data.orderBytes,
      publicKey: 2 * data.fieldBytes + 1,
      compressedPublicKey: data.fieldBytes + 1,
      sharedSecret: data.fieldBytes,
      signature: 2 * data.orderBytes,
    }),

    get backend() {
      return module.backend;
    },

    ready: () => module.ready(),

    keygen(options) {
      const format = readPointFormat(readOptions(options, 'format').format);
      return drawKeyPair(data, (random) => data.call('generate_key', [random], format));
    },

    getPublicKey(secretKey, options) {
      const format = readPointFormat(readOptions(options, 'format').format);
      return data.call('public_key', [readSecretKey(data, secretKey)], format);
    },

    computeSecret(secretKey, publicKey, options) {
      const cofactor = readFlag(readOptions(options, 'cofactor').cofactor, 'cofactor');
      const keys = [readSecretKey(data, secretKey), readPublicKey(data, publicKey)] as const;
      if (!preparationOf(publicKey)) return data.call('compute_secret', keys, cofactor);
      return withinBound(data, () => data.call('compute_secret_prepared', keys, cofactor));
    },

    preparePublicKey: (publicKey) => preparePublicKey(data, curve.convertPublicKey(publicKey, 'uncompressed')),

    isValidPublicKey(publicKey) {
      const bytes = readBytes(publicKey, 'publicKey');
      if (!hasPublicKeyLength(data, bytes)) return false;
      return typeof data.attempt('convert_public_key', [bytes], readPointFormat()) !== 'number';
    },

    convertPublicKey(publicKey, format) {
      const choice = readPointFormat(format);
      return data.call('convert_public_key', [readPublicKey(data, publicKey)], choice);
    },

    sign: (message, secretKey, options) => sign(data, message, secretKey, options),
    verify: (signature, message, publicKey, options) => verify(data, signature, message, publicKey, options),
    convertSignature: (signature, from, to) => convertSignature(data, signature, from, to),

    get Point() {
      pointClass ??= createPointClass(data);
      return pointClass;
    },

    get scalar() {
      scalarArithmetic ??= createScalarArithmetic(data);
      return scalarArithmetic;
    },
  };
  return Object.freeze(Object.defineProperty(curve, DATA, { value: data }));
}

/** Draws until core accepts the bytes, which at least about half of all draws are. */
export function drawKeyPair(curve: CurveData, generate: (random: Uint8Array) => Bytes): KeyPair {
  for (let draw = 0; draw < MAX_DRAWS; draw++) {
    const secretKey = randomBytes(curve.orderBytes);
    const pair = generate(secretKey);
    if (pair.length === 0) continue;
    secretKey.set(pair.subarray(0, secretKey.length));
    return { secretKey, publicKey: pair.fill(0, 0, secretKey.length).slice(secretKey.length) };
  }
  throw new BinaryCurvesError(
    'UNSUPPORTED',
    'crypto.getRandomValues does not give random bytes: is it a stub?',
    'NO_RANDOM_BYTES',
  );
}
