// Strings and Buffers as Node's crypto takes and gives them. Like Node's own, the encodings are not constant time.

import { plainView, typeOf } from '../boundary/arguments.js';
import { toHex } from '../boundary/identity.js';
import { decodeUtf16, encodeLatin1, encodeUtf16, fromCodes } from '../boundary/text.js';
import { decodeUtf8, encodeUtf8 } from '../boundary/utf8.js';
import type { Bytes } from '../curve/types.js';
import { invalidType, invalidValue, nodeError } from './errors.js';

export type Encoding =
  | 'hex'
  | 'base64'
  | 'base64url'
  | 'latin1'
  | 'binary'
  | 'ascii'
  | 'utf8'
  | 'utf-8'
  | 'utf16le'
  | 'utf-16le'
  | 'ucs2'
  | 'ucs-2';

export type BinaryLike = string | ArrayBufferLike | ArrayBufferView;

interface PlainResult extends Bytes {
  toString(encoding?: Encoding, start?: number, end?: number): string;
  equals(other: Uint8Array): boolean;
}

/** A `Buffer` where that exists. Elsewhere a `Uint8Array` with a Buffer's `toString` and `equals`. */
export type Result = typeof globalThis extends { Buffer: { alloc(size: number): infer Buffer } } ? Buffer : PlainResult;

interface Codec {
  decode(text: string): Bytes;
  encode(bytes: Uint8Array): string;
}

const latin1: Codec = { decode: encodeLatin1, encode: fromCodes };

/** Node stops at the first pair that is not hex. */
const hex: Codec = {
  decode(text) {
    const digit = (index: number): number => Number.parseInt(String.fromCharCode(text.charCodeAt(index) & 0xff), 16);
    const bytes = new Uint8Array(text.length >> 1);
    for (let i = 0; i < bytes.length; i++) {
      const byte = 16 * digit(2 * i) + digit(2 * i + 1);
      if (Number.isNaN(byte)) return bytes.subarray(0, i);
      bytes[i] = byte;
    }
    return bytes;
  },
  encode: toHex,
};

/** Node reads both alphabets, skips other characters, and stops at padding. */
const base64: Codec = {
  decode(text) {
    const standard = text.split('=')[0].replaceAll('-', '+').replaceAll('_', '/');
    const digits = standard.replace(/[^a-z0-9+/]/gi, '');
    return latin1.decode(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits));
  },
  encode: (bytes) => btoa(fromCodes(bytes)),
};

const utf8: Codec = { decode: encodeUtf8, encode: decodeUtf8 };

const utf16: Codec = { decode: encodeUtf16, encode: decodeUtf16 };

const CODECS: Readonly<Record<Encoding, Codec>> = {
  hex,
  base64,
  base64url: {
    decode: base64.decode,
    encode: (bytes) => base64.encode(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  },
  latin1,
  binary: latin1,
  ascii: { decode: latin1.decode, encode: (bytes) => fromCodes(bytes.map((byte) => byte & 0x7f)) },
  utf8,
  'utf-8': utf8,
  utf16le: utf16,
  'utf-16le': utf16,
  ucs2: utf16,
  'ucs-2': utf16,
};

export function isEncoding(encoding: unknown): boolean {
  return Object.hasOwn(CODECS, String(encoding).toLowerCase());
}

function codecOf(encoding: unknown): Codec {
  if (isEncoding(encoding)) return CODECS[String(encoding).toLowerCase() as Encoding];
  throw nodeError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

function decode(text: string, encoding: unknown): Bytes {
  const isNamed = typeof encoding === 'string' && encoding !== '' && encoding !== 'buffer';
  return (isNamed ? codecOf(encoding) : utf8).decode(text);
}

/** Far more than any key takes, in bytes or in characters, with any padding that is likely. */
const MAX_KEY_LENGTH = 2 ** 16;

/** The bytes of a key or a signature. They may be the caller's own. An oversized one reads as one that no curve takes. */
export function readKey(key: unknown, encoding: unknown, name = 'key'): Uint8Array {
  const content = typeof key === 'string' ? key : viewOf(key, name);
  if (content.length > MAX_KEY_LENGTH) return new Uint8Array(256).fill(0xff);
  return typeof content === 'string' ? decode(content, encoding) : content;
}

/** Lends out the bytes of an argument of any length. Those of a string are wiped afterwards. */
export function withBytes<T>(value: unknown, name: string, encoding: unknown, work: (bytes: Uint8Array) => T): T {
  if (typeof value !== 'string') return work(viewOf(value, name));
  const bytes = decode(value, encoding);
  try {
    return work(bytes);
  } finally {
    bytes.fill(0);
  }
}

export function isBinaryLike(value: unknown): value is BinaryLike {
  return typeof value === 'string' || ArrayBuffer.isView(value) || /^(Shared)?ArrayBuffer$/.test(typeOf(value));
}

/** Bytes that are too long are refused later. A string would be decoded first. */
export function checkPassphrase(value: unknown, name: string): void {
  if (isBinaryLike(value) && (typeof value !== 'string' || value.length <= MAX_KEY_LENGTH)) return;
  throw invalidValue(name, 'it must be a string or bytes, of at most 1024 bytes');
}

function viewOf(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    const isTypedArray = Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value) !== undefined;
    return plainView(value, name, isTypedArray ? Uint8Array.prototype : DataView.prototype);
  }
  if (isBinaryLike(value)) return new Uint8Array(value as ArrayBuffer);
  throw invalidType(name, 'string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView', value);
}

/** Takes over `bytes`, and wipes them if the result is a string. */
export function toResult(bytes: Bytes, encoding: unknown): string | Result {
  if (!encoding || encoding === 'buffer') return asBuffer(bytes);
  try {
    return codecOf(encoding).encode(bytes);
  } finally {
    bytes.fill(0);
  }
}

/** A plain array's `toString('hex')` would give decimal numbers, with no error. */
export function asBuffer(bytes: Bytes): Result {
  const { Buffer } = globalThis as { Buffer?: { from(buffer: ArrayBuffer): unknown } };
  // A page's element with that id is a global too.
  if (typeof Buffer?.from === 'function') return Buffer.from(bytes.buffer) as Result;
  const methods: Pick<PlainResult, 'toString' | 'equals'> = {
    toString: (encoding = 'utf8', start = 0, end = bytes.length) =>
      codecOf(encoding).encode(bytes.subarray(start, end)),
    equals: (other) => other.length === bytes.length && !bytes.reduce((any, byte, i) => any | (byte ^ other[i]), 0),
  };
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(bytes, name, { value, writable: true, configurable: true });
  }
  return bytes as Result;
}
