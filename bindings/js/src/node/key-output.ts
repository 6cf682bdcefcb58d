// Writes a key as the options of Node's `export` ask.

import { EMPTY } from '../boundary/hashing.js';
import type { Bytes, Curve } from '../curve/types.js';
import { Cipher } from '../generated/options.js';
import { encrypt } from '../keys/encryption.js';
import { writeKey } from '../keys/export.js';
import type { Exported, Format } from '../keys/file.js';
import { asBuffer, type BinaryLike, checkPassphrase, type Encoding, type Result, withBytes } from './encodings.js';
import { checkObject, invalidValue, nodeError, readOneOf, refusingAs } from './errors.js';
import type { Key } from './key.js';

interface FileEncoding {
  type: 'spki' | 'pkcs8' | 'sec1';
  /** AES or 3DES in CBC mode, such as `'aes-256-cbc'`. */
  cipher?: string;
  passphrase?: BinaryLike;
  /** Of `passphrase`, if it is a string. */
  encoding?: Encoding;
}

export type PemEncoding = FileEncoding & { format: 'pem' };
export type BytesEncoding =
  | (FileEncoding & { format: 'der' })
  | { format: 'raw-public'; type?: 'compressed' | 'uncompressed' }
  | { format: 'raw-private' };
export type JwkEncoding = { format: 'jwk' };

type Writer = (key: Key) => string | Result;
type Given = Partial<Record<keyof PemEncoding, unknown>>;

/** Node's number. Its programs may decrypt their key for each signature, which more would make slow. */
const ITERATIONS = 2048;

/** Checks the options at once, as `generateKeyPair` does before it has a key. */
export function writerFor(keyType: 'public' | 'private', options: unknown, name: string): Writer {
  checkObject(options, name);
  const given = options as Given;
  const format = readOneOf(given.format, `${name}.format`, ['pem', 'der', 'jwk', `raw-${keyType}`] as const);
  if (format === 'jwk' || format === 'raw-private') {
    if (keyType === 'private' && given.passphrase !== undefined)
      throw incompatible(format, 'does not support encryption');
    return format === 'jwk' ? refuseJwk : ({ secretKey }) => asBuffer((secretKey as Bytes).slice());
  }
  if (format === 'raw-public') {
    const form = readOneOf(given.type ?? 'uncompressed', `${name}.type`, ['compressed', 'uncompressed'] as const);
    return ({ curve, publicKey }) => asBuffer(curve.convertPublicKey(publicKey, form));
  }

  if (given.type === 'pkcs1') throw incompatible('pkcs1', 'can only be used for RSA keys');
  if (keyType === 'private') return privateFileWriter(given, format, name);
  readOneOf(given.type, `${name}.type`, ['spki']);
  return (key) => asResult(write(key, 'spki', format));
}

function privateFileWriter(given: Given, format: 'pem' | 'der', name: string): Writer {
  const { cipher: cipherName, passphrase, encoding } = given;
  const type = readOneOf(given.type, `${name}.type`, ['pkcs8', 'sec1'] as const);
  if ((cipherName === undefined || cipherName === null) && passphrase === undefined) {
    return (key) => asResult(write(key, type, format));
  }

  if (typeof cipherName !== 'string')
    throw invalidValue(`${name}.cipher`, "a passphrase needs one, such as 'aes-256-cbc'");
  if (format === 'der' && type === 'sec1') throw incompatible(type, 'does not support encryption');
  checkPassphrase(passphrase, `${name}.passphrase`);
  const protection = { cipher: findCipher(cipherName), type, format, iterations: ITERATIONS };
  return (key) => {
    const plain = write(key, type, 'der');
    try {
      return refusingAs(
        ({ message }) => invalidValue(`${name}.passphrase`, message),
        () => asResult(withBytes(passphrase, 'passphrase', encoding, (secret) => encrypt(plain, secret, protection))),
        ['INVALID_ARGUMENT'],
      );
    } finally {
      plain.fill(0);
    }
  };
}

function findCipher(name: string): Cipher {
  const lowerCase = name.slice(0, 32).toLowerCase();
  const fullName = lowerCase.replace(/^aes(\d+)$/, 'aes-$1-cbc').replace(/^des3$/, 'des-ede3-cbc');
  const cipher = Cipher.find((known) => known === fullName);
  if (cipher) return cipher;
  throw nodeError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', `Unknown cipher: keys are encrypted with ${Cipher.join(', ')}`);
}

function write<F extends Format>(key: Key, type: FileEncoding['type'], format: F): Exported<F> {
  const { secretKey, isExplicit, spelling } = key;
  // A curve with no OID is written as its parameters.
  const curve: Curve = isExplicit ? Object.create(key.curve, { oid: { value: undefined } }) : key.curve;
  const publicKey = spelling?.point ?? (spelling && type !== 'spki' ? EMPTY : key.publicKey);
  return writeKey({ curve, publicKey, secretKey, curveDer: spelling?.curveDer }, type, format);
}

function asResult(file: string | Bytes): string | Result {
  return typeof file === 'string' ? file : asBuffer(file);
}

function refuseJwk({ curve }: Key): never {
  throw nodeError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', `Unsupported JWK EC curve: ${curve.name}.`);
}

function incompatible(encoding: string, reason: string): Error {
  return nodeError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${encoding} ${reason}.`);
}
