import { wrongType } from '../boundary/arguments.js';
import { EMPTY } from '../boundary/hashing.js';
import { type Flag, readFlag, readOptions } from '../boundary/options.js';
import { dataOf } from '../curve/curve-data.js';
import type { Bytes } from '../curve/types.js';
import { keys } from '../generated/modules/keys.js';
import { unwrapFile } from '../keys/failures.js';
import { asFormat, type Exported, type Format, readFormat } from '../keys/file.js';
import type { AnyScheme } from './types.js';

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
