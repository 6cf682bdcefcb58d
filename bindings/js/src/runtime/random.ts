import { BinaryCurvesError } from '../boundary/errors.js';
import type { Bytes } from '../curve/types.js';
import { cannotStart, hasWebAssembly } from './engine.js';

export function randomBytes(length: number): Bytes {
  if (typeof globalThis.crypto?.getRandomValues === 'function') {
    return globalThis.crypto.getRandomValues(new Uint8Array(length));
  }
  // Hermes lacks both, and a polyfill of this one would not help.
  if (!hasWebAssembly()) throw cannotStart();
  throw new BinaryCurvesError('UNSUPPORTED', 'this runtime has no crypto.getRandomValues', 'NO_RANDOM_BYTES');
}
