// Text and bytes by the language's own functions: Jest's jsdom and worklets have no TextEncoder or TextDecoder.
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

/** As TextEncoder. ASCII, such as the base64 of a secret, is only copied. */
export function encodeUtf8(text: string): Bytes {
  const escaped = (run: string): string => encodeURIComponent(run.replace(/\p{Surrogate}/gu, '\uFFFD'));
  return encodeLatin1(text.replace(/[\x80-\uffff]+/g, (run) => unescape(escaped(run))));
}

/** A character of two or more bytes, or as much of one as is well formed: Table 3-7 of the Unicode Standard. */
const SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|(\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]?|(\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{0,2}|[\x80-\xff]/g;

/** As a Buffer's `toString`: each broken sequence becomes U+FFFD. */
export function decodeUtf8(bytes: Uint8Array): string {
  return fromCodes(bytes).replace(SEQUENCE, (sequence) => {
    try {
      return decodeURIComponent(escape(sequence));
    } catch {
      return '\uFFFD';
    }
  });
}
