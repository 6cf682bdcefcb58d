// Tells DER structures apart by their outline. Core and PKI.js do the parsing.
import { toHex } from '../boundary/identity.js';

/** Where the content of the element at `start` begins and ends. The end may lie past the bytes, or be NaN. */
function contentAt(der: Uint8Array, start: number): [start: number, end: number] {
  const first = der[start + 1];
  if (first < 0x80) return [start + 2, start + 2 + first];
  const content = start + 2 + first - 0x80;
  return [content, content + der.subarray(start + 2, content).reduce((length, byte) => 256 * length + byte, 0)];
}

/** No structure that is looked for has more. */
const MAX_FIELDS = 10;

/** The fields of a SEQUENCE that fills the bytes. Anything else has none. */
export function fieldsOf(der: Uint8Array): Uint8Array[] {
  const fields: Uint8Array[] = [];
  let [start, end] = contentAt(der, 0);
  if (der[0] !== 0x30 || end !== der.length) return [];
  while (start < end && fields.length < MAX_FIELDS) {
    const next = contentAt(der, start)[1];
    fields.push(der.subarray(start, next));
    start = next;
  }
  return start === end ? fields : [];
}

/** The tags of those fields, in hex. */
export function outlineOf(der: Uint8Array): string {
  return toHex(Uint8Array.from(fieldsOf(der), ([tag]) => tag));
}
