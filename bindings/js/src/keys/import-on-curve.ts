// A bundle that uses only these gets no other curve's code.

import { refuseOptions } from '../boundary/options.js';
import type { Bytes, Curve } from '../curve/types.js';
import { Failure } from '../generated/failures.js';
import { fileError } from './failures.js';
import { importOnCurve } from './read.js';

/**
 * The public key of any file that `importKey` reads, validated and uncompressed.
 * @throws `INVALID_KEY_FILE` if the file is on another curve.
 */
export function importPublicKey(curve: Curve, file: string | Uint8Array): Bytes;
export function importPublicKey(curve: Curve, file: string | Uint8Array, options?: unknown): Bytes {
  refuseOptions(options);
  const { publicKey, secretKey } = importOnCurve(curve, file);
  secretKey?.fill(0);
  return publicKey;
}

/**
 * The secret key of a file, validated and at the order's width.
 * @throws `INVALID_KEY_FILE` if the file has none, is encrypted, or is on another curve.
 */
export function importSecretKey(curve: Curve, file: string | Uint8Array): Bytes;
export function importSecretKey(curve: Curve, file: string | Uint8Array, options?: unknown): Bytes {
  refuseOptions(options);
  const { secretKey } = importOnCurve(curve, file);
  if (secretKey) return secretKey;
  throw fileError(Failure.KeyFileNoSecretKey);
}
