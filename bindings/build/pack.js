// Writes a module's bytes as ASCII text that gzip and brotli compress as well as the bytes themselves, where base64
// would cost a third more. bindings/js/src/runtime/unpack.ts reads it, and describes the form.

const FIRST_SHORT = 40;

/**
 * The short codes, with the commonest in minified JavaScript first, as a bundle is compressed with one table of
 * frequencies. A string literal may have to escape the last two.
 */
const ALPHABET = Array.from(
  'etrnoisa,().c=lu;yhpd{}fbm:gE?w[]_1A0kIT2NxRUO-v>PS+LBC|DYM43K6</5G8VWj*F79Hzq~^JQXZ@\\`',
  (character) => character.charCodeAt(0),
);

/** @param {number} byte */
const twoCharacters = (byte) => String.fromCharCode(36 + (byte >> 6), FIRST_SHORT + ((byte - FIRST_SHORT) & 63));

/**
 * @param {Uint8Array} bytes
 * @param {Uint8Array} sample whose commonest bytes get one character each
 */
export function pack(bytes, sample = bytes) {
  const counts = new Uint32Array(256);
  for (const byte of sample) counts[byte]++;
  const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const commonest = ALPHABET.map((_, index) => ranked[ALPHABET.indexOf(FIRST_SHORT + index)]);

  const codes = Array.from(counts.keys(), twoCharacters);
  for (const [rank, byte] of commonest.entries()) codes[byte] = String.fromCharCode(FIRST_SHORT + rank);
  return commonest.map(twoCharacters).join('') + Array.from(bytes, (byte) => codes[byte]).join('');
}
