// Web IDL's conversions of WebCrypto's arguments. What does not convert is a TypeError.
import { quoteName, typeOf } from '../boundary/arguments.js';
import { EMPTY } from '../boundary/hashing.js';
import { refusal } from './errors.js';

/** In the order in which a key lists them. */
const USAGES = ['encrypt', 'decrypt', 'sign', 'verify', 'deriveKey', 'deriveBits', 'wrapKey', 'unwrapKey'] as const;
const FORMATS = ['raw', 'spki', 'pkcs8', 'jwk'] as const;

export type Usage = (typeof USAGES)[number];
export type Format = (typeof FORMATS)[number];

export function isBufferSource(value: unknown): value is BufferSource {
  return ArrayBuffer.isView(value) || typeOf(value) === 'ArrayBuffer';
}

/** A view, not a copy: use it before any `await`. By Web IDL, a buffer that was transferred is empty. */
export function readBufferSource(value: unknown, name: string): Uint8Array {
  if (!isBufferSource(value)) throw new TypeError(`${name} must be an ArrayBuffer or a view, got ${typeOf(value)}`);
  const buffer = ArrayBuffer.isView(value) ? value.buffer : value;
  if (typeOf(buffer) !== 'ArrayBuffer') throw new TypeError(`${name} must not be in shared memory`);
  if (buffer.byteLength === 0) return EMPTY;
  return new Uint8Array(buffer, ArrayBuffer.isView(value) ? value.byteOffset : 0, value.byteLength);
}

function readEnum<Name extends string>(value: unknown, what: string, names: readonly Name[]): Name {
  const name = `${value}` as Name;
  if (names.includes(name)) return name;
  throw new TypeError(`${what} must be one of '${names.join("', '")}', got ${quoteName(value)}`);
}

export function readFormat(value: unknown): Format {
  return readEnum(value, 'format', FORMATS);
}

export function readSequence(value: unknown, name: string): unknown[] {
  if (typeof value === 'object' && value !== null && Symbol.iterator in value) return [...(value as unknown[])];
  throw new TypeError(`${name} must be an array, got ${typeOf(value)}`);
}

export function readUsages(value: unknown): Usage[] {
  const given = readSequence(value, 'keyUsages').map((usage) => readEnum(usage, 'a usage', USAGES));
  return USAGES.filter((usage) => given.includes(usage));
}

/** An algorithm that is given as a string has no members, not even `length`. */
export function memberOf(dictionary: unknown, name: string): unknown {
  return typeof dictionary === 'object' ? (dictionary as Record<string, unknown> | null)?.[name] : undefined;
}

export function requiredMember(algorithm: unknown, name: string): unknown {
  const value = memberOf(algorithm, name);
  if (value === undefined) throw new TypeError(`the algorithm needs a member '${name}'`);
  return value;
}

/** In capitals, as names match in any letter case. */
export function nameOf(algorithm: unknown): string {
  const name = typeof algorithm === 'object' && algorithm !== null ? requiredMember(algorithm, 'name') : algorithm;
  return `${name}`.replace(/[a-z]/g, (letter) => letter.toUpperCase());
}

/** The row that has this name. */
export function findHash<Row extends { name: string }>(hash: unknown, rows: readonly Row[]): Row | undefined {
  const wanted = nameOf(hash);
  return rows.find(({ name }) => name.toUpperCase() === wanted);
}

/** The row that an algorithm's `hash` names. */
export function readHash<Row extends { name: string }>(algorithm: unknown, rows: readonly Row[]): Row {
  const hash = requiredMember(algorithm, 'hash');
  const row = findHash(hash, rows);
  if (row) return row;
  const names = rows.map(({ name }) => name).join("', '");
  throw refusal('NotSupportedError', `the hash must be one of '${names}', got ${quoteName(nameOf(hash))}`);
}
