// Byte strings cross into WebAssembly as a list of fields: each is its length in four little-endian bytes, then its bytes.
import type { Bytes } from '../curve/types.js';

const HEADER_BYTES = 4;

export function fieldsLength(fields: readonly Uint8Array[]): number {
  let length = 0;
  for (const field of fields) length += HEADER_BYTES + field.length;
  return length;
}

export function writeFields(fields: readonly Uint8Array[], target: Uint8Array, start: number): void {
  let offset = start;
  for (const field of fields) {
    const { length } = field;
    for (let byte = 0; byte < HEADER_BYTES; byte++) target[offset++] = length >>> (8 * byte);
    target.set(field, offset);
    offset += length;
  }
}

/** The fields, copied into one array. */
export function joinFields(fields: readonly Uint8Array[]): Bytes {
  const joined = new Uint8Array(fieldsLength(fields));
  writeFields(fields, joined, 0);
  return joined;
}

/** Views of the fields in `joined`. */
export function splitFields(joined: Uint8Array): Uint8Array[] {
  const fields = [];
  for (let offset = 0; offset < joined.length; ) {
    let length = 0;
    for (let byte = 0; byte < HEADER_BYTES; byte++) length |= joined[offset++] << (8 * byte);
    fields.push(joined.subarray(offset, offset + length));
    offset += length;
  }
  return fields;
}
