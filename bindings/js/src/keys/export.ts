import { EMPTY } from '../boundary/hashing.js';
import { ABSENT, type Chosen, type Option, readChoice, readOptions } from '../boundary/options.js';
import { encodeLatin1 } from '../boundary/text.js';
import { dataOf } from '../curve/curve-data.js';
import type { Bytes, Curve } from '../curve/types.js';
import { keys } from '../generated/modules/keys.js';
import { SecretKeyType } from '../generated/options.js';
import { unwrapFile } from './failures.js';
import { asFormat, type Exported, type Format, readFormat } from './file.js';

/** A secret key and its public key as OpenSSL writes them. The defaults are `'pkcs8'` and `'pem'`. */
export function exportSecretKey<F extends Format = 'pem'>(
  curve: Curve,
  secretKey: Uint8Array,
  options?: { type?: 'pkcs8' | 'sec1'; format?: F },
): Exported<F> {
  dataOf(curve);
  const { type = 'pkcs8', format } = readOptions(options, 'type', 'format');
  const structure = readChoice(type, 'type', SecretKeyType);
  const publicKey = curve.getPublicKey(secretKey);
  const padded = curve.scalar.reduce(secretKey);
  try {
    return write(curve, structure, format, publicKey, padded);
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
  dataOf(curve);
  const { format } = readOptions(options, 'format');
  return write(curve, ABSENT, format, curve.convertPublicKey(publicKey, 'uncompressed'), EMPTY);
}

function write<F extends Format>(
  curve: Curve,
  structure: Option<Chosen<SecretKeyType>>,
  format: F | undefined,
  publicKey: Bytes,
  secretKey: Bytes,
): Exported<F> {
  const chosen = readFormat(format);
  const fields = [dataOf(curve).parameters, encodeLatin1(curve.oid ?? ''), publicKey, secretKey] as const;
  return asFormat(unwrapFile(keys.callBriefly('write_key_file', fields, structure, chosen)), chosen);
}
