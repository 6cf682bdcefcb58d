import { invalidArgument, readBytes, readChoice, readFlag } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { unwrap } from '../boundary/failures.js';
import { readOptionsOn, refuseForeign } from '../boundary/foreign-options.js';
import { createCurve, drawKeyPair } from '../curve/curve.js';
import { type CurveData, type CurveFacts, dataOf } from '../curve/curve-data.js';
import { readPublicKey, readSecretKey } from '../curve/key-checks.js';
import { digestInPieces, readEntropy, readSignature } from '../curve/signatures.js';
import type { Bytes, SignatureOptions } from '../curve/types.js';
import { dstu4145, type Exports } from '../generated/modules/dstu4145.js';
import type { OptionsOf } from '../runtime/module.js';
import type { Dstu4145, Dstu4145Hash, Dstu4145Options } from './types.js';

// WebAssembly takes a hash as its index in this list.
const HASHES: readonly Dstu4145Hash[] = ['gost34311', 'kupyna256', 'kupyna384', 'kupyna512'];
const DIGEST_BYTES = [32, 32, 48, 64];

/** Cheap, since importing the entry point does it for all ten curves. The methods do not use `this`. */
export function createScheme<Oid extends string | undefined>(
  oid: Oid,
  facts: CurveFacts,
): Omit<Dstu4145, 'oid'> & { readonly oid: Oid } {
  const curve = createCurve(dstu4145, facts);
  const data = dataOf(curve);

  function call<Name extends keyof Exports>(name: Name, fields: Uint8Array[], ...options: OptionsOf<Exports[Name]>) {
    return unwrap(dstu4145.call(name, [data.parameters, ...fields], ...options), data.name);
  }

  const methods: Omit<Dstu4145, 'name' | 'oid' | 'curve'> = {
    keygen: () => drawKeyPair(data, (random) => call('dstu_generate_key', [random])),
    getPublicKey: (secretKey) => call('dstu_public_key', [readSecretKey(data, secretKey)]),
    compressPublicKey: (publicKey) => call('dstu_compress', [readPoint(data, publicKey)]),
    decompressPublicKey: (bytes) => call('dstu_decompress', [readCompressed(data, bytes)]),

    sign(message, secretKey, options) {
      const { hash, digest } = readMessage(data, message, options);
      const entropy = readEntropy(options?.extraEntropy);
      return call('dstu_sign', [readSecretKey(data, secretKey), digest(), entropy], hash);
    },

    verify(signature, message, publicKey, options) {
      const { hash, digest } = readMessage(data, message, options);
      const candidate = readSignature(signature);
      return call('dstu_verify', [readPoint(data, publicKey), digest(), candidate], hash)[0] === 1;
    },
  };
  return Object.freeze({ name: facts.name, oid, curve, ...methods });
}

function readPoint(curve: CurveData, value: unknown): Uint8Array {
  const { length } = readBytes(value, 'publicKey');
  if (length !== curve.fieldBytes) return readPublicKey(curve, value);
  const expected = `${curve.name} public keys are SEC 1 points of ${length + 1} or ${2 * length + 1} bytes`;
  const advice = "if this is the standard's compressed form, pass it through decompressPublicKey";
  throw new BinaryCurvesError('INVALID_PUBLIC_KEY', `${expected}, got ${length}: ${advice}`);
}

function readCompressed({ name, fieldBytes }: CurveData, value: unknown): Uint8Array {
  const bytes = readBytes(value, 'bytes');
  if (bytes.length === fieldBytes) return bytes;
  const isWrapped = bytes.length === fieldBytes + 2 && bytes[0] === 4 && bytes[1] === fieldBytes;
  const advice = isWrapped
    ? 'drop the two bytes of its OCTET STRING header'
    : 'is it a SEC 1 point, which needs no decompressing, or a key for another curve?';
  const message = `a compressed ${name} public key is ${fieldBytes} bytes, got ${bytes.length}: ${advice}`;
  throw new BinaryCurvesError('INVALID_PUBLIC_KEY', message);
}

/** The message is hashed only when `digest` is called, so that a bad argument is refused at once. */
function readMessage(
  curve: CurveData,
  value: unknown,
  options: Dstu4145Options | undefined,
): { hash: number; digest: () => Uint8Array } {
  const given = readOptionsOn(curve, options);
  const { hash: name = HASHES[0] } = given;
  const hash = readChoice(name, 'hash', HASHES);
  const prehashed = readFlag(given.prehashed, 'prehashed') === 1;
  refuseForeign(given, 'prehash', 'use prehashed, which is true for a digest and false for a message', !prehashed);
  const { format, lowS } = given as SignatureOptions;
  if (format !== undefined || lowS) {
    throw invalidArgument('format and lowS are options of ECDSA: a DSTU 4145 signature has one form');
  }

  const message = readBytes(value, 'message');
  if (prehashed && message.length !== DIGEST_BYTES[hash]) {
    const expected = `a prehashed ${name} digest is ${DIGEST_BYTES[hash]} bytes`;
    throw invalidArgument(`${expected}, got ${message.length}: does the hash option name the hash that made it?`);
  }
  const hashPiece = (piece: Uint8Array, isFirst: number, isLast: number): Bytes =>
    unwrap(dstu4145.call('dstu_digest', [piece], hash, isFirst, isLast), curve.name);
  return { hash, digest: () => (prehashed ? message : digestInPieces(message, hashPiece)) };
}
