import { invalidArgument, readBytes, readShortBytes, wrongLength } from '../boundary/arguments.js';
import { EMPTY } from '../boundary/hashing.js';
import { ABSENT, type Chosen, type Flag, type Option, readChoice, readFlag, readOptions } from '../boundary/options.js';
import { Hash, SignatureFormat } from '../generated/options.js';
import { randomBytes } from '../runtime/random.js';
import { type Call, type CallReaders, callOf, type Hashing, runHere, SHORT_MESSAGE_BYTES } from './call.js';
import type { CurveData } from './curve-data.js';
import { readPointFormat, readPublicKey, readSecretKey } from './key-checks.js';
import { preparationOf, withinBound } from './prepared.js';
import type { Bytes, PointFormat, SignatureOptions } from './types.js';

const HASH_OPTIONS = /* @__PURE__ */ (Hash as readonly string[]).concat('external');
const DIGEST_BYTES: Readonly<Record<Hash, number>> = { sha1: 20, sha224: 28, sha256: 32, sha384: 48, sha512: 64 };
const MAX_EXTERNAL_DIGEST_BYTES = 128;
const MAX_ENTROPY_BYTES = 1024;
/** Longer than any signature on any curve, in any format. */
const MAX_SIGNATURE_BYTES = 256;

/** Signature options, as core takes them. An external hash is absent. */
interface Scheme {
  hash: Option<Chosen<Hash>>;
  prehashed: Flag;
  format: Chosen<SignatureFormat>;
  lowS: Flag;
}

export const ECDSA_READERS: CallReaders = { keygen: readKeygen, sign: readSign, verify: readVerify };

function readKeygen(options: { format?: PointFormat } | undefined): (random: Uint8Array) => Call {
  const format = readPointFormat(readOptions(options, 'format').format);
  return (random) => callOf('generate_key', [random], [format]);
}

function readSign(curve: CurveData, message: unknown, secretKey: unknown, options?: SignatureOptions): Call {
  const scheme = readScheme(options);
  const entropy = readEntropy(options?.extraEntropy);
  const bytes = readMessage(message, scheme);
  const fields = [readSecretKey(curve, secretKey), bytes, entropy] as const;
  const hashing = hashingOf(scheme, bytes);
  return callOf(
    'sign',
    fields,
    [scheme.hash, scheme.format, scheme.lowS, scheme.prehashed || hashing ? 0 : 1],
    hashing,
  );
}

function readVerify(
  curve: CurveData,
  signature: unknown,
  message: unknown,
  publicKey: unknown,
  options?: SignatureOptions,
): Call {
  const scheme = readScheme(options);
  const candidate = readSignature(signature);
  const bytes = readMessage(message, scheme);
  const fields = [readPublicKey(curve, publicKey), bytes, candidate] as const;
  const operation = preparationOf(publicKey) ? 'verify_prepared' : 'verify';
  const hashing = hashingOf(scheme, bytes);
  const hashFirst = scheme.prehashed || hashing ? ABSENT : scheme.hash;
  return callOf(operation, fields, [hashFirst, scheme.format, scheme.lowS], hashing);
}

export function sign(curve: CurveData, message: unknown, secretKey: unknown, options?: SignatureOptions): Bytes {
  return runHere(curve, readSign(curve, message, secretKey, options));
}

export function verify(
  curve: CurveData,
  signature: unknown,
  message: unknown,
  publicKey: unknown,
  options?: SignatureOptions,
): boolean {
  const call = readVerify(curve, signature, message, publicKey, options);
  const check = (): boolean => runHere(curve, call)[0] === 1;
  return preparationOf(publicKey) ? withinBound(curve, check) : check();
}

export function convertSignature(curve: CurveData, signature: unknown, from: unknown, to: unknown): Bytes {
  const fields = [readSignature(signature)] as const;
  return curve.call(
    'convert_signature',
    fields,
    readChoice(from, 'from', SignatureFormat),
    readChoice(to, 'to', SignatureFormat),
  );
}

/** An oversized signature is as malformed as an empty one. */
export function readSignature(value: unknown): Uint8Array {
  const signature = readBytes(value, 'signature');
  return signature.length > MAX_SIGNATURE_BYTES ? EMPTY : signature;
}

function readScheme(options: SignatureOptions | undefined): Scheme {
  const given = readOptions(options, 'hash', 'prehashed', 'format', 'lowS', 'extraEntropy');
  const { hash = 'sha256', prehashed, format = 'compact', lowS } = given;
  readChoice(hash, 'hash', HASH_OPTIONS);
  if (hash === 'external' && !prehashed) throw invalidArgument("hash: 'external' needs a digest, and prehashed: true");
  return {
    hash: hash === 'external' ? ABSENT : readChoice(hash, 'hash', Hash),
    prehashed: readFlag(prehashed, 'prehashed'),
    format: readChoice(format, 'format', SignatureFormat),
    lowS: readFlag(lowS, 'lowS'),
  };
}

export function readEntropy(extraEntropy: unknown): Uint8Array {
  if (extraEntropy === undefined || extraEntropy === false) return EMPTY;
  if (extraEntropy === true) return randomBytes(32);
  return readShortBytes(extraEntropy, 'extraEntropy', MAX_ENTROPY_BYTES);
}

function readMessage(value: unknown, { hash, prehashed }: Scheme): Uint8Array {
  const message = readBytes(value, 'message');
  const { length } = message;
  if (hash === ABSENT) {
    if (length > 0 && length <= MAX_EXTERNAL_DIGEST_BYTES) return message;
    throw wrongLength(`an external digest is 1 to ${MAX_EXTERNAL_DIGEST_BYTES} bytes, got ${length}`);
  }
  if (!prehashed || length === DIGEST_BYTES[Hash[hash]]) return message;
  const expected = `a prehashed ${Hash[hash]} digest is ${DIGEST_BYTES[Hash[hash]]} bytes`;
  throw wrongLength(`${expected}, got ${length}: does the hash option name the hash that made it, or 'external'?`);
}

function hashingOf({ hash, prehashed }: Scheme, { length }: Uint8Array): Hashing | undefined {
  return prehashed || length <= SHORT_MESSAGE_BYTES ? undefined : { operation: 'digest', hash };
}
