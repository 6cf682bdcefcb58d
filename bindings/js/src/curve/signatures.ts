import { invalidArgument, readBytes, readChoice, readFlag, readShortBytes } from '../boundary/arguments.js';
import { unwrap } from '../boundary/failures.js';
import { readOptionsOn, refuseForeign } from '../boundary/foreign-options.js';
import { randomBytes } from '../runtime/random.js';
import type { CurveData } from './curve-data.js';
import { readPublicKey, readSecretKey } from './key-checks.js';
import { preparationOf } from './prepared.js';
import type { Bytes, Curve, PreparedPublicKey, SignatureFormat, SignatureOptions } from './types.js';

// WebAssembly takes a choice as its index in these lists.
const HASHES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512', 'external'];
const FORMATS: readonly SignatureFormat[] = ['compact', 'der', 'field-width'];

const DIGEST_BYTES = [20, 28, 32, 48, 64];
const MAX_EXTERNAL_DIGEST_BYTES = 128;
const CHUNK_BYTES = 32 * 1024;
const MAX_ENTROPY_BYTES = 1024;
/** Longer than any signature on any curve, in any format. */
const MAX_SIGNATURE_BYTES = 256;
const EMPTY = /* @__PURE__ */ new Uint8Array(0);

/** Signature options, as WebAssembly takes them. */
interface Scheme {
  hash: number;
  prehashed: number;
  format: number;
  lowS: number;
}

export function sign(
  curve: CurveData,
  message: Uint8Array,
  secretKey: Uint8Array,
  options: Parameters<Curve['sign']>[2],
): Bytes {
  const scheme = readScheme(curve, options);
  const entropy = readEntropy(options?.extraEntropy);
  const bytes = readMessage(message, scheme);
  const fields = [readSecretKey(curve, secretKey), digestOf(curve, bytes, scheme), entropy];
  return curve.call('sign', fields, scheme.hash, scheme.format, scheme.lowS);
}

export function verify(
  curve: CurveData,
  signature: Uint8Array,
  message: Uint8Array,
  publicKey: Uint8Array | PreparedPublicKey,
  options: SignatureOptions | undefined,
): boolean {
  const scheme = readScheme(curve, options);
  const candidate = readSignature(signature);
  const bytes = readMessage(message, scheme);
  const fields = [readPublicKey(curve, publicKey), digestOf(curve, bytes, scheme), candidate];
  return (
    curve.call(preparationOf(publicKey) ? 'verify_prepared' : 'verify', fields, scheme.format, scheme.lowS)[0] === 1
  );
}

export function convertSignature(curve: CurveData, signature: unknown, from: unknown, to: unknown): Bytes {
  const fields = [readSignature(signature)];
  return curve.call('convert_signature', fields, readChoice(from, 'from', FORMATS), readChoice(to, 'to', FORMATS));
}

/** An oversized signature is as malformed as an empty one. */
export function readSignature(value: unknown): Uint8Array {
  const signature = readBytes(value, 'signature');
  return signature.length > MAX_SIGNATURE_BYTES ? EMPTY : signature;
}

function readScheme(curve: CurveData, options: SignatureOptions | undefined): Scheme {
  const given = readOptionsOn(curve, options);
  const { hash = 'sha256', prehashed = false, format = 'compact', lowS = false } = given;
  const scheme = {
    hash: readChoice(hash, 'hash', HASHES),
    prehashed: readFlag(prehashed, 'prehashed'),
    format: readChoice(format, 'format', FORMATS),
    lowS: readFlag(lowS, 'lowS'),
  };
  const useFormat = "use format: 'der' or 'compact'";
  refuseForeign(given, 'dsaEncoding', useFormat, ['ieee-p1363', 'der'][scheme.format]);
  refuseForeign(given, 'der', useFormat, format === 'der');
  refuseForeign(given, 'prehash', 'use prehashed, which is true for a digest and false for a message', !prehashed);
  refuseForeign(given, 'canonical', 'use lowS', lowS);
  refuseForeign(given, 'strict', 'use lowS', lowS);
  refuseForeign(given, 'recovered', 'no format here has a recovery bit', false);
  if (hash === 'external' && !prehashed) throw invalidArgument("hash: 'external' needs a digest, and prehashed: true");
  return scheme;
}

export function readEntropy(extraEntropy: unknown): Uint8Array {
  if (extraEntropy === undefined || extraEntropy === false) return EMPTY;
  if (extraEntropy === true) return randomBytes(32);
  return readShortBytes(extraEntropy, 'extraEntropy', MAX_ENTROPY_BYTES);
}

function readMessage(value: unknown, { hash, prehashed }: Scheme): Uint8Array {
  const message = readBytes(value, 'message');
  const { length } = message;
  if (HASHES[hash] === 'external') {
    if (length > 0 && length <= MAX_EXTERNAL_DIGEST_BYTES) return message;
    throw invalidArgument(`an external digest is 1 to ${MAX_EXTERNAL_DIGEST_BYTES} bytes, got ${length}`);
  }
  if (!prehashed || length === DIGEST_BYTES[hash]) return message;
  const expected = `a prehashed ${HASHES[hash]} digest is ${DIGEST_BYTES[hash]} bytes`;
  throw invalidArgument(`${expected}, got ${length}: does the hash option name the hash that made it, or 'external'?`);
}

function digestOf(curve: CurveData, message: Uint8Array, { hash, prehashed }: Scheme): Uint8Array {
  if (prehashed) return message;
  return digestInPieces(message, (piece, isFirst, isLast) =>
    unwrap(curve.module.call('digest', [piece], hash, isFirst, isLast), curve.name),
  );
}

/** Streams the message through a module's fixed buffer. */
export function digestInPieces(
  message: Uint8Array,
  hashPiece: (piece: Uint8Array, isFirst: number, isLast: number) => Bytes,
): Bytes {
  const { length } = message;
  for (let start = 0; ; start += CHUNK_BYTES) {
    const isLast = start + CHUNK_BYTES >= length;
    const piece = length <= CHUNK_BYTES ? message : message.subarray(start, start + CHUNK_BYTES);
    const digest = hashPiece(piece, Number(start === 0), Number(isLast));
    if (isLast) return digest;
  }
}
