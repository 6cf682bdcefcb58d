// The messages for the numbers in core's error.rs. They are here so that no module links formatting code.
import { BinaryCurvesError, type ErrorCode } from './errors.js';
import type { Bytes } from './types.js';
import type { Outcome } from './wasm/instance.js';

const OUTSIDE_SUBGROUP = 25;

const MESSAGES: Readonly<Record<number, string | undefined>> = {
  3: 'a scalar that is 0 mod n has no inverse',

  10: 'a secret key is 1 to 128 bytes',
  11:
    'the secret key is not an integer from 1 to n − 1: is it little-endian, or for another curve? ' +
    'If it is meant mod n, pass it through scalar.reduce',

  20: 'the public key does not have the length of a point',
  21: "the public key's first byte must be 02 or 03 before x alone, and 04, 06 or 07 before x and y",
  22: 'a coordinate of the public key is too large for the field: is it little-endian, or for another curve?',
  23: 'the public key is not on the curve: is it damaged, or for another curve of this size?',
  24: "the hybrid public key's first byte contradicts its coordinates: it must hold the low bit of y/x",
  25: 'the public key is outside the subgroup of order n: it is damaged, for another curve, or meant to leak a secret',
  26: 'the point at infinity is not a public key',

  30: 'the signature is not two integers from 1 to n − 1 in that format: is it in another, or for another curve?',

  40: "the polynomial's exponents must be distinct, and its degree from 2 to 571",
  41: 'the polynomial is not irreducible',
  42: 'a, b, gx or gy is too large for the field',
  43: 'b is zero, which makes the curve singular',
  44: 'the generator is not on the curve',
  45: 'the order n is not an odd prime',
  46: 'n times the generator is not the point at infinity',
  47: 'h·n is outside the Hasse bound, so it is not the number of points',
  48: 'the order n is too small: it must be above 4√q',
  49: 'the curve fails the MOV condition: n divides 2^B − 1 for some B up to 100·m',
};

/** Core gives each kind of error a decade. */
const CODES: readonly (ErrorCode | undefined)[] = [
  'INVALID_ARGUMENT',
  'INVALID_SECRET_KEY',
  'INVALID_PUBLIC_KEY',
  'INVALID_ARGUMENT',
  'INVALID_CURVE',
];

export function errorOf(failure: number, curveName: string): BinaryCurvesError {
  const code = CODES[Math.floor(failure / 10)] ?? 'UNSUPPORTED';
  return new BinaryCurvesError(code, `${curveName}: ${MESSAGES[failure] ?? `the operation was refused (${failure})`}`);
}

/** An operation's output. Throws its failure. */
export function unwrap(outcome: Outcome, curveName: string): Bytes {
  if (typeof outcome === 'number') throw errorOf(outcome, curveName);
  return outcome;
}

export function isOutsideSubgroup(outcome: Outcome): boolean {
  return outcome === OUTSIDE_SUBGROUP;
}
