// Bytes as a secret key. Nearly any number is one, so validation proves nothing: every doubt goes to the visitor.
import type { Curve } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { attempt } from '../../shared/errors.js';
import { type Hex, oddDigitsMessage } from '../../shared/hex.js';
import { type Hints, type Key, Question } from './key.js';
import { mayBeHalfAPoint } from './points.js';
import { masked, tinyWidth } from './tiny.js';

type Reading = Key & { isShort: boolean; isUnmasked?: boolean };

const HALF_A_POINT = 'The bytes could also be half of a public key.';

/** Undefined if the bytes are no secret key at all. */
export function readNumber(hex: Hex, curve: Curve, { layout, isTheirs }: Hints): Key | undefined {
  const { bytes, words, isWordArray, oddDigits } = hex;
  const readings = layout === 'tiny-secret' ? [] : asBigEndian(curve, bytes);
  if (layout !== 'secret') {
    if (!isWordArray && !oddDigits) readings.push(...asTiny(curve, bytes, 'bytes'));
    if (words) readings.push(...asTiny(curve, words, '32-bit words'));
  }
  if (readings.length === 0) return undefined;

  const mayBeHalf = mayBeHalfAPoint(curve, hex);
  const doubts = doubtsAbout(hex, curve, readings);
  // True secret keys raise these two doubts too, so the menu's word that this is one outweighs them.
  if (mayBeHalf && (!layout || doubts.length > 0)) doubts.push(HALF_A_POINT);
  if (isTheirs && !layout) doubts.unshift('This is no public key, which is what the other side would send.');
  if (doubts.length > 0) throw new Question(doubts.join(' '), readings);
  return { ...readings[0], warning: mayBeHalf ? HALF_A_POINT : undefined };
}

function doubtsAbout({ bytes, words, isWordArray, oddDigits }: Hex, curve: Curve, readings: Reading[]): string[] {
  const doubts = oddDigits ? [oddDigitsMessage(oddDigits)] : [];
  if (readings.some(({ isShort }) => isShort)) {
    doubts.push(`${secretLengths(curve)}, and this has ${bytes.length}: it may be cut short, or for another curve.`);
  }
  if (readings.length > 1) doubts.push('These bytes can be read in more than one way.');
  if (isWordArray && readings.some(({ isTiny }) => !isTiny)) {
    doubts.push('An array of 32-bit words may start at either end of a number.');
  }
  if (words && !isWordArray && readings.length > 1) {
    doubts.push('Groups of eight digits may be bytes in order, or 32-bit words.');
  }
  if (readings.some(({ isUnmasked }) => isUnmasked)) {
    doubts.push('As a tiny-ECDH-c secret, they have high bits that ecdh_generate_keys clears.');
  }
  return doubts;
}

export function secretLengths(curve: Curve): string {
  const [{ secretKey }, width] = [curve.lengths, tinyWidth(curve)];
  const tiny = width && width !== secretKey ? ` (${width} in tiny-ECDH-c)` : '';
  return `A secret key on ${curve.name} has ${secretKey} bytes${tiny}`;
}

function asBigEndian(curve: Curve, bytes: Uint8Array): Reading[] {
  const isShort = bytes.length < curve.lengths.secretKey;
  const source = isShort ? 'a short big-endian number' : 'a big-endian number';
  return attempt(() => [{ ...keyPair(curve, bytes), source, isShort }]) ?? [];
}

function asTiny(curve: Curve, given: Uint8Array, units: string): Reading[] {
  const bytes = new Uint8Array(tinyWidth(curve));
  if (given.length > bytes.length) return [];
  bytes.set(given);
  const isShort = given.length < bytes.length;
  const cleared = masked(curve, bytes);
  const reading = (secret: Uint8Array, how: string): Reading[] =>
    attempt(() => {
      const pair = keyPair(curve, tinyEcdh(curve).secretKeyToSec1(secret));
      return [{ ...pair, source: `tiny-ECDH-c's ${units}${how}`, isTiny: true, isShort, isUnmasked: Boolean(cleared) }];
    }) ?? [];
  if (!cleared) return reading(bytes, isShort ? ', with zeros for those missing' : '');
  if (isShort) return [];
  return [...reading(cleared, ', masked as by ecdh_generate_keys'), ...reading(bytes, ', with every bit kept')];
}

function keyPair(curve: Curve, number: Uint8Array): Omit<Key, 'source'> {
  return { curve, publicKey: curve.getPublicKey(number), secretKey: curve.scalar.reduce(number) };
}
