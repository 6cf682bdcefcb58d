// Hex on one line or several, each perhaps behind a label: `pub: 1b af`, `I (1234) ecdh: 1b af`, OpenSSL's `priv:` block.
import { type FoundBytes, joinGroups, splitGroups } from '../../shared/hex.js';

/** The first of these that leaves only hex is the label. */
const LABELS = [
  /^.*(?:[:>]\s|=)/, // `I (1234) ecdh: `, `12:30:01.123 -> `, `SHA2-256(file)= `
  /^\[?\d\d:\d\d:\d\d(?:\.\d+)?\]?\s/, // A time
  /^\[(?=[^\]]*[:.])[^\]]*\]/, // `[  12.345]`
  /^/,
  /^(?=[^:]*[g-z])[^:]*:/i, // `pub:`, with no space
  /^.*[\])]\s/, // `[ecdh] `, `key (24 bytes) `
  /^(?:(?=[a-f]*[g-z_])[a-z_]{3,} +)+/i, // `public key `
];

interface Line {
  number: number;
  label: string;
  groups: string[];
}

export function withoutColours(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with ESC
  return text.replace(/\x1b\[[\d;]*m/g, '');
}

export function readLog(texts: readonly string[]): FoundBytes | undefined {
  const runs: Line[][] = [];
  let previous: Line | undefined;
  for (const [index, text] of texts.entries()) {
    if (text === '') continue;
    const line = readLine(text, index + 1);
    if (!line && isBase64(text, index + 1)) return undefined;
    if (line && previous && (line.label === '' || line.label === previous.label)) runs.at(-1)?.push(line);
    else if (line) runs.push([line]);
    previous = line;
  }
  if (runs.length > 1) {
    throw new Error(
      `This holds several values, on lines ${runs[0][0].number} and ${runs[1][0].number}: paste one of them.`,
    );
  }
  const [lines] = runs;
  if (!lines) return undefined;
  const isBare = lines.length === texts.filter(Boolean).length && lines.every(({ label }) => label === '');
  return { ...joinGroups(lines.flatMap(({ groups }) => groups)), notation: isBare ? 'hex' : 'labelled hex' };
}

function readLine(text: string, number: number): Line | undefined {
  // ESP-IDF and Zephyr add the bytes as characters after a bar, and the first puts their address before them.
  const [withAddress] = withoutColours(text).split(/\s\|/);
  const content = withAddress.replace(/\b0x[0-9a-f]{8} {3}(?=[0-9a-f]{2}\b)/i, '').trim();
  // Such as `dec:`, whose letters are all hex digits.
  if (/^[^:]*:$/.test(content) && content.length !== 3) return undefined;
  for (const pattern of LABELS) {
    const label = pattern.exec(content)?.[0];
    if (label === undefined) continue;
    const groups = splitGroups(content.slice(label.length).replace(/^\s*(["'])(.*)\1[,;]?$/, '$2'));
    // Times and offsets change from line to line of one value, but the digit of `key2` names another.
    if (groups?.length) return { number, label: label.replace(/\b[0-9][0-9a-f]*|\s/gi, ''), groups };
  }
  return undefined;
}

/** For a line that is not hex. One that nearly is must not be passed over as a heading, nor read as base64. */
function isBase64(text: string, number: number): boolean {
  const value = text.replace(LABELS[0], '') || text;
  const strays = value.replace(/0x|[0-9a-f\s,:;]/gi, '');
  if (strays.length > 0 && strays.length <= 3 && value.length >= 20) {
    throw new Error(`Line ${number} has “${strays[0]}” among its hex digits.`);
  }
  return /^[\w+/-]{32,}=*$/.test(text);
}
