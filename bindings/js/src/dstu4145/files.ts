import { wrongType } from '../boundary/arguments.js';
import { EMPTY } from '../boundary/hashing.js';
import { type Flag, readFlag, readOptions } from '../boundary/options.js';
import { dataOf } from '../curve/curve-data.js';
import { readFacts } from '../curve/custom-curve.js';
import type { Bytes } from '../curve/types.js';
import { dstuKernels, namedSchemes } from '../generated/dstu4145-catalog.js';
import { dstu4145 } from '../generated/modules/dstu4145.js';
import { keys } from '../generated/modules/keys.js';
import { Dstu4145Hash } from '../generated/options.js';
import { unwrapFile } from '../keys/failures.js';
import { asFormat, type Exported, type Format, readFormat } from '../keys/file.js';
import { type Files, isSignedBy } from '../keys/issuer.js';
import { confirm, type StatedKey, withStatedKey } from '../keys/read.js';
import { splitFields } from '../runtime/fields.js';
import { createScheme } from './scheme.js';
import type { CustomDstu4145, Dstu4145 } from './types.js';

type AnyScheme = Dstu4145 | CustomDstu4145;

export interface ImportedKey<Scheme = Dstu4145> {
  scheme: Scheme;
  /** Uncompressed. */
  publicKey: Bytes;
  /** Big-endian, at the order's width. Absent if the file has only a public key. */
  secretKey?: Bytes;
}

export interface ImportOptions {
  /** Accept explicit parameters of no named curve, if they pass the checks of `defineCurve`. */
  allowCustomCurve?: boolean;
}

/**
 * Reads and validates the DSTU 4145 key of a certificate, an SPKI or a PKCS#8 file, or that of a document's signer.
 * @example importKey(decryptKey(key6Dat, passphrase)); // with decryptKey of binary-curves/keys
 */
export function importKey(file: string | Uint8Array): ImportedKey;
export function importKey(file: string | Uint8Array, options?: ImportOptions): ImportedKey<AnyScheme>;
export function importKey(file: string | Uint8Array, options?: ImportOptions): ImportedKey<AnyScheme> {
  const allowCustom = readFlag(readOptions(options, 'allowCustomCurve').allowCustomCurve, 'allowCustomCurve');
  return withStatedKey(file, 'dstu4145', allowCustom, (stated) => {
    const scheme = namedSchemes.find(({ name }) => name === stated.name) ?? customScheme(stated);
    // jkurwa writes keys above n, which stand for d mod n.
    const reduced = stated.secretKey && scheme.curve.scalar.reduce(stated.secretKey);
    try {
      const publicKey = reduced ? scheme.getPublicKey(reduced) : scheme.decompressPublicKey(stated.publicKeys[0]);
      return { scheme, ...confirm(scheme.curve, stated, publicKey) };
    } finally {
      reduced?.fill(0);
    }
  });
}

function customScheme(stated: StatedKey): CustomDstu4145 {
  const parameters = unwrapFile(dstu4145.call('dstu_complete_curve', [stated.parameters, stated.generator]));
  const [kernel, ...numbers] = splitFields(unwrapFile(dstu4145.call('check_curve', [parameters])));
  return createScheme(undefined, readFacts('custom', parameters, numbers), dstuKernels[String.fromCharCode(...kernel)]);
}

/**
 * Whether `issuer`'s key signed a certificate or a request for one. Nothing else is checked: no trust, dates, names or
 * revocation. `issuer` is any file that `importKey` reads, or a bundle of certificates in which it is found by name.
 * @throws `INVALID_KEY_FILE` for a signed document, and for a chain whose leaf is not its first key.
 */
export function verifyCertificateSignature(...files: Files): boolean {
  return isSignedBy(files, 'dstu4145', importKey, ({ scheme, publicKey }, signature, signed, hash) =>
    scheme.verify(signature, signed, publicKey, { hash: Dstu4145Hash[hash] }),
  );
}

/**
 * A secret key as PKCS#8, which Bouncy Castle reads. With `bare`, it holds the little-endian number that UAPKI and
 * other Ukrainian programs read instead. The default `format` is `'pem'`.
 */
export function exportSecretKey<F extends Format = 'pem'>(
  scheme: AnyScheme,
  secretKey: Uint8Array,
  options?: { format?: F; bare?: boolean },
): Exported<F> {
  const { format, bare } = readOptions(options, 'format', 'bare');
  checked(scheme).getPublicKey(secretKey);
  const padded = scheme.curve.scalar.reduce(secretKey);
  try {
    return write(scheme, EMPTY, padded, readFlag(bare, 'bare'), format);
  } finally {
    padded.fill(0);
  }
}

/** A public key as SPKI. The default `format` is `'pem'`. */
export function exportPublicKey<F extends Format = 'pem'>(
  scheme: AnyScheme,
  publicKey: Uint8Array,
  options?: { format?: F },
): Exported<F> {
  return write(scheme, checked(scheme).compressPublicKey(publicKey), EMPTY, 0, readOptions(options, 'format').format);
}

function checked(scheme: AnyScheme): AnyScheme {
  if (typeof scheme?.compressPublicKey === 'function') return scheme;
  throw wrongType('scheme', 'one of binary-curves/dstu4145, such as dstu257', scheme);
}

function write<F extends Format>(scheme: AnyScheme, point: Bytes, secret: Bytes, bare: Flag, format?: F): Exported<F> {
  const [fields, chosen] = [[dataOf(scheme.curve).parameters, point, secret] as const, readFormat(format)];
  return asFormat(unwrapFile(keys.callBriefly('dstu_write_key_file', fields, bare, chosen)), chosen);
}
