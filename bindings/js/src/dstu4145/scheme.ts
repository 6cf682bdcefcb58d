import { readBytes, wrongLength } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { unwrap } from '../boundary/failures.js';
import { type Chosen, type Flag, readChoice, readFlag, readOptions, refuseOptions } from '../boundary/options.js';
import { drawKeyPair } from '../curve/agreement.js';
import {
  type Call,
  type CallReaders,
  callOf,
  type Hashing,
  READERS,
  runHere,
  SHORT_MESSAGE_BYTES,
} from '../curve/call.js';
import { createCurve } from '../curve/curve.js';
import { type CurveData, type CurveFacts, dataOf, type FieldsOnCurve } from '../curve/curve-data.js';
import { readPublicKey, readSecretKey } from '../curve/key-checks.js';
import { readEntropy, readSignature } from '../curve/signatures.js';
import type { Bytes } from '../curve/types.js';
import { dstu4145, type Exports } from '../generated/modules/dstu4145.js';
import { Dstu4145Hash } from '../generated/options.js';
import type { Code } from '../runtime/code.js';
import type { OptionsOf } from '../runtime/module.js';
import { digestOn } from './digest.js';
import type { Dstu4145, Dstu4145Options } from './types.js';

const DIGEST_BYTES: Readonly<Record<Dstu4145Hash, number>> = {
  gost34311: 32,
  kupyna256: 32,
  kupyna384: 48,
  kupyna512: 64,
};

/** Cheap, since importing the entry point does it for all ten curves. The methods do not use `this`. */
export function createScheme<Oid extends string | undefined>(
  oid: Oid,
  facts: CurveFacts,
  kernel?: Code,
): Omit<Dstu4145, 'oid'> & { readonly oid: Oid } {
  const module = dstu4145.on(kernel);
  const curve = createCurve(module, facts);
  const data = dataOf(curve);
  data.isDstu4145 = true;

  function call<Name extends Exports>(name: Name, fields: FieldsOnCurve<Name>, ...options: OptionsOf<Name>): Bytes {
    return unwrap(module.call(name, [data.parameters, ...fields] as never, ...options), data.name);
  }

  const methods: Omit<Dstu4145, 'name' | 'oid' | 'curve'> = {
    keygen(options?: unknown) {
      const callFor = readKeygen(options);
      return drawKeyPair(data, (random) => runHere(data, callFor(random)));
    },

    getPublicKey(secretKey, options?: unknown) {
      refuseOptions(options);
      return call('dstu_public_key', [readSecretKey(data, secretKey)]);
    },

    compressPublicKey(publicKey, options?: unknown) {
      refuseOptions(options);
      return call('dstu_compress', [readPoint(data, publicKey)]);
    },

    decompressPublicKey(bytes, options?: unknown) {
      refuseOptions(options);
      return call('dstu_decompress', [readCompressed(data, bytes)]);
    },

    sign: (message, secretKey, options) => runHere(data, readSign(data, message, secretKey, options)),
    verify: (signature, message, publicKey, options) =>
      runHere(data, readVerify(data, signature, message, publicKey, options))[0] === 1,
  };
  const readers: CallReaders = { keygen: readKeygen, sign: readSign, verify: readVerify };
  return Object.freeze(
    Object.defineProperty({ name: facts.name, oid, curve, ...methods }, READERS, { value: readers }),
  );
}

function readKeygen(options: unknown): (random: Uint8Array) => Call {
  refuseOptions(options);
  return (random) => callOf('dstu_generate_key', [random], []);
}

function readSign(curve: CurveData, value: unknown, secretKey: unknown, options?: Dstu4145Options): Call {
  const { message, hash, isMessage, hashing } = readMessage(value, options);
  const entropy = readEntropy(options?.extraEntropy);
  return callOf('dstu_sign', [readSecretKey(curve, secretKey), message, entropy], [hash, isMessage], hashing);
}

function readVerify(
  curve: CurveData,
  signature: unknown,
  value: unknown,
  publicKey: unknown,
  options?: Dstu4145Options,
): Call {
  const { message, hash, isMessage, hashing } = readMessage(value, options);
  const candidate = readSignature(signature);
  return callOf('dstu_verify', [readPoint(curve, publicKey), message, candidate], [hash, isMessage], hashing);
}

function readPoint(curve: CurveData, value: unknown): Uint8Array {
  const { length } = readBytes(value, 'publicKey');
  if (length !== curve.fieldBytes) return readPublicKey(curve, value);
  const expected = `${curve.name} public keys are SEC 1 points of ${length + 1} or ${2 * length + 1} bytes`;
  const advice = "if this is the standard's compressed form, pass it through decompressPublicKey";
  throw new BinaryCurvesError('INVALID_PUBLIC_KEY', `${expected}, got ${length}: ${advice}`, 'PUBLIC_KEY_LENGTH');
}

function readCompressed({ name, fieldBytes }: CurveData, value: unknown): Uint8Array {
  const bytes = readBytes(value, 'bytes');
  if (bytes.length === fieldBytes) return bytes;
  const isWrapped = bytes.length === fieldBytes + 2 && bytes[0] === 4 && bytes[1] === fieldBytes;
  const advice = isWrapped
    ? 'drop the two bytes of its OCTET STRING header'
    : 'is it a SEC 1 point, which needs no decompressing, or a key for another curve?';
  const message = `a compressed ${name} public key is ${fieldBytes} bytes, got ${bytes.length}: ${advice}`;
  throw new BinaryCurvesError('INVALID_PUBLIC_KEY', message, 'PUBLIC_KEY_LENGTH');
}

function readMessage(
  value: unknown,
  options: Dstu4145Options | undefined,
): { message: Uint8Array; hash: Chosen<Dstu4145Hash>; isMessage: Flag; hashing: Hashing | undefined } {
  const given = readOptions(options, 'hash', 'prehashed', 'extraEntropy');
  const { hash: name = 'gost34311' } = given;
  const hash = readChoice(name, 'hash', Dstu4145Hash);
  const prehashed = readFlag(given.prehashed, 'prehashed') === 1;

  const message = readBytes(value, 'message');
  if (prehashed && message.length !== DIGEST_BYTES[name]) {
    const expected = `a prehashed ${name} digest is ${DIGEST_BYTES[name]} bytes`;
    throw wrongLength(`${expected}, got ${message.length}: does the hash option name the hash that made it?`);
  }
  const isLong = message.length > SHORT_MESSAGE_BYTES;
  return {
    message,
    hash,
    isMessage: prehashed || isLong ? 0 : 1,
    hashing: isLong ? { operation: 'dstu_digest', hash } : undefined,
  };
}

/** The digest that `sign` and `verify` take with `prehashed`. The default `hash` is `'gost34311'`. */
export function digest(message: Uint8Array, options?: Pick<Dstu4145Options, 'hash'>): Bytes {
  const { hash = 'gost34311' } = readOptions(options, 'hash');
  return digestOn(dstu4145, hash, readBytes(message, 'message'));
}
