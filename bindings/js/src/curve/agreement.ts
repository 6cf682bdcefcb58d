// Keys and key agreement: all that a curve of binary-curves/ecdh does, and the start of every other curve.
import { readBytes } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { readFlag, readOptions, refuseOptions } from '../boundary/options.js';
import type { Exports } from '../generated/modules/ecdh_sect283k1.js';
import type { Outcome } from '../runtime/instance.js';
import type { OptionsOf } from '../runtime/plain-module.js';
import { randomBytes } from '../runtime/random.js';
import type { FieldsOnCurve } from './curve-data.js';
import { hasPublicKeyLength, type KeySizes, readPointFormat } from './key-lengths.js';
import type { Bytes, EcdhCurve, KeyPair } from './types.js';

/** The part of `CurveData` that a curve of binary-curves/ecdh has too. */
export interface AgreementData extends KeySizes {
  readonly orderBits: number;
  attempt<Name extends Exports>(operation: Name, fields: FieldsOnCurve<Name>, ...options: OptionsOf<Name>): Outcome;
  call<Name extends Exports>(operation: Name, fields: FieldsOnCurve<Name>, ...options: OptionsOf<Name>): Bytes;
}

type KeyReader<Data> = (data: Data, key: unknown) => Uint8Array;

const MAX_DRAWS = 256;

/** The methods do not use `this`. */
export function agreementOn<Data extends AgreementData>(
  data: Data,
  readSecretKey: KeyReader<Data>,
  readPublicKey: KeyReader<Data>,
): EcdhCurve {
  const { name, fieldBytes, orderBytes } = data;
  return {
    name,
    lengths: Object.freeze({
      secretKey: orderBytes,
      publicKey: 2 * fieldBytes + 1,
      compressedPublicKey: fieldBytes + 1,
      sharedSecret: fieldBytes,
      signature: 2 * orderBytes,
    }),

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
      return data.call('compute_secret', [readSecretKey(data, secretKey), readPublicKey(data, publicKey)], cofactor);
    },

    isValidPublicKey(publicKey, surplus?: unknown) {
      refuseOptions(surplus);
      const bytes = readBytes(publicKey, 'publicKey');
      if (!hasPublicKeyLength(data, bytes)) return false;
      return typeof data.attempt('convert_public_key', [bytes], readPointFormat()) !== 'number';
    },
  };
}

/** Draws until core accepts the bytes, which at least about half of all draws are. */
export function drawKeyPair(curve: AgreementData, generate: (random: Uint8Array) => Bytes): KeyPair {
  for (let draw = 0; ; draw++) {
    const random = drawRandom(curve, draw);
    const output = generate(random);
    random.fill(0);
    if (output.length > 0) return keyPairOf(curve, output);
  }
}

/** `draw` counts the earlier draws for this key. */
export function drawRandom(curve: AgreementData, draw: number): Bytes {
  if (draw < MAX_DRAWS) return randomBytes(curve.orderBytes);
  const message = 'crypto.getRandomValues does not give random bytes: is it a stub?';
  throw new BinaryCurvesError('UNSUPPORTED', message, 'NO_RANDOM_BYTES');
}

/** Takes apart, and wipes, the output of an operation that generates a key. */
export function keyPairOf({ orderBytes }: AgreementData, output: Bytes): KeyPair {
  const pair = { secretKey: output.slice(0, orderBytes), publicKey: output.slice(orderBytes) };
  output.fill(0);
  return pair;
}
