// Works out which key a piece of text is. It never guesses: it names what is wrong, or asks.
import type { Curve, Reason } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { reasonOf } from '../../shared/errors.js';
import { type Hex, SHORT_OF_DIGITS, toHex } from '../../shared/hex.js';
import { UNKNOWN_FORM } from '../find-bytes.js';
import { readFile } from './files.js';
import { type Hints, LAYOUTS, type Offer, sameCurve } from './key.js';
import { readNumber, secretLengths } from './numbers.js';
import { mayBeHalfAPoint, POINT_LAYOUTS, type Point, pointsIn } from './points.js';

export { getCurve } from 'binary-curves';
export { exportPublicKey, exportSecretKey } from 'binary-curves/keys';
export { hasSigned } from './files.js';

/** An uncompressed point on the largest curve, in an OCTET STRING. */
const LONGEST_RAW_KEY = 148;
/** On that curve, with the leading zero that OpenSSL and Java may add. */
const LONGEST_RAW_SECRET = 73;
const DER_LENGTH = '(?:[0-7].|80|81..|82....|83......)';
/** In hex: a SEQUENCE that opens with a version, a PKCS OID or another SEQUENCE. Under one secret key in a million does. */
const DER_START = new RegExp(`^30${DER_LENGTH}(?:02010[0-3]|06092a|30${DER_LENGTH}(?:02|06|30|a0))`);
const NOT_A_FILE: (Reason | undefined)[] = [
  'KEY_FILE_NO_KEY',
  'KEY_FILE_MALFORMED',
  'KEY_FILE_TRUNCATED',
  'KEY_FILE_JSON',
];

/** `found` is what `findBytes` makes of the text. */
export async function readKey(text: string, found: Hex | undefined, hints: Hints): Promise<Offer> {
  if (text.includes('BEGIN') && !found) return readFile(text, 'PEM', hints);
  if (!found) {
    // The library finds base64 of a file in more forms. Where it does not, its diagnosis is of what this never was.
    return readFile(text, 'text', hints).catch((error) => {
      throw NOT_A_FILE.includes(reasonOf(error)) ? new Error(UNKNOWN_FORM) : error;
    });
  }
  const { bytes, isPadded } = found;
  const start = toHex(bytes.subarray(0, 16));
  const isDer = DER_START.test(isPadded ? start.replace(/^0/, '') : start);
  if (isDer || bytes.length > LONGEST_RAW_KEY) {
    if (isPadded) throw new Error(SHORT_OF_DIGITS);
    return readFile(bytes, isDer ? 'DER' : 'a file', hints);
  }
  return hints.curve ? readOnCurve(found, hints.curve, hints) : detectCurve(found, hints);
}

function detectCurve(hex: Hex, hints: Hints): Offer {
  const points = pointsIn(hex);
  if (points.length === 1) return checkMenus(points[0], hints);
  if (points.length > 1) {
    throw new Error(
      `This is a valid point on ${points.map(({ curve }) => curve.name).join(' and ')}: choose the curve.`,
    );
  }
  const cause = hex.isPadded ? SHORT_OF_DIGITS : 'This is no valid public key on any curve.';
  if (hex.bytes.length > LONGEST_RAW_SECRET) throw new Error(`${cause} Choose the curve you expect, to see why not.`);
  throw new Error(`${cause} Choose its curve, which a secret key needs: a number does not name one.`);
}

function readOnCurve(hex: Hex, curve: Curve, hints: Hints): Offer {
  const [point] = pointsIn(hex, [curve]);
  if (point) return checkMenus(point, hints);
  // Many a number is a compressed point somewhere by chance, but none is an uncompressed one.
  const elsewhere = pointsIn(hex);
  const certain = elsewhere.find(({ isCompressed }) => !isCompressed);
  if (certain) return checkMenus(certain, hints);

  const mayBeSecret = !hints.layout?.endsWith('public');
  const offer = mayBeSecret ? readNumber(hex, curve, hints) : undefined;
  if (offer) return offer;
  if (elsewhere.length === 1) return checkMenus(elsewhere[0], hints);
  return refuse(hex, curve, hints);
}

function checkMenus(point: Point, { curve, layout }: Hints): Offer {
  const what = `This is a public key on ${point.curve.name} (${point.source})`;
  if (curve && !sameCurve(curve, point.curve)) throw new Error(`${what}, but the menu says ${curve.name}.`);
  if (layout && layout !== point.layout) throw new Error(`${what}, but the menu says “${LAYOUTS[layout]}”.`);
  return { key: point };
}

/** Throws the reason why the bytes are no key on the curve. */
function refuse(hex: Hex, curve: Curve, { layout }: Hints): never {
  const { bytes, words, isWordArray, isPadded } = hex;
  if (isPadded) throw new Error(SHORT_OF_DIGITS);
  // The library says what is wrong with a point, or that tiny-ECDH-c lacks the curve.
  if (layout?.startsWith('tiny')) tinyEcdh(curve);
  const layouts = POINT_LAYOUTS.filter(({ id }) => !layout || id === layout);
  const isHalf = mayBeHalfAPoint(curve, hex);
  const fitting = layouts.find(({ lengths }) => lengths(curve).includes(bytes.length));
  const isCutToCompressed = isHalf && bytes.length === curve.lengths.compressedPublicKey;
  if (!isCutToCompressed) fitting?.toSec1(curve, (isWordArray && words) || bytes);

  const pointLengths = [...new Set(POINT_LAYOUTS.flatMap(({ lengths }) => lengths(curve)))].sort((a, b) => a - b);
  const choices = `${pointLengths.slice(0, -1).join(', ')} or ${pointLengths.at(-1)}`;
  const lengths = `${secretLengths(curve)}, and a public key ${choices}. This has ${bytes.length}`;
  if (isHalf) throw new Error(`This looks like part of a public key, with the rest cut off. ${lengths}.`);
  const isSecretLength = bytes.length >= curve.lengths.secretKey && bytes.length <= curve.lengths.sharedSecret;
  if (isSecretLength && !layout?.endsWith('public')) {
    const advice = 'is it little-endian, half of a public key, or for another curve?';
    throw new Error(`This number is 0, or too large for a secret key on ${curve.name}: ${advice}`);
  }
  const menu = layout ? `, or not a “${LAYOUTS[layout]}”` : '';
  throw new Error(`${lengths}: it may be cut short, or for another curve${menu}.`);
}
