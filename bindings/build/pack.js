// Writes a module's bytes as ASCII text that gzip and brotli compress as well as the bytes themselves, where base64
// would cost a third more. bindings/js/src/runtime/unpack.ts reads it, and describes the form.

const FIRST_SHORT = 40;
const SHORT_CODES = 87;

/** @param {number} byte */
const twoCharacters = (byte) => String.fromCharCode(36 + (byte >> 6), FIRST_SHORT + ((byte - FIRST_SHORT) & 63));

/**
 * @param {Uint8Array} bytes
 * @param {Uint8Array} sample whose commonest bytes get one character each
 */
export function pack(bytes, sample = bytes) {
  const counts = new Uint32Array(256);
  for (const byte of sample) counts[byte]++;
  const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, SHORT_CODES);
  // A string literal may have to escape these two, so they stand for the rarest.
  for (const character of '\\`') commonest.splice(character.charCodeAt(0) - FIRST_SHORT, 0, commonest.pop() ?? 0);

  const codes = Array.from(counts.keys(), twoCharacters);
  for (const [rank, byte] of commonest.entries()) codes[byte] = String.fromCharCode(FIRST_SHORT + rank);
  return commonest.map(twoCharacters).join('') + Array.from(bytes, (byte) => codes[byte]).join('');
}
