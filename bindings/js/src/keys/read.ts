// Reading a key with no curve's code but that of the caller's. Core decides which curve a file may have.

import type { Flag } from '../boundary/options.js';
import { fromCodes } from '../boundary/text.js';
import { dataOf } from '../curve/curve-data.js';
import type { Bytes, Curve } from '../curve/types.js';
import { Failure } from '../generated/failures.js';
import { keys } from '../generated/modules/keys.js';
import { splitFields } from '../runtime/fields.js';
import { fileError, invalidKeyFile, unwrapFile } from './failures.js';
import { withFile } from './file.js';

export interface ImportedKey {
  curve: Curve;
  /** Uncompressed. */
  publicKey: Bytes;
  /** At the order's width. Absent if the file has only a public key. */
  secretKey?: Bytes;
}

/** Makes the curve that a file chose: by its name, or else from its parameters in core's own form and its generator. */
export type CurveFinder = (name: string, parameters: Uint8Array, generator: Uint8Array) => Curve;

export function importOnCurve(curve: Curve, file: unknown): ImportedKey {
  const { parameters } = dataOf(curve);
  return withFile(file, (bytes) => {
    const outcome = keys.callBriefly('read_key_file', [bytes, parameters], 0);
    if (outcome !== Failure.KeyFileWrongCurve) return checkKeys(unwrapFile(outcome), () => curve);

    const contents = readWithOwnCurve(bytes, 1);
    const found = fromCodes(splitFields(contents)[0]) || 'a custom curve with other parameters';
    contents.fill(0);
    throw invalidKeyFile(`the key is on ${found}, not on the expected curve ${curve.name}`, 'KEY_FILE_WRONG_CURVE');
  });
}

export function readWithOwnCurve(file: Uint8Array, allowCustom: Flag): Bytes {
  return unwrapFile(keys.callBriefly('read_key_file', [file, new Uint8Array(0)], allowCustom));
}

/** Checks the keys that `read_key_file` found by their curve's own arithmetic, and wipes its output. */
export function checkKeys(contents: Bytes, findCurve: CurveFinder): ImportedKey {
  try {
    const [name, parameters, generator, secretKey, ...encodings] = splitFields(contents);
    const curve = findCurve(fromCodes(name), parameters, generator);
    if (secretKey.length === 0) {
      const publicKey = curve.convertPublicKey(encodings[0], 'uncompressed');
      if (!areAll(curve, encodings.slice(1), publicKey)) throw fileError(Failure.KeyFileSeveralKeys);
      return { curve, publicKey };
    }
    const publicKey = curve.getPublicKey(secretKey);
    if (!areAll(curve, encodings, publicKey)) throw fileError(Failure.KeyFileKeyMismatch);
    return { curve, publicKey, secretKey: curve.scalar.reduce(secretKey) };
  } finally {
    contents.fill(0);
  }
}

function areAll(curve: Curve, encodings: Uint8Array[], publicKey: Uint8Array): boolean {
  const isSame = (point: Uint8Array): boolean => point.every((byte, index) => byte === publicKey[index]);
  return encodings.every(
    (bytes) => curve.isValidPublicKey(bytes) && isSame(curve.convertPublicKey(bytes, 'uncompressed')),
  );
}
