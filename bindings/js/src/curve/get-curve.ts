import { quoteName, wrongType } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { namedCurves, names } from '../generated/catalog.js';
import { standardName } from './curve-names.js';
import type { Curve } from './types.js';

/** The name of every curve that `getCurve` knows. Using this list adds no curve to a bundle. */
export const curveNames: readonly string[] = names;

/**
 * Finds a curve by name or OID, in any letter case: `'sect283k1'`, `'K-283'`, `'1.3.132.0.16'`, or as Java, Bouncy
 * Castle, OpenSSH and ANSI call it.
 * A bundle that uses this holds the code of every curve; import a curve by its name to get only that one.
 * @throws `UNKNOWN_CURVE`, or `UNSUPPORTED` for an Oakley group.
 */
export function getCurve(name: string): Curve {
  if (typeof name !== 'string') throw wrongType("a curve's name", 'a string', name);
  const known = standardName(name);
  if (known) return namedCurves[names.indexOf(known)];

  const key = name.length <= 64 ? name.toLowerCase() : '';
  if (/^oakley-ec2n-[34]$/.test(key)) {
    const reason = 'its generator has composite order, so a peer could learn part of a secret key';
    throw new BinaryCurvesError('UNSUPPORTED', `${name} is not supported: ${reason}`, 'CURVE_COMPOSITE_ORDER');
  }
  const isPrimeCurve = /^(nist |x9\.62 )?(secp|ansip|prime|p-?\d|nistp|brainpool|sm2|(x|ed|curve)(25519|448))/.test(
    key,
  );
  const advice = isPrimeCurve
    ? 'that is a curve over a prime field, not a binary one'
    : 'curveNames lists the known ones';
  throw new BinaryCurvesError(
    'UNKNOWN_CURVE',
    `unknown curve ${quoteName(name)}: ${advice}`,
    isPrimeCurve ? 'CURVE_PRIME_FIELD' : 'CURVE_UNKNOWN',
  );
}
