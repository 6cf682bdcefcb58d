import { typeOf, wrongType } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { unwrap } from '../boundary/failures.js';
import { DEFINITION_FAILURES } from '../generated/failures/definition.js';
import { any_field } from '../generated/modules/any_field.js';
import { decodeHex } from '../runtime/decode.js';
import { curveFromParameters } from './custom-curve.js';
import type { Curve, CurveParameters } from './types.js';

const MAX_DEGREE = 571;
const MAX_HEX_DIGITS = 512;

/**
 * A curve of your own, over any binary field up to degree 571. A bundle that uses this holds the code of every field.
 * @throws `INVALID_CURVE`, naming the condition, unless the polynomial is irreducible, b ≠ 0, G is on the curve,
 * n is prime, nG = 0, n > 4√q, and the Hasse bound and the MOV condition hold.
 */
export function defineCurve(parameters: CurveParameters): Curve {
  if (typeOf(parameters) !== 'Object') throw wrongType('parameters', 'an object', parameters);
  const { name = 'custom', poly, h } = parameters;
  if (typeof name !== 'string' || name.length > 256) {
    throw wrongType('name', 'a string of at most 256 characters', name);
  }
  const numbers = (['a', 'b', 'gx', 'gy', 'n'] as const).map((key) => readHex(parameters[key], key));
  const fields = [readPolynomial(poly), readCofactor(h), ...numbers] as const;
  return curveFromParameters(unwrap(any_field.callBriefly('encode_curve', fields), name, DEFINITION_FAILURES), name);
}

function invalidCurve(message: string, reason: 'CURVE_NUMBER' | 'CURVE_DEGREE' = 'CURVE_NUMBER'): BinaryCurvesError {
  return new BinaryCurvesError('INVALID_CURVE', message, reason);
}

function readPolynomial(poly: unknown): Uint8Array {
  if (!Array.isArray(poly)) throw wrongType('poly', 'an array of exponents', poly);
  const isExponent = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= MAX_DEGREE;
  const exponents = poly.length > MAX_DEGREE + 1 ? undefined : Array.from({ length: poly.length }, (_, i) => poly[i]);
  if (!exponents?.every(isExponent)) {
    throw invalidCurve(`poly must list distinct exponents from 0 to a degree of at most ${MAX_DEGREE}`, 'CURVE_DEGREE');
  }
  return Uint8Array.from(exponents.flatMap((exponent) => [exponent >> 8, exponent]));
}

function readHex(text: unknown, name: string): Uint8Array {
  if (typeof text !== 'string') throw wrongType(name, 'a hex string', text);
  if (text.length > MAX_HEX_DIGITS) throw invalidCurve(`${name} is too large for any field: ${text.length} digits`);
  const digits = /^(?:0x)?([0-9a-f]+)$/i.exec(text)?.[1];
  if (!digits) throw invalidCurve(`${name} must be hex digits, with no spaces or colons`);
  return decodeHex(digits.length % 2 ? `0${digits}` : digits);
}

function readCofactor(h: unknown): Uint8Array {
  if (typeof h !== 'number' && typeof h !== 'bigint') throw wrongType('h', 'a number', h);
  const isExact = typeof h === 'bigint' ? h < 2n ** 64n : Number.isSafeInteger(h);
  if (!isExact || h < 1)
    throw invalidCurve('the cofactor h must be a positive integer: a safe one, or a bigint below 2^64');
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, BigInt(h));
  return new Uint8Array(view.buffer);
}
