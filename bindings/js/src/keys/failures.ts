// The messages for the key-file errors in core's error.rs.
import { BinaryCurvesError } from '../errors.js';
import { type FailuresNamed, type KeyFileFailure, unwrap } from '../failures.js';
import { Failure } from '../generated/numbers.js';
import type { Bytes } from '../types.js';
import type { Outcome } from '../wasm/instance.js';

export const TOO_LARGE = 'the file is larger than 1 MB, which no key file is';
export const SEVERAL_KEYS = 'the file holds two or more different keys: keep one key in each file';

/** import.ts finds these faults itself, and names the curve. */
type FoundByImport =
  | Failure.KeyFileKeyMismatch
  | Failure.KeyFileNoCurve
  | Failure.KeyFileWrongCurve
  | Failure.KeyFileCustomCurve
  | Failure.KeyFileNoSecretKey;

const INVALID_FILE: Readonly<Record<number, string | undefined>> = {
  [Failure.KeyFileTooLarge]: TOO_LARGE,
  [Failure.KeyFileNoKey]:
    'the file holds no key: expected the content (not the path) of a SEC 1, PKCS#8, SPKI or certificate file, as PEM, ' +
    "DER or base64. Raw key bytes go straight to a curve's methods, and hex must be decoded first",
  [Failure.KeyFileTruncated]: 'the file is cut off, or has lost some of its characters: copy it again, in full',
  [Failure.KeyFileMalformed]: 'the file is damaged: its base64 or its DER is not valid',
  [Failure.KeyFileEncrypted]: 'the key is encrypted: decrypt it with `openssl pkey -in FILE -out plain.pem`',
  [Failure.KeyFilePkcs12]:
    'the file is a PKCS#12 bundle: unpack it with `openssl pkcs12 -in FILE -nodes -out plain.pem`',
  [Failure.KeyFileRsa]: 'the file holds an RSA key, not one on a binary curve',
  [Failure.KeyFilePrimeCurve]:
    'the key is on a prime curve (such as P-256, secp256k1 or Curve25519), not on a binary one',
  [Failure.KeyFileOtherAlgorithm]:
    'the file holds a key of another algorithm (such as DSA, DH or an SSH key), not one on a binary curve',
  [Failure.KeyFileUnknownCurve]: "the OID of the key's curve is not that of a known binary curve",
  [Failure.KeyFileNormalBasis]: "the key's curve uses a normal basis, and only polynomial bases are supported",
  [Failure.KeyFileNoCofactor]:
    "the explicit parameters of the key's curve are those of no named curve, and lack the cofactor",
  [Failure.KeyFileSeveralKeys]: SEVERAL_KEYS,
} satisfies Record<Exclude<FailuresNamed<'KeyFile'>, FoundByImport>, string>;

const UNSUPPORTED: Readonly<Record<number, string | undefined>> = {
  [Failure.CurveCompositeOrder]:
    'the key is in an Oakley group, whose composite order would let a peer learn part of a secret key',
  [Failure.PolynomialNotWritable]: "a key file can state only a trinomial or a pentanomial as its curve's polynomial",
} satisfies Record<Exclude<KeyFileFailure, FailuresNamed<'KeyFile'>>, string>;

export function invalidKeyFile(message: string): BinaryCurvesError {
  return new BinaryCurvesError('INVALID_KEY_FILE', message);
}

export function isEncrypted(outcome: Outcome): boolean {
  return outcome === Failure.KeyFileEncrypted;
}

/** An operation's output. Throws its failure. */
export function unwrapFile(outcome: Outcome): Bytes {
  if (typeof outcome === 'number') {
    const [invalid, unsupported] = [INVALID_FILE[outcome], UNSUPPORTED[outcome]];
    if (invalid) throw invalidKeyFile(invalid);
    if (unsupported) throw new BinaryCurvesError('UNSUPPORTED', unsupported);
  }
  return unwrap(outcome, 'the key file');
}
