import type { Bytes } from '../curve/types.js';

/** For public numbers only: not constant time. */
export function decodeHex(text: string): Bytes {
  return new Uint8Array(text.length / 2).map((_, i) => Number.parseInt(text.slice(2 * i, 2 * i + 2), 16));
}
