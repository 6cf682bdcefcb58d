import { invalidArgument, isBytes, plainView, readFlag, readOptions, typeOf } from '../arguments.js';
import { dataOf } from '../curve-data.js';
import { curveFromParameters } from '../custom-curve.js';
import { namesOtherCurve, refuseForeign } from '../foreign-options.js';
import { any_field } from '../generated/modules/any_field.js';
import { keys } from '../generated/modules/keys.js';
import { curveNames, getCurve } from '../get-curve.js';
import { encodeUtf8 } from '../text.js';
import type { Bytes, Curve } from '../types.js';
import { splitFields } from '../wasm/fields.js';
import type { Outcome } from '../wasm/instance.js';
import { invalidKeyFile, isEncrypted, SEVERAL_KEYS, TOO_LARGE, unwrapFile } from './failures.js';

const MAX_FILE_BYTES = 2 ** 20;

export interface ImportOptions {
  /** The curve that the key must be on. It is also the one returned. */
  curve?: Curve;
  /** Accept explicit parameters of no named curve, if they pass the checks of `defineCurve`. */
  allowCustomCurve?: boolean;
}

export interface ImportedKey {
  curve: Curve;
  /** Uncompressed. */
  publicKey: Bytes;
  /** At the order's width. Absent if the file has only a public key. */
  secretKey?: Bytes;
}

/** A curve as a file states it: its parameters in core's own form, and the named curve that has them. */
interface StatedCurve {
  parameters: Uint8Array;
  named: Curve | undefined;
}

/**
 * Reads and validates a SEC 1, PKCS#8 or SPKI key, or the key of an X.509 certificate, from PEM, DER or base64.
 * A bundle that uses this holds the code of every curve.
 */
export function importKey(file: string | Uint8Array, options?: ImportOptions): ImportedKey {
  const given = readOptions(options);
  const { curve: expected, allowCustomCurve } = given;
  const isCustomAllowed = readFlag(allowCustomCurve, 'allowCustomCurve') === 1;
  if (expected !== undefined) dataOf(expected);

  const outcome = readFile(file);
  if (isEncrypted(outcome)) refuseForeign(given, 'passphrase', 'import the result of decryptKey(file, passphrase)');
  const contents = unwrapFile(outcome);
  try {
    const [secretKey, [publicKeyCount], ...rest] = splitFields(contents);
    const curve = chooseCurve(readCurve(rest.slice(publicKeyCount)), expected, isCustomAllowed);
    if (namesOtherCurve(given as object, dataOf(curve))) {
      refuseForeign(given, 'namedCurve', `the key is on ${curve.name}. To expect a curve, use curve: getCurve(name)`);
    }
    const publicKeys = rest.slice(0, publicKeyCount);
    return secretKey.length > 0 ? checkKeyPair(curve, secretKey, publicKeys) : checkPublicKeys(curve, publicKeys);
  } finally {
    contents.fill(0);
  }
}

function readFile(value: unknown): Outcome {
  if (typeof value !== 'string' && !isBytes(value)) {
    const advice = typeOf(value) === 'ArrayBuffer' ? ': wrap it in new Uint8Array()' : '';
    throw invalidArgument(`file must be a string or a Uint8Array, got ${typeOf(value)}${advice}`);
  }
  const file = typeof value === 'string' ? value : plainView(value);
  if (file.length === 0) throw invalidKeyFile('the file is empty, so it holds no key');
  if (file.length > MAX_FILE_BYTES) throw invalidKeyFile(TOO_LARGE);
  if (typeof file !== 'string') return keys.callBriefly('read_key_file', [file]);

  if (/^0(\uFFFD|[\s\S]\cB|[\s\S]0[\s\S]\cF)/.test(file)) {
    throw invalidKeyFile('the file is DER that was read as text, which damages it: pass it as a Uint8Array');
  }
  const bytes = encodeUtf8(file);
  try {
    return readFile(bytes);
  } finally {
    bytes.fill(0);
  }
}

/** A file may state its curve several times, each in two fields. */
function readCurve(fields: Uint8Array[]): StatedCurve | undefined {
  if (fields.length === 0) return undefined;
  const [first, generator, ...rest] = fields;
  const stated = generator.length === 0 ? readNamed(first) : readExplicit(first, generator);
  const other = readCurve(rest);
  if (other && !areEqual(other.parameters, stated.parameters)) throw invalidKeyFile(SEVERAL_KEYS);
  return stated;
}

function readNamed(name: Uint8Array): StatedCurve {
  const named = getCurve(String.fromCharCode(...name));
  return { parameters: dataOf(named).parameters, named };
}

/** `curveNames` has the sect names before their WTLS twins. */
function readExplicit(incomplete: Uint8Array, generator: Uint8Array): StatedCurve {
  const parameters = unwrapFile(any_field.callBriefly('complete_curve', [incomplete, generator]));
  const named = curveNames.map(getCurve).find((curve) => areEqual(dataOf(curve).parameters, parameters));
  return { parameters, named };
}

function chooseCurve(stated: StatedCurve | undefined, expected: Curve | undefined, isCustomAllowed: boolean): Curve {
  if (expected) {
    if (!stated || areEqual(stated.parameters, dataOf(expected).parameters)) return expected;
    const found = stated.named?.name ?? 'a custom curve with other parameters';
    throw invalidKeyFile(`the key is on ${found}, not on the expected curve ${expected.name}`);
  }
  if (!stated) throw invalidKeyFile('the file does not say which curve its key is on: pass the curve option');
  if (stated.named) return stated.named;
  if (isCustomAllowed) return curveFromParameters(stated.parameters);
  throw invalidKeyFile(
    "the key's explicit parameters are those of no named curve: pass the curve you expect, " +
      'or allowCustomCurve if you trust the file to choose one',
  );
}

function checkKeyPair(curve: Curve, secretKey: Uint8Array, publicKeys: Uint8Array[]): ImportedKey {
  const publicKey = curve.getPublicKey(secretKey);
  if (!areAll(curve, publicKeys, publicKey)) {
    throw invalidKeyFile(
      "the file's public key does not belong to its secret key: the file is damaged, or holds two different keys",
    );
  }
  return { curve, publicKey, secretKey: curve.scalar.reduce(secretKey) };
}

function checkPublicKeys(curve: Curve, [first, ...others]: Uint8Array[]): ImportedKey {
  const publicKey = curve.convertPublicKey(first, 'uncompressed');
  if (!areAll(curve, others, publicKey)) throw invalidKeyFile(SEVERAL_KEYS);
  return { curve, publicKey };
}

function areAll(curve: Curve, encodings: Uint8Array[], publicKey: Uint8Array): boolean {
  return encodings.every(
    (bytes) => curve.isValidPublicKey(bytes) && areEqual(curve.convertPublicKey(bytes, 'uncompressed'), publicKey),
  );
}

/** For public data. */
function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
