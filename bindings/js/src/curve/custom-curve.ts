import { unwrap } from '../boundary/failures.js';
import { DEFINITION_FAILURES } from '../generated/failures/definition.js';
import { fieldModules } from '../generated/field-modules.js';
import { any_field } from '../generated/modules/any_field.js';
import { splitFields } from '../runtime/fields.js';
import { createCurve } from './curve.js';
import type { CurveFacts } from './curve-data.js';
import type { Curve } from './types.js';

/** Checks parameters that are in core's own byte form, and makes their curve on the best code for its field. */
export function curveFromParameters(parameters: Uint8Array, name = 'custom'): Curve {
  const [kernel, ...numbers] = splitFields(
    unwrap(any_field.callBriefly('check_curve', [parameters]), name, DEFINITION_FAILURES),
  );
  return createCurve(fieldModules[String.fromCharCode(...kernel)] ?? any_field, readFacts(name, parameters, numbers));
}

/** `numbers` are the fields that `check_curve` writes after the name of a kernel. */
export function readFacts(name: string, parameters: Uint8Array, numbers: Uint8Array[]): CurveFacts {
  const [securityBits, fieldBytes, order, cofactor] = numbers.map((bytes) =>
    bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n),
  );
  return {
    name,
    oid: undefined,
    securityBits: Number(securityBits),
    order,
    cofactor,
    fieldBytes: Number(fieldBytes),
    parameters: Uint8Array.from(parameters),
  };
}
