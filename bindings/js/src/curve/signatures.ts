import { invalidArgument, readBytes, readShortBytes, wrongLength } from '../boundary/arguments.js';
import { unwrap } from '../boundary/failures.js';
import { absorb, EMPTY } from '../boundary/hashing.js';
import { ABSENT, type Chosen, type Flag, type Option, readChoice, readFlag, readOptions } from '../boundary/options.js';
import { Hash, SignatureFormat } from '../generated/options.js';
import { randomBytes } from '../runtime/random.js';
import type { CurveData } from './curve-data.js';
import { readPublicKey, readSecretKey } from './key-checks.js';
import { preparationOf, withinBound } from './prepared.js';
import type { Bytes, PreparedPublicKey, SignatureOptions } from './types.js';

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

export function sign(
  curve: CurveData,
  message: Uint8Array,
  secretKey: Uint8Array,
  options: SignatureOptions | undefined,
): Bytes {
  const scheme = readScheme(options);
  const entropy = readEntropy(options?.extraEntropy);
  const bytes = readMessage(message, scheme);
  const fields = [readSecretKey(curve, secretKey), digestOf(curve, bytes, scheme), entropy] as const;
  return curve.call('sign', fields, scheme.hash, scheme.format, scheme.lowS);
}

export function verify(
  curve: CurveData,
  signature: Uint8Array,
  message: Uint8Array,
  publicKey: Uint8Array | PreparedPublicKey,
  options: SignatureOptions | undefined,
): boolean {
  const scheme = readScheme(options);
  const candidate = readSignature(signature);
  const bytes = readMessage(message, scheme);
  const fields = [readPublicKey(curve, publicKey), digestOf(curve, bytes, scheme), candidate] as const;
  const check = (operation: 'verify' | 'verify_prepared'): boolean =>
    curve.call(operation, fields, scheme.format, scheme.lowS)[0] === 1;
  return preparationOf(publicKey) ? withinBound(curve, () => check('verify_prepared')) : check('verify');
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

function digestOf(curve: CurveData, message: Uint8Array, { hash, prehashed }: Scheme): Uint8Array {
  return prehashed || hash === ABSENT ? message : hashOf(curve, message, hash);
}

export function hashOf({ module, name }: CurveData, message: Uint8Array, hash: Chosen<Hash>): Bytes {
  return absorb((fields, isLast) => unwrap(module.call('digest', fields, hash, isLast), name), message);
}
