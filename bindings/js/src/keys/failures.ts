// The messages for the key-file errors in core's error.rs.

import { BinaryCurvesError } from '../boundary/errors.js';
import type { FailuresNamed } from '../boundary/failures.js';
import { definitionErrorOf } from '../curve/definition-failures.js';
import type { Bytes } from '../curve/types.js';
import { Failure } from '../generated/numbers.js';
import type { Outcome } from '../runtime/instance.js';

/** The message for a wrong curve names both curves, so read.ts makes it. */
const INVALID_FILE: Readonly<Record<number, string | undefined>> = {
  [Failure.KeyFileTooLarge]: 'the file is larger than 1 MB, which no key file is',
  [Failure.KeyFileNoKey]:
    'the file holds no key: expected the content (not the path) of a SEC 1, PKCS#8, SPKI or certificate file, as PEM, ' +
    "DER or base64. Raw key bytes go straight to a curve's methods, and hex must be decoded first",
  [Failure.KeyFileTruncated]: 'the file is cut off, or has lost some of its characters: copy it again, in full',
  [Failure.KeyFileMalformed]: 'the file is damaged: its base64 or its DER is not valid',
  [Failure.KeyFileEncrypted]: 'the key is encrypted: import the result of decryptKey(file, passphrase)',
  [Failure.KeyFilePkcs12]: 'the file is a PKCS#12 bundle: import the result of decryptKey(file, passphrase)',
  [Failure.KeyFileRsa]: 'the file holds an RSA key, not one on a binary curve',
  [Failure.KeyFilePrimeCurve]:
    'the key is on a prime curve (such as P-256, secp256k1 or Curve25519), not on a binary one',
  [Failure.KeyFileOtherAlgorithm]:
    'the file holds a key of another algorithm (such as DSA, DH or an SSH key), not one on a binary curve',
  [Failure.KeyFileUnknownCurve]: "the OID of the key's curve is not that of a known binary curve",
  [Failure.KeyFileNormalBasis]: "the key's curve uses a normal basis, and only polynomial bases are supported",
  [Failure.KeyFileNoCofactor]:
    "the explicit parameters of the key's curve lack the cofactor, and n is too small to determine it",
  [Failure.KeyFileSeveralKeys]: 'the file holds two or more different keys: keep one key in each file',
  [Failure.KeyFileKeyMismatch]:
    "the file's public key does not belong to its secret key: the file is damaged, or holds two different keys",
  [Failure.KeyFileNoCurve]: 'the file does not say which curve its key is on: pass the curve option of importKey',
  [Failure.KeyFileCustomCurve]:
    "the key's explicit parameters are those of no named curve: pass the curve you expect, " +
    'or allowCustomCurve if you trust the file to choose one',
  [Failure.KeyFileNoSecretKey]: 'the file holds a public key or a certificate, but no secret key',
  [Failure.KeyFileOnlyParameters]:
    "the file holds a curve's parameters, but no key: `openssl ecparam` writes one only with -genkey",
  [Failure.KeyFileTwoCurves]: 'the file names two different curves for one key: write it again from its source',
  [Failure.KeyFileJson]:
    "the file is JSON, or has JSON's escapes: take the key's string from JSON.parse, and join an array's lines",
  [Failure.KeyFileUrl]: 'the file is URL-encoded: pass it through decodeURIComponent',
  [Failure.KeyFileXml]: "the file has XML or HTML tags or entities: parse that, and pass the element's text",
  [Failure.KeyFileDashes]:
    'the dashes around BEGIN and END were changed, as by a word processor: type five hyphens on each side again',
  [Failure.KeyFileBase64Url]: 'the file is base64url: decode it to bytes, or replace - with + and _ with /',
  [Failure.KeyFileColons]: "the file is between colons, as in RFC 9440's Client-Cert header: remove them",
  [Failure.KeyFileJavaKeystore]:
    'the file is a Java keystore (JKS, JCEKS or BKS): convert it with `keytool -importkeystore -deststoretype PKCS12`, ' +
    'and pass that to decryptKey',
  [Failure.KeyFileXmlKeyValue]:
    "the file is an XML key value: decode the base64 of its PublicKey element, and pass that point to the curve's methods",
  [Failure.KeyFileWrappedPoint]:
    'the point is wrapped in an OCTET STRING, as PKCS#11 gives it: drop that header of two or three bytes from the point',
  [Failure.KeyFileDstu4145]:
    'the file holds a DSTU 4145 key, which is not for ECDSA or ECDH: see binary-curves/dstu4145',
  [Failure.KeyFileTooManyCertificates]:
    'the file holds more than the limit of 64 different certificates: keep only the chain of one key',
  [Failure.KeyFileNoCertificate]: 'the file holds no certificate, and no request for one: are the arguments swapped?',
  [Failure.KeyFileSeveralCertificates]:
    'the file holds two or more certificates that are not one chain: pass them one at a time',
  [Failure.KeyFileTooManyIterations]:
    'the file asks for more than the limit of 10,000,000 iterations, which no real key needs',
  [Failure.KeyFileTooMuchMemory]: "the file's scrypt asks for more than the limit of 256 MB, which no real key needs",
  [Failure.KeyFileSaltTooLong]: 'the file has a salt longer than the limit of 256 bytes, which no real key needs',
} satisfies Record<Exclude<FailuresNamed<'KeyFile'>, Unsupported | Failure.KeyFileWrongCurve>, string>;

type Unsupported =
  | Failure.CurveCompositeOrder
  | Failure.PolynomialNotWritable
  | Failure.KeyFileSignatureAlgorithm
  | Failure.KeyFileUnknownEncryption;

const UNSUPPORTED: Readonly<Record<number, string | undefined>> = {
  [Failure.CurveCompositeOrder]:
    'the key is in an Oakley group, whose composite order would let a peer learn part of a secret key',
  [Failure.PolynomialNotWritable]: "a key file can state only a trinomial or a pentanomial as its curve's polynomial",
  [Failure.KeyFileSignatureAlgorithm]: "the certificate's signature is not ECDSA with SHA-1 or SHA-2",
  [Failure.KeyFileUnknownEncryption]:
    "the file's cipher, hash or key derivation is not supported: encrypt it anew, as with `openssl pkey -aes256`",
} satisfies Record<Unsupported, string>;

export function invalidKeyFile(message: string): BinaryCurvesError {
  return new BinaryCurvesError('INVALID_KEY_FILE', message);
}

export function fileError(failure: number): BinaryCurvesError {
  const [invalid, unsupported] = [INVALID_FILE[failure], UNSUPPORTED[failure]];
  if (invalid) return invalidKeyFile(invalid);
  if (unsupported) return new BinaryCurvesError('UNSUPPORTED', unsupported);
  if (failure !== Failure.WrongPassphrase) return definitionErrorOf(failure, 'the key file');
  return new BinaryCurvesError('WRONG_PASSPHRASE', 'the passphrase is wrong, or the encrypted data is damaged');
}

/** Whether an import failed because the file needs `decryptKey` first. */
export function isEncryptedFile(error: unknown): boolean {
  const messages = [INVALID_FILE[Failure.KeyFileEncrypted], INVALID_FILE[Failure.KeyFilePkcs12]];
  return error instanceof BinaryCurvesError && messages.includes(error.message);
}

/** An operation's output. Throws its failure. */
export function unwrapFile(outcome: Outcome): Bytes {
  if (typeof outcome === 'number') throw fileError(outcome);
  return outcome;
}
