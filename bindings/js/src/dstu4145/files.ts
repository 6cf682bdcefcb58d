import { type Flag, readFlag, readOptions } from '../boundary/options.js';
import { readFacts } from '../curve/custom-curve.js';
import type { Bytes } from '../curve/types.js';
import { dstuKernels, namedSchemes } from '../generated/dstu4145-catalog.js';
import { dstu4145 } from '../generated/modules/dstu4145.js';
import { unwrapFile } from '../keys/failures.js';
import { withFile } from '../keys/file.js';
import { splitFields } from '../runtime/fields.js';
import { createScheme } from './scheme.js';
import type { CustomDstu4145, Dstu4145 } from './types.js';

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

/** Lends out the fields that `dstu_read_key_file` writes, and then wipes them. */
function withKeyOf<T>(file: unknown, allowCustom: Flag, work: (fields: Uint8Array[]) => T): T {
  const output = unwrapFile(withFile(file, (bytes) => dstu4145.call('dstu_read_key_file', [bytes], allowCustom)));
  try {
    return work(splitFields(output));
  } finally {
    output.fill(0);
  }
}

/** Reads and validates the DSTU 4145 key of a certificate, an SPKI or a PKCS#8 file, from PEM, DER or base64. */
export function importKey(file: string | Uint8Array): ImportedKey;
export function importKey(file: string | Uint8Array, options?: ImportOptions): ImportedKey<Dstu4145 | CustomDstu4145>;
export function importKey(file: string | Uint8Array, options?: ImportOptions): ImportedKey<Dstu4145 | CustomDstu4145> {
  const allowCustom = readFlag(readOptions(options, 'allowCustomCurve').allowCustomCurve, 'allowCustomCurve');
  return withKeyOf(file, allowCustom, ([parameters, publicKey, name, secretKey]) => ({
    scheme: namedSchemes.find((named) => named.name === String.fromCharCode(...name)) ?? customScheme(parameters),
    publicKey: publicKey.slice(),
    ...(secretKey && { secretKey: secretKey.slice() }),
  }));
}

function customScheme(parameters: Uint8Array): CustomDstu4145 {
  const [kernel, ...numbers] = splitFields(unwrapFile(dstu4145.call('check_curve', [parameters])));
  return createScheme(undefined, readFacts('custom', parameters, numbers), dstuKernels[String.fromCharCode(...kernel)]);
}

/**
 * Whether `issuer`'s key signed a certificate or a request for one. Nothing else is checked: no trust, dates, names or
 * revocation. `issuer` is any file that `importKey` reads; without it, the certificate's own key is used.
 */
export function verifyCertificateSignature(certificate: string | Uint8Array, issuer?: string | Uint8Array): boolean {
  return withFile(certificate, (bytes) =>
    // Whoever passes the issuer has chosen its curve, and a certificate's own key vouches for nothing on any curve.
    withKeyOf(issuer === undefined ? bytes : issuer, 1, ([parameters, publicKey]) => {
      return unwrapFile(dstu4145.call('dstu_verify_certificate', [parameters, publicKey, bytes]))[0] === 1;
    }),
  );
}
