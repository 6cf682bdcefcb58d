// ECDSA as Node's `sign`, `verify`, `createSign` and `createVerify`.
import type { Bytes } from '../curve/types.js';
import { type Callback, checkCallback, deliver } from './callbacks.js';
import { Digest } from './digests.js';
import {
  asBuffer,
  type BinaryLike,
  type Encoding,
  isEncoding,
  type Result,
  readKey,
  toResult,
  withBytes,
} from './encodings.js';
import { checkString, invalidType, invalidValue, nodeError, operationFailed, readOneOf } from './errors.js';
import type { Key } from './key.js';
import { type KeyInput, type KeyOptions, withKey } from './key-input.js';
import { createSink, type Sink } from './sink.js';

export type SignKeyInput = KeyInput | (KeyOptions & { dsaEncoding?: 'der' | 'ieee-p1363' });

type Algorithm = string | null | undefined;
type Format = 'der' | 'compact';

export type Sign = Sink & {
  update(data: string | ArrayBufferView, inputEncoding?: Encoding): Sign;
  sign(privateKey: SignKeyInput, outputEncoding?: 'buffer'): Result;
  sign(privateKey: SignKeyInput, outputEncoding: Encoding): string;
};

export type Verify = Sink & {
  update(data: string | ArrayBufferView, inputEncoding?: Encoding): Verify;
  verify(key: SignKeyInput, signature: BinaryLike, signatureEncoding?: Encoding): boolean;
};

/** With no algorithm, the hash is SHA-256. */
export function sign(algorithm: Algorithm, data: BinaryLike, key: SignKeyInput): Result;
export function sign(algorithm: Algorithm, data: BinaryLike, key: SignKeyInput, callback: Callback<Result>): void;
export function sign(
  algorithm: Algorithm,
  data: BinaryLike,
  key: SignKeyInput,
  callback?: Callback<Result>,
): Result | undefined {
  const digest = digestOf(algorithm, data, callback);
  const format = readSigningFormat(key);
  return withKey(key, 'private', (read) => deliver(callback, () => asBuffer(signDigest(read, digest, format))));
}

export function verify(
  algorithm: Algorithm,
  data: BinaryLike,
  key: SignKeyInput,
  signature: Exclude<BinaryLike, string>,
): boolean;
export function verify(
  algorithm: Algorithm,
  data: BinaryLike,
  key: SignKeyInput,
  signature: Exclude<BinaryLike, string>,
  callback: Callback<boolean>,
): void;
export function verify(
  algorithm: Algorithm,
  data: BinaryLike,
  key: SignKeyInput,
  signature: BinaryLike,
  callback?: Callback<boolean>,
): boolean | undefined {
  const digest = digestOf(algorithm, data, callback);
  const format = readFormat(key);
  if (typeof signature === 'string') throw invalidType('signature', 'Buffer, TypedArray, or DataView', signature);
  const bytes = readKey(signature, undefined, 'signature');
  return withKey(key, 'any', (read) => deliver(callback, () => verifyDigest(read, digest, format, bytes)));
}

export function createSign(algorithm: string, options?: object): Sign {
  const [stream, digest] = createHashingStream(algorithm, options);
  function finish(key: SignKeyInput, encoding?: unknown): string | Result {
    const format = readSigningFormat(key);
    return withKey(key, 'private', (read) => toResult(signDigest(read, digest.finish(), format), encoding));
  }
  return Object.assign(stream, { sign: finish }) as Sign;
}

export function createVerify(algorithm: string, options?: object): Verify {
  const [stream, digest] = createHashingStream(algorithm, options);
  function finish(key: SignKeyInput, signature: BinaryLike, encoding?: unknown): boolean {
    return withKey(key, 'any', (read) => {
      const [format, bytes] = [readFormat(key), readKey(signature, encoding, 'signature')];
      // Node's one-shot `verify` says false instead.
      if (format === 'compact' && bytes.length !== read.curve.lengths.signature)
        throw operationFailed('Malformed signature');
      return verifyDigest(read, digest.finish(), format, bytes);
    });
  }
  return Object.assign(stream, { verify: finish }) as Verify;
}

function createHashingStream(algorithm: unknown, options: object | undefined): [Sink, Digest] {
  checkString(algorithm, 'algorithm');
  const digest = new Digest(algorithm);
  function update(data: unknown, encoding?: unknown): Sink {
    if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
      throw invalidType('data', 'string or an instance of Buffer, TypedArray, or DataView', data);
    }
    if (typeof data === 'string' && data.length % 2 === 1 && String(encoding).toLowerCase() === 'hex') {
      throw invalidValue('encoding', `hex cannot have an odd length, such as ${data.length}`);
    }
    // Here, Node takes an unknown encoding for UTF-8.
    withBytes(data, 'data', isEncoding(encoding) ? encoding : undefined, (bytes) => digest.update(bytes));
    return stream;
  }
  const stream: Sink = Object.assign(createSink(update, options), { update });
  return [stream, digest];
}

function digestOf(algorithm: Algorithm, data: unknown, callback: unknown): Bytes {
  const name = algorithm ?? 'sha256';
  checkString(name, 'algorithm');
  if (callback !== undefined) checkCallback(callback);
  return withBytes(data, 'data', undefined, (bytes) => new Digest(name).update(bytes).finish());
}

function readSigningFormat(key: unknown): Format {
  if (!key) throw nodeError(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
  return readFormat(key);
}

function readFormat(key: unknown): Format {
  const { dsaEncoding = 'der' } = (key ?? {}) as { dsaEncoding?: unknown };
  return readOneOf(dsaEncoding, 'options.dsaEncoding', ['der', 'ieee-p1363']) === 'der' ? 'der' : 'compact';
}

/** As in Node, no two signatures are the same. */
function signDigest({ curve, secretKey }: Key, digest: Bytes, format: Format): Bytes {
  return curve.sign(digest, secretKey as Bytes, { hash: 'external', prehashed: true, format, extraEntropy: true });
}

function verifyDigest({ curve, publicKey }: Key, digest: Bytes, format: Format, signature: Uint8Array): boolean {
  return curve.verify(signature, digest, publicKey, { hash: 'external', prehashed: true, format });
}
