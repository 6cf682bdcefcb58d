// Files as callers pass them and get them.
import { invalidArgument, isBytes, plainView, readChoice, typeOf } from '../boundary/arguments.js';
import { encodeUtf8, fromCodes } from '../boundary/text.js';
import type { Bytes } from '../curve/types.js';
import { Failure } from '../generated/numbers.js';
import { fileError, invalidKeyFile } from './failures.js';

// WebAssembly takes a choice as its index in these lists.
const FORMATS = ['der', 'pem'] as const;
export const TYPES = ['pkcs8', 'sec1'] as const;

export type Format = (typeof FORMATS)[number];
export type Exported<F extends Format> = F extends 'der' ? Bytes : string;

const MAX_KILOBYTES = 1024;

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
    throw invalidArgument(`${name} must be a string or a Uint8Array, got ${typeOf(value)}${advice}`);
  }
  const given = typeof value === 'string' ? value : plainView(value);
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

/** An operation whose output grows with the file has a lower limit, as both must fit in the module's buffer. */
export function withFile<T>(file: unknown, work: (bytes: Uint8Array) => T, kilobytes = MAX_KILOBYTES): T {
  function checkLength(length: number): void {
    if (length === 0) throw invalidKeyFile('the file is empty, so it holds no key');
    if (length <= 1024 * kilobytes) return;
    if (kilobytes === MAX_KILOBYTES) throw fileError(Failure.KeyFileTooLarge);
    throw invalidKeyFile(`the file is larger than ${kilobytes} KB, which is this function's limit`);
  }
  return withBytes(file, 'file', checkLength, (bytes) => {
    if (typeof file === 'string' && /^0(\uFFFD|[\s\S]\cB|[\s\S]0[\s\S]\cF)/.test(file)) {
      throw invalidKeyFile('the file is DER that was read as text, which damages it: pass it as a Uint8Array');
    }
    return work(bytes);
  });
}

/** 1 for PEM, which is the default. */
export function readFormat(format: unknown = 'pem'): number {
  return readChoice(format, 'format', FORMATS);
}

export function asFormat<F extends Format>(file: Bytes, isPem: number): Exported<F> {
  if (!isPem) return file as Exported<F>;
  const text = fromCodes(file);
  file.fill(0);
  return text as Exported<F>;
}
