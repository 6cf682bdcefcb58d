// A string's own code units as bytes, and back.
import type { Bytes } from '../curve/types.js';

/** Each character's low byte. */
export function encodeLatin1(text: string): Bytes {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** A character for each code, which covers ASCII and Latin-1. */
export function fromCodes(codes: ArrayLike<number>): string {
  return Array.from(codes, (code) => String.fromCharCode(code)).join('');
}

/** Little-endian. Lone surrogates pass. */
export function encodeUtf16(text: string): Bytes {
  const units = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) units.setUint16(2 * i, text.charCodeAt(i), true);
  return new Uint8Array(units.buffer);
}

export function decodeUtf16(bytes: Uint8Array): string {
  return fromCodes(Array.from({ length: bytes.length >> 1 }, (_, i) => bytes[2 * i] | (bytes[2 * i + 1] << 8)));
}
