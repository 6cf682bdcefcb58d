import { BinaryCurvesError } from '../boundary/errors.js';
import type { Bytes } from '../curve/types.js';

export function randomBytes(length: number): Bytes {
  if (typeof globalThis.crypto?.getRandomValues !== 'function') {
    throw new BinaryCurvesError(
      'UNSUPPORTED',
      'this runtime has no crypto.getRandomValues, so no source of secrets',
      'NO_RANDOM_BYTES',
    );
  }
  return globalThis.crypto.getRandomValues(new Uint8Array(length));
}
