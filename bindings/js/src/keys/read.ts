// Reading a key with no curve's code but that of the caller's. Core decides which key and which curve a file has.
import { BinaryCurvesError } from '../boundary/errors.js';
import { EMPTY } from '../boundary/hashing.js';
import { type Flag, readChoice } from '../boundary/options.js';
import { fromCodes } from '../boundary/text.js';
import { dataOf } from '../curve/curve-data.js';
import type { Bytes, Curve } from '../curve/types.js';
import { keys } from '../generated/modules/keys.js';
import { FileRules } from '../generated/options.js';
import { splitFields } from '../runtime/fields.js';
import { invalidKeyFile, unwrapFile } from './failures.js';
import { withFile } from './file.js';

export interface ImportedKey {
  curve: Curve;
  /** Uncompressed. */
  publicKey: Bytes;
  /** At the order's width. Absent if the file has only a public key. */
  secretKey?: Bytes;
}

/** What `read_key_file` writes. No arithmetic has checked it. */
export interface StatedKey {
  name: string;
  parameters: Uint8Array;
  generator: Uint8Array;
  curveDer: Uint8Array;
  secretKey: Uint8Array | undefined;
  publicKeys: Uint8Array[];
}

/** Lends out a file's key, and then wipes it. `curve` is the one expected, or else whether a custom one is allowed. */
export function withStatedKey<T>(file: unknown, rules: FileRules, curve: Curve | Flag, work: (key: StatedKey) => T): T {
  const [expected, allowCustom] =
    curve === 0 || curve === 1 ? [EMPTY, curve] : ([dataOf(curve).parameters, 0] as const);
  const chosen = readChoice(rules, 'rules', FileRules);
  const output = withFile(file, (bytes) =>
    unwrapFile(keys.callBriefly('read_key_file', [bytes, expected], chosen, allowCustom)),
  );
  try {
    const [name, parameters, generator, curveDer, secret, ...publicKeys] = splitFields(output);
    const secretKey = secret.length > 0 ? secret : undefined;
    return work({ name: fromCodes(name), parameters, generator, curveDer, secretKey, publicKeys });
  } finally {
    output.fill(0);
  }
}

/** The file's keys, once core has confirmed that they are all `publicKey`'s. */
export function confirm(curve: Curve, stated: StatedKey, publicKey: Bytes): Omit<ImportedKey, 'curve'> {
  const { secretKey, publicKeys } = stated;
  unwrapFile(keys.callBriefly('confirm_key', [dataOf(curve).parameters, publicKey, ...publicKeys], secretKey ? 1 : 0));
  return secretKey ? { publicKey, secretKey: curve.scalar.reduce(secretKey) } : { publicKey };
}

export function validate(curve: Curve, stated: StatedKey): ImportedKey {
  const { secretKey, publicKeys } = stated;
  const publicKey = secretKey ? curve.getPublicKey(secretKey) : curve.convertPublicKey(publicKeys[0], 'uncompressed');
  return { curve, ...confirm(curve, stated, publicKey) };
}

export function importOnCurve(curve: Curve, file: unknown): ImportedKey {
  dataOf(curve);
  try {
    return withStatedKey(file, 'ecdsa', curve, (stated) => validate(curve, stated));
  } catch (error) {
    if (!(error instanceof BinaryCurvesError) || error.reason !== 'KEY_FILE_WRONG_CURVE') throw error;
    const found = withStatedKey(file, 'ecdsa', 1, ({ name }) => name || 'a custom curve with other parameters');
    throw invalidKeyFile(`the key is on ${found}, not on the expected curve ${curve.name}`, error.reason);
  }
}
