// A prepared key is a copy of its bytes. Core keeps the tables of those used last, so there is nothing to free.
import type { CurveData } from './curve-data.js';
import type { PreparedPublicKey } from './types.js';

interface Preparation {
  curve: CurveData;
  bytes: Uint8Array;
}

// Registered, so that a key from `require` works with an entry point from `import`.
const PREPARATION = Symbol.for('binary-curves.prepared');

export function preparePublicKey(curve: CurveData, publicKey: Uint8Array): PreparedPublicKey {
  const bytes = publicKey.slice();
  curve.call('prepare_public_key', [bytes]);
  const prepared = { [Symbol.toStringTag]: 'PreparedPublicKey' } as const;
  return Object.freeze(Object.defineProperty(prepared, PREPARATION, { value: { curve, bytes } }));
}

/** Undefined for anything but a prepared key. */
export function preparationOf(value: unknown): Preparation | undefined {
  return (value as { [PREPARATION]?: Preparation } | undefined)?.[PREPARATION];
}

/** The bytes of a key that was prepared on this curve. Any other value passes through. */
export function unprepared(curve: CurveData, value: unknown): unknown {
  const preparation = preparationOf(value);
  if (!preparation) return value;
  const own = preparation.curve;
  const isSame = own === curve || own.parameters.every((byte, index) => byte === curve.parameters[index]);
  return isSame ? preparation.bytes : value;
}
