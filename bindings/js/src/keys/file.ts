// Files as callers pass them and get them.

import { isBytes, plainView, typeOf, wrongType } from '../boundary/arguments.js';
import { type Chosen, readChoice } from '../boundary/options.js';
import { fromCodes } from '../boundary/text.js';
import { encodeUtf8 } from '../boundary/utf8.js';
import type { Bytes } from '../curve/types.js';
import { Failure } from '../generated/failures.js';
import { FileFormat } from '../generated/options.js';
import { fileError, invalidKeyFile } from './failures.js';

export type Format = FileFormat;
export type Exported<F extends Format> = F extends 'der' ? Bytes : string;

/** Core's limit, which is checked here too, before any copy. */
const MAX_FILE_BYTES = 2 ** 21;

/**
 * Lends out the bytes of a string or a Uint8Array, and wipes any copy afterwards.
 * `checkLength` sees a string before it is encoded, too.
 */
export function withBytes<T>(
  value: unknown,
  name: string,
  checkLength: (length: number) => void,
  work: (bytes: Uint8Array) => T,
): T {
  if (typeof value !== 'string' && !isBytes(value)) {
    const advice = typeOf(value) === 'ArrayBuffer' ? ': wrap it in new Uint8Array()' : '';
    throw wrongType(name, 'a string or a Uint8Array', value, advice);
  }
  const given = typeof value === 'string' ? value : plainView(value, name);
  checkLength(given.length);
  if (typeof given !== 'string') return work(given);
  const bytes = encodeUtf8(given);
  try {
    checkLength(bytes.length);
    return work(bytes);
  } finally {
    bytes.fill(0);
  }
}

export function withFile<T>(file: unknown, work: (bytes: Uint8Array) => T, name = 'file'): T {
  function checkLength(length: number): void {
    if (length === 0) throw invalidKeyFile('the file is empty, so it holds no key', 'KEY_FILE_NO_KEY');
    if (length > MAX_FILE_BYTES) throw fileError(Failure.KeyFileTooLarge);
  }
  return withBytes(file, name, checkLength, (bytes) => {
    if (typeof file === 'string' && /^0(\uFFFD|[\s\S]\cB|[\s\S]0[\s\S]\cF)/.test(file)) {
      throw invalidKeyFile(
        'the file is DER that was read as text, which damages it: pass it as a Uint8Array',
        'KEY_FILE_READ_AS_TEXT',
      );
    }
    return work(bytes);
  });
}

export function readFormat(format: unknown = 'pem'): Chosen<Format> {
  return readChoice(format, 'format', FileFormat);
}

export function asFormat<F extends Format>(file: Bytes, format: Chosen<Format>): Exported<F> {
  if (FileFormat[format] === 'der') return file as Exported<F>;
  const text = fromCodes(file);
  file.fill(0);
  return text as Exported<F>;
}
