// Strings and Buffers as Node's crypto takes and gives them. Like Node's own, the encodings are not constant time.
import { plainView, typeOf } from '../arguments.js';
import { decodeUtf8, encodeLatin1, encodeUtf8, fromCodes } from '../text.js';
import type { Bytes } from '../types.js';
import { invalidType, nodeError } from './errors.js';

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
    const pairs = fromCodes(latin1.decode(text)).match(/[0-9a-f]{2}/giy) ?? [];
    return Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16));
  },
  encode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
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

/** Lone surrogates pass, as in Node. */
const utf16: Codec = {
  decode: (text) => Uint8Array.from({ length: 2 * text.length }, (_, i) => text.charCodeAt(i >> 1) >> (8 * (i & 1))),
  encode: (bytes) =>
    fromCodes(Array.from({ length: bytes.length >> 1 }, (_, i) => bytes[2 * i] | (bytes[2 * i + 1] << 8))),
};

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

function codecOf(encoding: unknown): Codec {
  const name = String(encoding).toLowerCase();
  if (Object.hasOwn(CODECS, name)) return CODECS[name as Encoding];
  throw nodeError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

/** Far more than any key takes, in bytes or in characters, with any padding that is likely. */
const MAX_KEY_LENGTH = 2 ** 16;

/** The bytes of a key argument. They may be the caller's own. An oversized one reads as a key that no curve takes. */
export function readKey(key: unknown, encoding: unknown): Uint8Array {
  const content = typeof key === 'string' ? key : viewOf(key);
  if (content.length > MAX_KEY_LENGTH) return new Uint8Array(256).fill(0xff);
  if (typeof content !== 'string') return content;
  const isNamed = typeof encoding === 'string' && encoding !== '' && encoding !== 'buffer';
  return (isNamed ? codecOf(encoding) : utf8).decode(content);
}

function viewOf(key: unknown): Uint8Array {
  if (ArrayBuffer.isView(key)) {
    const isTypedArray = Reflect.get(Uint8Array.prototype, Symbol.toStringTag, key) !== undefined;
    return plainView(key, isTypedArray ? Uint8Array.prototype : DataView.prototype);
  }
  if (['ArrayBuffer', 'SharedArrayBuffer'].includes(typeOf(key))) return new Uint8Array(key as ArrayBuffer);
  throw invalidType('key', 'string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView', key);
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
function asBuffer(bytes: Bytes): Result {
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
