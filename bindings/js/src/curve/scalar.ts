import { readShortBytes } from '../boundary/arguments.js';
import type { CurveData } from './curve-data.js';
import { MAX_INTEGER_BYTES } from './key-checks.js';
import type { ScalarArithmetic } from './types.js';

export function readScalar(value: unknown): Uint8Array {
  return readShortBytes(value, 'a scalar', MAX_INTEGER_BYTES);
}

export function createScalarArithmetic(curve: CurveData): ScalarArithmetic {
  return Object.freeze<ScalarArithmetic>({
    reduce: (a) => curve.call('scalar_reduce', [readScalar(a)]),
    add: (a, b) => curve.call('scalar_add', [readScalar(a), readScalar(b)]),
    multiply: (a, b) => curve.call('scalar_multiply', [readScalar(a), readScalar(b)]),
    negate: (a) => curve.call('scalar_negate', [readScalar(a)]),
    invert: (a) => curve.call('scalar_invert', [readScalar(a)]),
  });
}
