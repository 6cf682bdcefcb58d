// Finds the bytes in text as programs print them. Where the text could stand for other bytes, it refuses.
import { attempt } from '../../shared/errors.js';
import { type FoundBytes, toHex } from '../../shared/hex.js';
import { readDump } from './dump.js';
import { readLog, withoutColours } from './log.js';
import { readSourceCode } from './source-code.js';

export const MAX_FILE_BYTES = 2 ** 20;
/** Room for such a file in hex. */
const MAX_TEXT_LENGTH = 2 * MAX_FILE_BYTES;

/** Undefined for PEM, and for text with no bytes in it. */
export function findBytes(text: string): FoundBytes | undefined {
  if (text.length > MAX_TEXT_LENGTH) throw new Error('This is over 2 MB of text, far more than a key or a signature.');
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  // A dump comes first, since its column of characters may look like anything.
  const dump = readDump(lines);
  if (dump || text.includes('BEGIN')) return dump;
  return readSourceCode(text) ?? readLog(lines) ?? readBase64(text);
}

function readBase64(text: string): FoundBytes | undefined {
  // Any word is valid base64, but none is this long.
  if (!/[\w+/-]{20}/.test(text) || /[^\s=] +[^\s]{1,19} /.test(text)) return undefined;
  const decoded = attempt(() => atob(text.trim().replaceAll('-', '+').replaceAll('_', '/')));
  if (decoded) return { bytes: Uint8Array.from(decoded, (character) => character.charCodeAt(0)), notation: 'base64' };
  if (/^[\s\w+/-]+=*$/.test(text.trim()))
    throw new Error('This base64 is cut off, or has lost some of its characters.');
  return undefined;
}

/** A file as it can stand in a text box: itself if it is plain text, and otherwise, as for DER, its hex. */
export async function textOfFile(file: Blob): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error('it is over 1 MB, far too large for a key or a signature');
  if (file.size === 0) throw new Error('it is empty');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  return text === undefined || /[^\P{Cc}\s]/u.test(withoutColours(text)) ? toHex(bytes) : text;
}
