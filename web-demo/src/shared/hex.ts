export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** What hex stands for, with whatever the way that it is written leaves open. */
export interface Hex {
  /** In the order written. */
  bytes: Uint8Array;
  /** Where it comes in groups of eight digits: the bytes that such 32-bit words have in little-endian memory. */
  words?: Uint8Array;
  /** Whether those groups are written as numbers, as in an array of uint32_t, rather than just spaced. */
  isWordArray?: boolean;
  /** Whether a group is short of digits. The bytes then have zeros that are not in the text. */
  isPadded?: boolean;
}

export const SHORT_OF_DIGITS = 'A byte or a word is short of a digit: it may be cut off.';
const WORD_DIGITS = 8;

export function linesOf(text: string): string[] {
  return text.split(/[\r\n]/).flatMap((line) => line.trim() || []);
}

/** Whether the lines are one long value, broken at a fixed width. */
export function isWrapped(lines: readonly string[]): boolean {
  const width = lines[0]?.length;
  return lines.every(({ length }, index) => length === width || (length < width && index === lines.length - 1));
}

/** Undefined unless the text is hex and nothing else, in groups of one kind. */
export function readHex(text: string): Hex | undefined {
  const lines = linesOf(text);
  const isPunctuated = /^\w\w[:-]/.test(lines[0] ?? '');
  const areNumbers = /^0x\w+[\s,]+0x/i.test(lines.join('\n'));
  const groups = lines.join('\n').split(isPunctuated ? /[:-]\n?|\n/ : areNumbers ? /[\s,]+/ : /\s+/);
  if (groups.at(-1) === '') groups.pop();
  const digits = groups.map((group, index) => (areNumbers || index === 0 ? group.replace(/^0x/i, '') : group));
  const areAlike = !areNumbers || groups.every((group) => /^0x/i.test(group));
  if (!areAlike || digits.length === 0 || !digits.every((group) => /^[0-9a-f]+$/i.test(group))) return undefined;

  const width = digits.reduce((most, { length }) => Math.max(most, length), 2);
  const padded = () => digits.map((group) => group.padStart(width, '0'));
  const isPadded = digits.some(({ length }) => length < width);
  if (width === 2) return { bytes: decode(padded().join('')), isPadded };
  if (isPunctuated) return undefined;

  const joined = digits.join('');
  const inOrder = { bytes: decode(joined.length % 2 ? `0${joined}` : joined), isPadded: joined.length % 2 === 1 };
  if (width !== WORD_DIGITS || groups.length === 1) {
    return !areNumbers && groups.length === lines.length && isWrapped(lines) ? inOrder : undefined;
  }
  const words = decode(padded().reverse().join('')).reverse();
  if (areNumbers) return { bytes: decode(padded().join('')), words, isWordArray: true, isPadded };
  if (!isPadded) return { ...inOrder, words };
  // Hex that is only spaced may have a short group of whole bytes, at one end.
  const short = digits.flatMap(({ length }, index) => (length < width ? index : []));
  return short.length === 1 && [0, digits.length - 1].includes(short[0]) ? inOrder : undefined;
}

function decode(digits: string): Uint8Array {
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** The bytes, if they can be read in only one way. */
export function plainBytes({ bytes, isWordArray, isPadded }: Hex): Uint8Array {
  if (isPadded) throw new Error(SHORT_OF_DIGITS);
  if (isWordArray) throw new Error('These are 32-bit words, whose byte order is unknown: write them as bytes.');
  return bytes;
}

export function fromHex(text: string): Uint8Array {
  const hex = text.trim() === '' ? { bytes: new Uint8Array() } : readHex(text);
  if (!hex) throw new Error('This is not hex: write two digits, 0 to 9 or a to f, for each byte.');
  return plainBytes(hex);
}

/** Not constant time: for comparing results that the page shows anyway. */
export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
