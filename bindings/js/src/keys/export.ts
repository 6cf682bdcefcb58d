import { EMPTY } from '../boundary/hashing.js';
import { ABSENT, readChoice, readOptions } from '../boundary/options.js';
import { encodeLatin1 } from '../boundary/text.js';
import { dataOf } from '../curve/curve-data.js';
import type { Bytes, Curve } from '../curve/types.js';
import { Failure } from '../generated/failures.js';
import { keys } from '../generated/modules/keys.js';
import { SecretKeyType } from '../generated/options.js';
import { fileError, unwrapFile } from './failures.js';
import { asFormat, type Exported, type Format, readFormat } from './file.js';
import type { ImportedKey } from './read.js';

/**
 * A secret key and its public key as OpenSSL writes them. The defaults are `'pkcs8'` and `'pem'`.
 * @throws `INVALID_ARGUMENT` on a DSTU 4145 curve, whose keys binary-curves/dstu4145 exports.
 */
export function exportSecretKey<F extends Format = 'pem'>(
  curve: Curve,
  secretKey: Uint8Array,
  options?: { type?: 'pkcs8' | 'sec1'; format?: F },
): Exported<F> {
  dataOf(curve);
  const { type = 'pkcs8', format } = readOptions(options, 'type', 'format');
  readChoice(type, 'type', SecretKeyType);
  const publicKey = curve.getPublicKey(secretKey);
  const padded = curve.scalar.reduce(secretKey);
  try {
    return writeKey({ curve, publicKey, secretKey: padded }, type, format);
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
  return writeKey({ curve, publicKey: curve.convertPublicKey(publicKey, 'uncompressed') }, 'spki', format);
}

/** The keys are valid, and the public key is written as it is given. `curveDer` stands in for the usual statement. */
export function writeKey<F extends Format>(
  { curve, publicKey, secretKey = EMPTY, curveDer = EMPTY }: ImportedKey & { curveDer?: Bytes },
  type: SecretKeyType | 'spki',
  format: F | undefined,
): Exported<F> {
  const [structure, chosen] = [
    type === 'spki' ? ABSENT : readChoice(type, 'type', SecretKeyType),
    readFormat(format),
  ] as const;
  if (dataOf(curve).isDstu4145) throw fileError(Failure.DstuCurveInEcdsaFile);
  const fields = [dataOf(curve).parameters, encodeLatin1(curve.oid ?? ''), curveDer, publicKey, secretKey] as const;
  return asFormat(unwrapFile(keys.callBriefly('write_key_file', fields, structure, chosen)), chosen);
}
