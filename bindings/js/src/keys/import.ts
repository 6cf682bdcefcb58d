import { readFlag, readOptions } from '../boundary/options.js';
import { curveFromParameters } from '../curve/custom-curve.js';
import { getCurve } from '../curve/get-curve.js';
import type { Curve } from '../curve/types.js';
import { any_field } from '../generated/modules/any_field.js';
import { unwrapFile } from './failures.js';
import { type ImportedKey, importOnCurve, type StatedKey, validate, withStatedKey } from './read.js';

export type { ImportedKey };

export interface ImportOptions {
  /** The curve that the key must be on. It is also the one returned. */
  curve?: Curve;
  /** Accept explicit parameters of no named curve, if they pass the checks of `defineCurve`. */
  allowCustomCurve?: boolean;
}

/**
 * Reads and validates a SEC 1, PKCS#8 or SPKI key, or the key of an X.509 certificate, from PEM, DER or base64.
 * A bundle that uses this holds the code of every curve: `importPublicKey` and `importSecretKey` bring none.
 * @throws `INVALID_KEY_FILE` if the file is damaged or encrypted, or has no one key: `readEntries` lists them all.
 */
export function importKey(file: string | Uint8Array, options?: ImportOptions): ImportedKey {
  const { curve, allowCustomCurve } = readOptions(options, 'curve', 'allowCustomCurve');
  const allowCustom = readFlag(allowCustomCurve, 'allowCustomCurve');
  if (curve !== undefined) return importOnCurve(curve, file);
  return withStatedKey(file, 'ecdsa', allowCustom, (stated) => validate(curveOf(stated), stated));
}

export function curveOf({ name, parameters, generator }: StatedKey): Curve {
  if (name) return getCurve(name);
  if (generator.length === 0) return curveFromParameters(parameters);
  return curveFromParameters(unwrapFile(any_field.callBriefly('complete_curve', [parameters, generator])));
}
