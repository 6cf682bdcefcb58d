// The messages for the errors in core's error.rs. They are here so that no module links formatting code.

import type { Bytes } from '../curve/types.js';
import { Failure } from '../generated/numbers.js';
import type { Outcome } from '../runtime/instance.js';
import { BinaryCurvesError, type ErrorCode } from './errors.js';

/** The failures whose names begin alike. A table with these as its keys must have a message for each. */
export type FailuresNamed<Prefix extends string> = (typeof Failure)[Extract<
  keyof typeof Failure,
  `${Prefix}${string}`
>];

/** keys/failures.ts has their messages, which a program without key files need not carry. */
export type KeyFileFailure =
  FailuresNamed<'KeyFile'> | Failure.CurveCompositeOrder | Failure.PolynomialNotWritable | Failure.WrongPassphrase;

/** definition-failures.ts has their messages, which a program with only named curves need not carry. */
export type DefinitionFailure = Exclude<FailuresNamed<'Curve'>, Failure.CurveMismatch | Failure.CurveCompositeOrder>;

/** No call gives these: TypeScript checks first, or the operation answers in another way. */
type Unreachable =
  | Failure.CurveMismatch
  | Failure.DigestLength
  | Failure.SplitPoint
  | Failure.ExternalDigestLength
  | Failure.SignatureMismatch
  | Failure.UnknownCurve
  | Failure.MalformedCall;

const MESSAGES: Readonly<Record<number, string | undefined>> = {
  [Failure.ScalarNotInvertible]: 'a scalar that is 0 mod n has no inverse',

  [Failure.SecretKeyLength]:
    "a secret key is at most 8 bytes shorter than the curve's order, and at most 128 bytes long",
  [Failure.SecretKeyRange]:
    'the secret key is not an integer from 1 to n − 1: is it little-endian, or for another curve? ' +
    'If it is meant mod n, pass it through scalar.reduce',

  [Failure.PublicKeyLength]: 'the public key does not have the length of a point',
  [Failure.PublicKeyPrefix]:
    "the public key's first byte must be 02 or 03 before x alone, and 04, 06 or 07 before x and y",
  [Failure.PublicKeyCoordinate]:
    'a coordinate of the public key is too large for the field: is it little-endian, or for another curve?',
  [Failure.PublicKeyNotOnCurve]:
    'the public key is not on the curve: is it damaged, or for another curve of this size?',
  [Failure.PublicKeyHybridBit]:
    "the hybrid public key's first byte contradicts its coordinates: it must hold the low bit of y/x",
  [Failure.PublicKeyOutsideSubgroup]:
    'the public key is outside the subgroup of order n: it is damaged, for another curve, or meant to leak a secret',
  [Failure.PublicKeyInfinity]: 'the point at infinity is not a public key',

  [Failure.SignatureEncoding]:
    'the signature is not two integers from 1 to n − 1 in that format: is it in another, or for another curve?',
} satisfies Record<Exclude<Failure, DefinitionFailure | KeyFileFailure | FailuresNamed<'Dstu'> | Unreachable>, string>;

/** Core gives each kind of error a decade. */
const CODES: readonly (ErrorCode | undefined)[] = [
  'INVALID_ARGUMENT',
  'INVALID_SECRET_KEY',
  'INVALID_PUBLIC_KEY',
  'INVALID_ARGUMENT',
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
  return outcome === Failure.PublicKeyOutsideSubgroup;
}
