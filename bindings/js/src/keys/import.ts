import { readFlag, readOptions } from '../boundary/options.js';
import { curveFromParameters } from '../curve/custom-curve.js';
import { getCurve } from '../curve/get-curve.js';
import type { Curve } from '../curve/types.js';
import { any_field } from '../generated/modules/any_field.js';
import { unwrapFile } from './failures.js';
import { withFile } from './file.js';
import { type CurveFinder, checkKeys, type ImportedKey, importOnCurve, readWithOwnCurve } from './read.js';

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
 */
export function importKey(file: string | Uint8Array, options?: ImportOptions): ImportedKey {
  const { curve, allowCustomCurve } = readOptions(options, 'curve', 'allowCustomCurve');
  const allowCustom = readFlag(allowCustomCurve, 'allowCustomCurve');
  if (curve !== undefined) return importOnCurve(curve, file);
  return withFile(file, (bytes) => checkKeys(readWithOwnCurve(bytes, allowCustom), findCurve));
}

const findCurve: CurveFinder = (name, parameters, generator) =>
  name
    ? getCurve(name)
    : curveFromParameters(unwrapFile(any_field.callBriefly('complete_curve', [parameters, generator])));
