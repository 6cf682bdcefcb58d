import { createCurve } from './curve.js';
import { unwrap } from './failures.js';
import { fieldModules } from './generated/field-modules.js';
import { any_field } from './generated/modules/any_field.js';
import type { Curve } from './types.js';
import { splitFields } from './wasm/fields.js';

/** Checks parameters that are in core's own byte form, and makes their curve on the best code for its field. */
export function curveFromParameters(parameters: Uint8Array, name = 'custom'): Curve {
  const [module, ...numbers] = splitFields(unwrap(any_field.callBriefly('check_curve', [parameters]), name));
  const [securityBits, fieldBytes, order, cofactor] = numbers.map((bytes) =>
    bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n),
  );
  return createCurve(fieldModules[String.fromCharCode(...module)], {
    name,
    aliases: [name.toLowerCase()],
    oid: undefined,
    securityBits: Number(securityBits),
    order,
    cofactor,
    fieldBytes: Number(fieldBytes),
    parameters: Uint8Array.from(parameters),
  });
}
