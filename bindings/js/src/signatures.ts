import {
  checkBytes,
  checkShortBytes,
  HASHES,
  invalidArgument,
  readChoice,
  readFlag,
  readOptions,
} from './arguments.js';
import type { CurveData } from './curve-data.js';
import { unwrap } from './failures.js';
import { checkPublicKey, checkSecretKey } from './key-checks.js';
import { randomBytes } from './random.js';
import type { Bytes, Curve, SignatureOptions } from './types.js';

const DIGEST_BYTES = [20, 28, 32, 48, 64];
const CHUNK_BYTES = 32 * 1024;
const MAX_ENTROPY_BYTES = 1024;
/** Longer than any signature on any curve, in either format. */
const MAX_SIGNATURE_BYTES = 256;
const EMPTY = /* @__PURE__ */ new Uint8Array(0);

/** Signature options, as WebAssembly takes them. */
interface Scheme {
  hash: number;
  prehashed: number;
  isDer: number;
}

export function sign(
  curve: CurveData,
  message: Uint8Array,
  secretKey: Uint8Array,
  options: Parameters<Curve['sign']>[2],
): Bytes {
  const scheme = readScheme(options);
  const entropy = readEntropy(readOptions(options).extraEntropy);
  checkMessage(message, scheme);
  checkSecretKey(curve, secretKey);
  return curve.call('sign', [secretKey, digestOf(curve, message, scheme), entropy], scheme.hash, scheme.isDer, 0);
}

export function verify(
  curve: CurveData,
  signature: Uint8Array,
  message: Uint8Array,
  publicKey: Uint8Array,
  options: SignatureOptions | undefined,
): boolean {
  const scheme = readScheme(options);
  checkBytes(signature, 'signature');
  checkMessage(message, scheme);
  checkPublicKey(curve, publicKey);
  // An oversized signature is as false as an empty one, and the public key is validated all the same.
  const candidate = signature.length > MAX_SIGNATURE_BYTES ? EMPTY : signature;
  const fields = [publicKey, digestOf(curve, message, scheme), candidate];
  return curve.call('verify', fields, scheme.isDer, 0)[0] === 1;
}

function readScheme(options: SignatureOptions | undefined): Scheme {
  const { hash = 'sha256', prehashed, format = 'compact' } = readOptions(options);
  return {
    hash: readChoice(hash, 'hash', HASHES),
    prehashed: readFlag(prehashed, 'prehashed'),
    isDer: readChoice(format, 'format', ['compact', 'der']),
  };
}

function readEntropy(extraEntropy: unknown): Uint8Array {
  if (extraEntropy === undefined || extraEntropy === false) return EMPTY;
  if (extraEntropy === true) return randomBytes(32);
  checkShortBytes(extraEntropy, 'extraEntropy', MAX_ENTROPY_BYTES);
  return extraEntropy;
}

function checkMessage(message: unknown, { hash, prehashed }: Scheme): void {
  checkBytes(message, 'message');
  if (prehashed && message.length !== DIGEST_BYTES[hash]) {
    const expected = `a prehashed ${HASHES[hash]} digest is ${DIGEST_BYTES[hash]} bytes`;
    throw invalidArgument(`${expected}, got ${message.length}: does the hash option name the hash that made it?`);
  }
}

/** Streams the message through the module's fixed buffer. */
function digestOf(curve: CurveData, message: Uint8Array, { hash, prehashed }: Scheme): Uint8Array {
  if (prehashed) return message;
  const { length } = message;
  for (let start = 0; ; start += CHUNK_BYTES) {
    const isLast = start + CHUNK_BYTES >= length;
    const chunk = length <= CHUNK_BYTES ? message : message.subarray(start, start + CHUNK_BYTES);
    const outcome = curve.module.call('digest', [chunk], hash, Number(start === 0), Number(isLast));
    const digest = unwrap(outcome, curve.name);
    if (isLast) return digest;
  }
}
