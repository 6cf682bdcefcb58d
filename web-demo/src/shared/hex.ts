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
  /** The count of digits, if that is odd. `bytes` then begins with a zero that is not in the text. */
  oddDigits?: number;
}

export interface FoundBytes extends Hex {
  /** How they were written, to follow "from". */
  notation: string;
}

const WORD_DIGITS = 8;

/** The groups of hex digits between spaces or punctuation; undefined for any other text. */
export function splitGroups(text: string): string[] | undefined {
  const groups = text.split(/[\s,:;{}[\]-]+/).filter((group) => group !== '');
  return groups.every((group) => /^(0x[0-9a-f]+u?l{0,2}|[0-9a-f]+)$/i.test(group)) ? groups : undefined;
}

export function joinGroups(groups: readonly string[]): Hex {
  const digits = groups.map((group) => group.replace(/^0x|[ul]+$/gi, ''));
  const areNumbers = groups.length > 1 && groups.every((group) => /^0x/i.test(group));
  const longest = digits.reduce((most, { length }) => Math.max(most, length), 0);

  // printf("%x") drops a byte's leading zero, and fills a negative char with ffffff.
  const unsigned = digits.map((group) => group.replace(/^f{6}(?=[89a-f].$)/i, ''));
  if (groups.length > 1 && unsigned.every(({ length }) => length <= 2)) {
    if (groups.some((group) => /^0.$/.test(group)) && groups.some(({ length }) => length === 1)) {
      throw new Error('One byte has a single digit where the others have two: a digit is missing.');
    }
    return { bytes: decode(unsigned.map((group) => group.padStart(2, '0')).join('')) };
  }
  if (groups.length > 1 && longest === WORD_DIGITS) return joinWords(digits, areNumbers);
  if (areNumbers) throw new Error('These numbers are neither bytes nor 32-bit words, so their byte order is unknown.');
  if (longest <= 2 * WORD_DIGITS && digits.slice(1).some(({ length }) => length % 2)) {
    throw new Error('A group has an odd number of digits: a digit or a space is missing.');
  }
  return joinDigits(digits.join(''));
}

function joinWords(digits: readonly string[], isWordArray: boolean): Hex {
  const padded = digits.map((group) => group.padStart(WORD_DIGITS, '0'));
  const words = Uint8Array.from(padded.flatMap((word) => [...decode(word).reverse()]));
  if (isWordArray) return { bytes: decode(padded.join('')), words, isWordArray };
  // Hex that is only spaced has a short group at one end, unless its length is a multiple of four.
  const spaced = [digits[0], ...padded.slice(1, -1), digits.at(-1)];
  return { ...joinDigits(spaced.join('')), words };
}

function joinDigits(digits: string): Hex {
  return digits.length % 2 ? { bytes: decode(`0${digits}`), oddDigits: digits.length } : { bytes: decode(digits) };
}

function decode(digits: string): Uint8Array {
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

export function oddDigitsMessage(count: number): string {
  return `Hex takes two digits a byte, and this has ${count}: it may be cut off.`;
}

/** The bytes, if they can be read in only one way. */
export function plainBytes({ bytes, isWordArray, oddDigits }: Hex): Uint8Array {
  if (oddDigits) throw new Error(oddDigitsMessage(oddDigits));
  if (isWordArray) throw new Error('These are 32-bit words, whose byte order is unknown: write them as bytes.');
  return bytes;
}

export function fromHex(text: string): Uint8Array {
  const groups = splitGroups(text);
  if (!groups) throw new Error('This is not hex: use the digits 0 to 9 and a to f.');
  return plainBytes(joinGroups(groups));
}

/** Not constant time: for comparing results that the page shows anyway. */
export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
