// Bytes as a secret key. Nearly any number is one, so validation proves nothing. The rule: they give a key only if they
// have exactly a length of this curve's, every group is whole, and they read in one way. Any doubt goes to the visitor.
import type { Curve } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { attempt } from '../../shared/errors.js';
import { type Hex, SHORT_OF_DIGITS, toHex } from '../../shared/hex.js';
import type { Hints, Key, Offer } from './key.js';
import { mayBeHalfAPoint } from './points.js';
import { masked, tinyWidth } from './tiny.js';

type Reading = Key & { isExact: boolean; isUnmasked?: boolean };

const HALF_A_POINT = 'The bytes could also be half of a public key.';
/** As in the library: with more missing, a key could be guessed. */
const MOST_BYTES_MISSING = 8;

/** Undefined if the bytes are no secret key at all. */
export function readNumber(hex: Hex, curve: Curve, { layout, isTheirs }: Hints): Offer | undefined {
  const { bytes, words, isWordArray, isPadded } = hex;
  const readings = layout === 'tiny-secret' ? [] : asBigEndian(curve, bytes);
  if (layout !== 'secret') {
    if (!isWordArray) readings.push(...asTiny(curve, bytes, 'bytes'));
    if (words) readings.push(...asTiny(curve, words, '32-bit words'));
  }
  if (readings.length === 0) return undefined;

  const bigEndian = readings.find(({ isTiny }) => !isTiny);
  const mayBeHalf = mayBeHalfAPoint(curve, hex);
  const doubts = [
    isTheirs && !layout && 'This is no public key, which is what the other side would send.',
    isPadded && SHORT_OF_DIGITS,
    !readings.some(({ isExact }) => isExact) &&
      `${secretLengths(curve)}, and this has ${bytes.length}: it may be cut short, or for another curve.`,
    // A key that was padded with zeros and then cut may have the right length, but it is always below n/256.
    bigEndian?.isExact &&
      BigInt(`0x${toHex(bytes)}00`) < curve.order &&
      'The number starts with more zeros than most keys do: it may be a padded key that was cut short.',
    readings.length > 1 && 'These bytes can be read in more than one way.',
    isWordArray && bigEndian && 'An array of 32-bit words may start at either end of a number.',
    readings.some(({ isUnmasked }) => isUnmasked) &&
      'As a tiny-ECDH-c secret, they have high bits that ecdh_generate_keys clears.',
  ].filter(Boolean);
  // True secret keys raise this doubt too, so the menu's word that this is one outweighs it.
  if (mayBeHalf && (!layout || doubts.length > 0)) doubts.push(HALF_A_POINT);
  if (doubts.length === 0) return { key: { ...readings[0], warning: mayBeHalf ? HALF_A_POINT : undefined } };
  const choices = readings.map((key) => ({ key, label: key.source }));
  return { doubt: doubts.join(' '), prompt: 'If it is a secret key, and whole, read it as', choices };
}

export function secretLengths(curve: Curve): string {
  const [{ secretKey }, width] = [curve.lengths, tinyWidth(curve)];
  const tiny = width && width !== secretKey ? ` (${width} in tiny-ECDH-c)` : '';
  return `A secret key on ${curve.name} has ${secretKey} bytes${tiny}`;
}

function asBigEndian(curve: Curve, bytes: Uint8Array): Reading[] {
  const extra = bytes.length - curve.lengths.secretKey;
  const source = `a big-endian number${['', ', without its leading zeros', ', with zeros before it'].at(Math.sign(extra))}`;
  return attempt(() => [{ ...keyPair(curve, bytes), source, isExact: extra === 0 }]) ?? [];
}

function asTiny(curve: Curve, given: Uint8Array, units: string): Reading[] {
  const bytes = new Uint8Array(tinyWidth(curve));
  if (given.length > bytes.length || given.length < curve.lengths.secretKey - MOST_BYTES_MISSING) return [];
  bytes.set(given);
  const isExact = given.length === bytes.length;
  const cleared = masked(curve, bytes);
  const reading = (secret: Uint8Array, how: string): Reading[] =>
    attempt(() => {
      const pair = keyPair(curve, tinyEcdh(curve).secretKeyToSec1(secret));
      return [{ ...pair, source: `tiny-ECDH-c's ${units}${how}`, isTiny: true, isExact, isUnmasked: Boolean(cleared) }];
    }) ?? [];
  if (!cleared) return reading(bytes, isExact ? '' : ', with zeros for those missing');
  if (!isExact) return [];
  return [...reading(cleared, ', masked as by ecdh_generate_keys'), ...reading(bytes, ', with every bit kept')];
}

function keyPair(curve: Curve, number: Uint8Array): Omit<Key, 'source'> {
  return { curve, publicKey: curve.getPublicKey(number), secretKey: curve.scalar.reduce(number) };
}
