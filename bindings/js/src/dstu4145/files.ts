import { readFlag, readOptions } from '../boundary/options.js';
import { hashHere } from '../curve/call.js';
import { dataOf } from '../curve/curve-data.js';
import { readFacts } from '../curve/custom-curve.js';
import { dstuKernels, namedSchemes } from '../generated/dstu4145-catalog.js';
import { dstu4145 } from '../generated/modules/dstu4145.js';
import { Dstu4145Hash } from '../generated/options.js';
import { unwrapFile } from '../keys/failures.js';
import { type Files, isSignedBy } from '../keys/issuer.js';
import type { StatedKey } from '../keys/read.js';
import { splitFields } from '../runtime/fields.js';
import { type ImportedKey, importOnScheme } from './read.js';
import { createScheme } from './scheme.js';
import type { AnyScheme, CustomDstu4145 } from './types.js';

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
  const findScheme = (stated: StatedKey) =>
    namedSchemes.find(({ name }) => name === stated.name) ?? customScheme(stated);
  return importOnScheme(file, allowCustom, findScheme);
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
  return isSignedBy(
    files,
    'dstu4145',
    importKey,
    ({ scheme }, signed, hash) => hashHere(dataOf(scheme.curve), signed, { operation: 'dstu_digest', hash }),
    ({ scheme, publicKey }, signature, digest, hash) =>
      scheme.verify(signature, digest, publicKey, { hash: Dstu4145Hash[hash], prehashed: true }),
  );
}
