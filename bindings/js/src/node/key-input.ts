// Reads a key in any of the forms that Node's functions take.
import { BinaryCurvesError } from '../boundary/errors.js';
import { decryptKey } from '../keys/encryption.js';
import { isEncryptedFile } from '../keys/failures.js';
import { curveOf, importKey } from '../keys/import.js';
import { validate, withStatedKey } from '../keys/read.js';
import { findCurve } from './curves.js';
import { type BinaryLike, checkPassphrase, type Encoding, isBinaryLike, readKey, withBytes } from './encodings.js';
import { checkString, invalidType, invalidValue, nodeError, readOneOf, refusingAs } from './errors.js';
import { type AnyKeyObject, isKeyObject, type Key, keyOf } from './key.js';

export interface KeyOptions {
  key: BinaryLike | AnyKeyObject;
  format?: 'pem' | 'der' | 'raw-public' | 'raw-private';
  /** Needed for DER. */
  type?: 'pkcs1' | 'pkcs8' | 'sec1' | 'spki';
  passphrase?: BinaryLike;
  /** Of `key` and `passphrase`, if they are strings. */
  encoding?: Encoding;
  /** These two are needed for the raw formats. */
  asymmetricKeyType?: 'ec';
  namedCurve?: string;
}

export type KeyInput = BinaryLike | AnyKeyObject | KeyOptions;

type Need = 'private' | 'any';

/** Twice the limit of a key file, as hex is twice as long. */
const LONGEST_TEXT = 2 ** 22;
const SEQUENCE_TAG = 0x30;
const DASH = 0x2d;

export function keyObjectIn(input: unknown): AnyKeyObject | undefined {
  return [input, (input as KeyOptions | undefined)?.key].find(isKeyObject);
}

export function wrongKeyType({ type }: AnyKeyObject, expected: string): Error {
  const message = `Invalid key object type ${type}, expected ${expected}.`;
  return nodeError(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
}

/** Lends out a key. A secret key that was read only for this is wiped afterwards. */
export function withKey<T>(input: unknown, need: Need, work: (key: Key) => T): T {
  const object = keyObjectIn(input);
  if (object && object.type !== 'private' && (need === 'private' || object.type !== 'public')) {
    throw wrongKeyType(object, need === 'private' ? need : 'private or public');
  }
  const own = keyOf(object);
  if (own) return work(own);

  const key = object ? readForeign(object) : readInput(input, need);
  if (need === 'private' && !key.secretKey)
    throw unreadable('the file holds a public key, and a private one is needed');
  try {
    return work(key);
  } finally {
    key.secretKey?.fill(0);
  }
}

function readForeign(object: AnyKeyObject): Key {
  const file = object.export({ type: object.type === 'private' ? 'pkcs8' : 'spki', format: 'der' });
  try {
    return readFile(file, undefined, 'der', 'private');
  } finally {
    file.fill(0);
  }
}

function readInput(input: unknown, need: Need): Key {
  const options = (typeof input === 'object' && input && !isBinaryLike(input) ? input : { key: input }) as KeyOptions;
  const { key, format = 'pem', type, passphrase, encoding } = options;
  if ((format as string) === 'jwk') throw invalidValue('key.format', 'JWK has no binary curves');
  if (!isBinaryLike(key)) throw invalidType('key', 'string, bytes, a KeyObject or { key }', key);
  if (format === 'raw-private' || (format === 'raw-public' && need === 'any')) return readRaw(options);

  readOneOf(format, 'options.format', ['pem', 'der']);
  if (type !== undefined || format === 'der') {
    readOneOf(type, 'options.type', ['pkcs8', 'sec1', 'pkcs1', ...(need === 'any' ? ['spki'] : [])]);
  }
  if (passphrase !== undefined) checkPassphrase(passphrase, 'options.passphrase');
  // A text that is too long is refused by its length, undecoded.
  if (typeof key === 'string' && key.length > LONGEST_TEXT) return translating(() => importKey(key));
  return withBytes(key, 'key', encoding, (file) =>
    readFile(file, passphrase === undefined ? undefined : { passphrase, encoding }, format, need),
  );
}

function readFile(
  file: Uint8Array,
  lock: Pick<KeyOptions, 'passphrase' | 'encoding'> | undefined,
  format: string,
  need: Need,
): Key {
  const open = (plain: Uint8Array): Key =>
    withStatedKey(plain, need === 'any' ? 'node-public' : 'node-secret', 1, (stated) => ({
      ...validate(curveOf(stated), stated),
      spelling: { curveDer: stated.curveDer.slice(), point: stated.publicKeys[0]?.slice() },
    }));
  return translating(() => {
    checkFormat(file, format);
    try {
      return open(file);
    } catch (error) {
      if (!isEncryptedFile(error)) throw error;
    }
    if (!lock) throw missingPassphrase(format);
    const plain = withBytes(lock.passphrase, 'passphrase', lock.encoding, (secret) => decryptKey(file, secret));
    try {
      return open(plain);
    } finally {
      plain.fill(0);
    }
  });
}

/** `importKey` goes by the content, but a program that relied on that would fail in Node. */
function checkFormat(file: Uint8Array, format: string): void {
  const startsLikeDer = file[0] === SEQUENCE_TAG;
  if (format === 'der' && file.length > 0 && !startsLikeDer)
    throw unreadable("the file is not DER: PEM needs format: 'pem'");
  if (format === 'der' || !startsLikeDer) return;
  const isBoundary = (byte: number, index: number): boolean =>
    byte === DASH && file.subarray(index, index + 5).every((each) => each === DASH);
  if (!file.subarray(0, LONGEST_TEXT).subarray(0, -5).some(isBoundary)) {
    throw unreadable("the file is not PEM: DER needs { key, format: 'der', type }");
  }
}

function readRaw({ key, format, asymmetricKeyType, namedCurve }: KeyOptions): Key {
  if (typeof key === 'string') throw invalidType('key.key', 'ArrayBuffer, Buffer, TypedArray, or DataView', key);
  checkString(asymmetricKeyType, 'key.asymmetricKeyType');
  readOneOf(asymmetricKeyType, 'key.asymmetricKeyType', ['ec']);
  checkString(namedCurve, 'key.namedCurve');
  const [curve, bytes] = [findCurve(namedCurve, true), readKey(key, undefined)];
  if (format === 'raw-private' && bytes.length !== curve.lengths.secretKey) {
    throw invalidValue('key.key', `a raw private key on ${curve.name} is ${curve.lengths.secretKey} bytes`);
  }
  const failure = (cause: BinaryCurvesError): Error => invalidValue('key.key', cause.message);
  return refusingAs(failure, () =>
    format === 'raw-public'
      ? { curve, publicKey: curve.convertPublicKey(bytes, 'uncompressed') }
      : { curve, publicKey: curve.getPublicKey(bytes), secretKey: curve.scalar.reduce(bytes) },
  );
}

/** OpenSSL's codes, with our messages, which name the cause. */
function translating(read: () => Key): Key {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BinaryCurvesError)) throw error;
    const { code, message, reason } = error;
    if (code === 'WRONG_PASSPHRASE') throw nodeError(Error, 'ERR_OSSL_BAD_DECRYPT', `bad decrypt: ${message}`, error);
    if (code === 'INVALID_ARGUMENT') throw nodeError(TypeError, 'ERR_INVALID_ARG_VALUE', message, error);
    if (code === 'INVALID_PUBLIC_KEY') throw nodeError(Error, 'ERR_OSSL_EVP_DECODE_ERROR', message, error);
    // The other reasons for this code are the runtime's fault, not the file's.
    throw code === 'UNSUPPORTED' && !/^(KEY_FILE|CURVE)_/.test(reason) ? error : unreadable(message, error);
  }
}

function unreadable(message: string, cause?: unknown): Error {
  return nodeError(Error, 'ERR_OSSL_UNSUPPORTED', message, cause);
}

function missingPassphrase(format: string): Error {
  const message = 'Passphrase required for encrypted key';
  if (format === 'der') return nodeError(TypeError, 'ERR_MISSING_PASSPHRASE', message);
  return nodeError(Error, 'ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED', message);
}
