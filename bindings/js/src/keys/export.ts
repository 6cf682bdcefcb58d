import { readChoice } from '../boundary/arguments.js';
import { readOptionsOn, refuseForeign } from '../boundary/foreign-options.js';
import { encodeLatin1 } from '../boundary/text.js';
import { dataOf } from '../curve/curve-data.js';
import type { Bytes, Curve } from '../curve/types.js';
import { keys } from '../generated/modules/keys.js';
import { unwrapFile } from './failures.js';
import { asFormat, type Exported, type Format, readFormat, TYPES } from './file.js';

/** It comes after the types of secret key. */
const SPKI = 2;

/** A secret key and its public key as OpenSSL writes them. The defaults are `'pkcs8'` and `'pem'`. */
export function exportSecretKey<F extends Format = 'pem'>(
  curve: Curve,
  secretKey: Uint8Array,
  options?: { type?: 'pkcs8' | 'sec1'; format?: F },
): Exported<F> {
  const given = readFileOptions(curve, options);
  for (const name of ['cipher', 'passphrase']) {
    refuseForeign(given, name, 'this writes the key in the clear, so pass the result to encryptKey(file, passphrase)');
  }
  const { type = 'pkcs8', format } = given;
  const structure = readChoice(type, 'type', TYPES);
  const publicKey = curve.getPublicKey(secretKey);
  const padded = curve.scalar.reduce(secretKey);
  try {
    return write(curve, structure, format, [publicKey, padded]);
  } finally {
    padded.fill(0);
  }
}

/** A public key as OpenSSL writes it: SPKI, with the point uncompressed. The default is `'pem'`. */
export function exportPublicKey<F extends Format = 'pem'>(
  curve: Curve,
  publicKey: Uint8Array,
  options?: { format?: F },
): Exported<F> {
  const given = readFileOptions(curve, options);
  refuseForeign(given, 'type', "a public key is written as 'spki', and exportSecretKey writes the other types", 'spki');
  return write(curve, SPKI, given.format, [curve.convertPublicKey(publicKey, 'uncompressed')]);
}

function readFileOptions<Options extends object>(curve: Curve, options: Options | undefined): Partial<Options> {
  const given = readOptionsOn(dataOf(curve), options);
  const rule = 'a curve is written by its OID if it has one, and explicitly if it comes from defineCurve';
  refuseForeign(given, 'paramEncoding', rule, curve.oid ? 'named' : 'explicit');
  return given;
}

function write<F extends Format>(curve: Curve, structure: number, format: F | undefined, parts: Bytes[]): Exported<F> {
  const isPem = readFormat(format);
  const fields = [dataOf(curve).parameters, encodeLatin1(curve.oid ?? ''), ...parts];
  return asFormat(unwrapFile(keys.callBriefly('write_key_file', fields, structure, isPem)), isPem);
}
