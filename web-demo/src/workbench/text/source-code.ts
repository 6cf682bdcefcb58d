// Arrays and strings, as C and its relatives write them and as xxd -i does.
import { type FoundBytes, joinGroups, splitGroups } from '../../shared/hex.js';

const STRING = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;
const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#).*/g;
/** The innermost brackets. Those that the end of the text cuts off count too. */
const BRACKETS = /[{[]([^{}[\]]*)([}\]]|$)/g;
const NUMBER = /^(0x[0-9a-f]+|-?\d+)[ul]*$/i;
const ESCAPES: Readonly<Record<string, string | undefined>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\\': '\\',
  "'": "'",
  '"': '"',
};

export function readSourceCode(text: string): FoundBytes | undefined {
  return /\\x[0-9a-f]/i.test(text) ? readString(text) : readArray(text.replace(COMMENT, ' '));
}

/** Adjacent strings are one, as in C. Python writes the printable bytes as themselves. */
function readString(text: string): FoundBytes {
  const pieces = text.match(new RegExp(`${STRING.source}|${COMMENT.source}|;`, 'g')) ?? [];
  const isData = (piece: string) => /^["']/.test(piece);
  if (pieces.slice(pieces.findIndex(isData), pieces.findLastIndex(isData)).includes(';')) {
    throw new Error('This holds several strings: paste one of them.');
  }
  const strings = pieces.filter(isData);
  if (strings.some((string) => string.at(-1) !== string[0]))
    throw new Error('This string is cut off before its closing quote.');
  const content = strings.length > 0 ? strings.map((string) => string.slice(1, -1)).join('') : text.replace(/\s/g, '');
  const isPython = /\bb["']/.test(text);
  const bytes = Array.from(content.matchAll(/\\x([0-9a-f]{1,2})|\\(.)|./gi), ([whole, digits, escaped]) => {
    if (digits) return Number.parseInt(digits, 16);
    const character = escaped ? ESCAPES[escaped] : whole;
    if (isPython && character && character <= '~') return character.charCodeAt(0);
    throw new Error(`This string has “${whole}” among its \\x escapes.`);
  });
  return { bytes: Uint8Array.from(bytes), notation: 'a string of escapes' };
}

function readArray(code: string): FoundBytes | undefined {
  const lists = [...code.matchAll(BRACKETS)].filter(([, body]) => /^\s*(\(\w+\)\s*)?-?\w+\s*,/.test(body));
  if (lists.length > 1) throw new Error(`This holds ${lists.length} arrays: paste one of them.`);
  const [list] = lists;
  if (list && !list[2]) throw new Error('This array is cut off before its closing bracket.');
  // Casts, such as Java's (byte).
  const items = (list?.[1] ?? code)
    .replace(/\(\w+\)/g, '')
    .split(',')
    .map((item) => item.trim());
  if (items.at(-1) === '') items.pop();
  if (items.length < 2) return undefined;

  const groups = items.every((item) => NUMBER.test(item)) ? hexOfNumbers(items) : splitGroups(items.join());
  if (!groups) {
    if (!list) return undefined;
    throw new Error(`Item ${items.findIndex((item) => !splitGroups(item)) + 1} of this array is not a number.`);
  }
  const declared = list && /\[\s*(\d+)\s*\]\s*(\w+\s*)?=\s*$/.exec(code.slice(0, list.index))?.[1];
  if (declared && Number(declared) !== groups.length) {
    throw new Error(`This array is declared with ${declared} items, but lists ${groups.length}.`);
  }
  return { ...joinGroups(groups), notation: 'an array' };
}

/** A number without 0x is decimal in a program, but hex in many a log. */
function hexOfNumbers(items: readonly string[]): string[] {
  const isHex = (item: string) => /^0x/i.test(item);
  const isProgram = items.some((item) => isHex(item) || /^-|^[1-9]\d\d/.test(item));
  if (items.some((item) => /^0\d/.test(item))) {
    if (isProgram) throw new Error('Some of these numbers have a leading zero: are they octal, decimal or hex?');
    return [...items];
  }
  if (!isProgram && items.some(({ length }) => length > 1)) {
    throw new Error('These numbers could be decimal or hex. Write 0x before each if they are hex.');
  }
  return items.map((item) => {
    if (isHex(item)) return item;
    const value = Number.parseInt(item, 10);
    if (value < -128 || value >= 2 ** 32) throw new Error('One of these numbers is neither a byte nor a 32-bit word.');
    return `0x${(value < 0 ? value + 256 : value).toString(16)}`;
  });
}
