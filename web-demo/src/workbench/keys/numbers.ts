// Bytes as a secret key. Nearly any number is one, so validation proves nothing: every doubt goes to the visitor.
import type { Curve } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { attempt } from '../../shared/errors.js';
import { type Hex, oddDigitsMessage } from '../../shared/hex.js';
import { type Hints, type Key, Question } from './key.js';
import { mayBeHalfAPoint } from './points.js';
import { masked, tinyWidth } from './tiny.js';

type Reading = Key & { isShort: boolean; isUnmasked?: boolean };

const HALF_A_POINT = 'These bytes could also be half of a public key.';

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
  const doubts = [
    oddDigits && oddDigitsMessage(oddDigits),
    readings.some(({ isShort }) => isShort) &&
      `${secretLengths(curve)}, and this has ${bytes.length}: it may be cut short, or for another curve.`,
    !layout && mayBeHalf && HALF_A_POINT,
    !layout && isTheirs && 'This is no public key, which is what the other side would send.',
    words &&
      readings.some(({ isTiny }) => !isTiny) &&
      isWordArray &&
      'An array of 32-bit words may start at either end of a number.',
    words && !isWordArray && readings.length > 1 && 'Groups of eight digits may be bytes in order, or 32-bit words.',
    readings.some(({ isUnmasked }) => isUnmasked) &&
      'As a tiny-ECDH-c secret, this has high bits that ecdh_generate_keys clears.',
    readings.length > 1 && 'It can be read in more than one way.',
  ].filter(Boolean);
  if (doubts.length > 0) throw new Question(doubts.join(' '), readings);
  return { ...readings[0], warning: mayBeHalf ? HALF_A_POINT : undefined };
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
