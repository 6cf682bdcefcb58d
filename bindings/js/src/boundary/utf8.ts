// UTF-8 by Rust's, as Jest's jsdom and worklets have no TextEncoder or TextDecoder.
import type { Bytes } from '../curve/types.js';
import { text as module } from '../generated/modules/text.js';
import { unwrap } from './failures.js';
import { decodeUtf16, encodeUtf16 } from './text.js';

/** So many characters fit the module's buffer. */
const PIECE_LENGTH = 2 ** 15;

export function encodeUtf8(text: string): Bytes {
  const pieces: Bytes[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + PIECE_LENGTH;
    // A surrogate pair stays in one piece.
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    const units = encodeUtf16(text.slice(start, end));
    pieces.push(unwrap(module.callBriefly('encode_utf8', [units]), 'the text'));
    units.fill(0);
  }
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
    piece.fill(0);
  }
  return bytes;
}

/** For a key or a signature. As in a Buffer's `toString`, each broken sequence becomes U+FFFD. */
export function decodeUtf8(bytes: Uint8Array): string {
  const units = unwrap(module.callBriefly('decode_utf8', [bytes]), 'the text');
  const text = decodeUtf16(units);
  units.fill(0);
  return text;
}
