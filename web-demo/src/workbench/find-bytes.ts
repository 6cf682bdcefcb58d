// Finds the one value in a text. Each form must account for all of the text: nothing is picked out of a log.
import { attempt } from '../shared/errors.js';
import { type Hex, isWrapped, linesOf, readHex, toHex } from '../shared/hex.js';

export interface FoundBytes extends Hex {
  /** How they were written, to follow "from". */
  notation: string;
}

export const UNKNOWN_FORM = 'This text is in no form that the page reads. Paste the bytes alone, as hex or base64.';
export const MAX_FILE_BYTES = 2 * 2 ** 20;
/** Room for such a file in hex. */
const MAX_TEXT_LENGTH = 2 * MAX_FILE_BYTES;

/** `pub: `, `device key = `, `"key2": `. */
const LABEL = /^"?[a-z_][a-z_ -]{0,30}\d?"? ?(?::\s|=)\s*/i;
const STRING = /b?(?:"(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}')/g;
const ESCAPES: Readonly<Record<string, string | undefined>> = { n: '\n', r: '\r', t: '\t' };

/** Undefined for PEM, and for text in any other form. */
export function findBytes(text: string): FoundBytes | undefined {
  if (text.length > MAX_TEXT_LENGTH) throw new Error('This is over 4 MB of text, far more than a key or a signature.');
  const as = (notation: string, hex: Hex | undefined) => hex && { ...hex, notation };
  const whole = text.trim();
  if (/^0{4,8}:? /.test(whole)) return as('a hex dump', readDump(linesOf(whole)));
  if (whole.includes('BEGIN')) return undefined;
  if (/\\x/.test(whole)) return as('a string of escapes', readEscapes(whole));
  const value = whole.replace(LABEL, '').replace(/^(["'])([^"']*)\1[,;]?$/, '$2');
  return as('hex', readHex(value)) ?? as('base64', readBase64(linesOf(value))) ?? as('an array', readArray(whole));
}

/** Rows of an offset, bytes, and perhaps the same bytes as characters. Each offset must count the bytes before it. */
function readDump(lines: readonly string[]): Hex | undefined {
  // xxd writes bytes in twos, and sets its characters off by two spaces. Plain hexdump's twos are swapped.
  const [characters, bytes] = /^0+:/.test(lines[0]) ? [/ {2}/, /^(\w\w){1,2}$/] : [/[|>]| {3}/, /^\w\w$/];
  // od counts in octal, with seven digits.
  const radix = /^0{7} /.test(lines[0]) ? 8 : 16;
  let digits = '';
  for (const line of lines) {
    const [, offset, rest = ''] = /^([0-9a-f]{4,8})(?::? +(.*))?$/i.exec(line) ?? [];
    const groups = rest.split(characters)[0].split(' ').filter(Boolean);
    if (2 * Number.parseInt(offset, radix) !== digits.length) return undefined;
    if (!groups.every((group) => bytes.test(group))) return undefined;
    digits += groups.join('');
  }
  return readHex(digits);
}

/** Adjacent strings are one, as in C. Python writes the printable bytes as themselves. */
function readEscapes(text: string): Hex | undefined {
  const strings = text.match(STRING) ?? [`"${linesOf(text).join('')}"`];
  const frame = text.replace(STRING, '"').replace(/\s/g, '');
  if (frame.includes('"') && !/^[^"'\\]*"+[;,)]*$/.test(frame)) return undefined;
  const isPython = strings[0][0] === 'b';
  const content = strings.map((string) => string.replace(/^b?.|.$/g, '')).join('');
  const bytes = Array.from(content.matchAll(/\\x([0-9a-f]{2})|\\([nrt\\'"])|./gi), ([character, digits, escaped]) => {
    if (digits) return Number.parseInt(digits, 16);
    if (!isPython || character === '\\' || character > '~') return -1;
    return (ESCAPES[escaped] ?? escaped ?? character).charCodeAt(0);
  });
  return bytes.includes(-1) ? undefined : { bytes: Uint8Array.from(bytes) };
}

function readBase64(lines: readonly string[]): Hex | undefined {
  const text = lines.join('');
  // A word is valid base64, and so is hex with a typo. But a third of true base64 is hex digits, not three quarters.
  if (text.length < 20 || text.replace(/[0-9a-f]/gi, '').length < text.length / 4) return undefined;
  if (!/^[\w+/-]+=*$/.test(text) || !isWrapped(lines)) return undefined;
  const decoded = attempt(() => atob(text.replaceAll('-', '+').replaceAll('_', '/')));
  return decoded ? { bytes: Uint8Array.from(decoded, (character) => character.charCodeAt(0)) } : undefined;
}

/** One list in brackets, as C and its relatives write it, with its declaration if that holds no other value. */
function readArray(text: string): Hex | undefined {
  const code = text.replace(/\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|\\$/gm, ' ');
  const list = [...code.matchAll(/[{[]([^{}[\]]*)[}\]]/g)].find(([, body]) => body.includes(','));
  if (!list || /,|0x|[0-9a-f]{8}/i.test(code.replace(list[0], '').replace(/,\s?$/, ''))) return undefined;
  // Without casts, such as Java's (byte), and suffixes, such as C's U.
  const items = list[1].split(',').map((item) => item.trim().replace(/^\(\w+\) ?|u?l{0,2}$/gi, ''));
  if (items.at(-1) === '') items.pop();
  const declared = /\[(\d+)\] ?=/.exec(code)?.[1];
  if (declared && Number(declared) !== items.length) {
    throw new Error(`This array is declared with ${declared} items, but lists ${items.length}.`);
  }
  if (items.some((item) => !/^-?\w+$/.test(item))) return undefined;
  if (items.some((item) => /[a-fx]/i.test(item))) return readHex(items.join(' '));
  // Numbers of up to two digits could be hex as well, and those with a leading zero octal.
  const isDecimal = items.every((item) => /^(0|-?[1-9]\d*)$/.test(item) && Number(item) >= -128 && Number(item) < 256);
  return isDecimal && items.some((item) => /-|.../.test(item)) ? { bytes: Uint8Array.from(items, Number) } : undefined;
}

/** A file as it can stand in a text box: itself if it is plain text, and otherwise, as for DER, its hex. */
export async function textOfFile(file: Blob): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error('it is over 2 MB, far too large for a key or a signature');
  if (file.size === 0) throw new Error('it is empty');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  return text === undefined || /[^\P{Cc}\s]/u.test(text) ? toHex(bytes) : text;
}
