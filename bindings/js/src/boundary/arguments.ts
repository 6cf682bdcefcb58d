// Readers of what callers pass. They look at types and lengths only, so they copy nothing and no message holds a secret.

import type { PointFormat } from '../curve/types.js';
import { BinaryCurvesError } from './errors.js';

// WebAssembly takes a choice as its index in its list.
const POINT_FORMATS: readonly PointFormat[] = ['uncompressed', 'compressed', 'hybrid'];

/** All that this package reads of a caller's array, besides its bytes. */
const MEMBERS_USED = ['length', 'constructor', 'slice', 'subarray'];

export function invalidArgument(message: string): BinaryCurvesError {
  return new BinaryCurvesError('INVALID_ARGUMENT', message);
}

/** True for a `Buffer` and for an array from another realm too. */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value) === 'Uint8Array';
}

/**
 * The same memory as a plain `Uint8Array`. A subclass may replace any method or getter, and even the built-in
 * `subarray` calls its constructor, so nothing else may touch a caller's array.
 */
export function plainView(view: ArrayBufferView, builtIn: ArrayBufferView = Uint8Array.prototype): Uint8Array {
  if (isPlain(view)) return view;
  const length = Reflect.get(builtIn, 'byteLength', view);
  // A detached buffer reads as empty, but can have no new view.
  if (length === 0) return new Uint8Array(0);
  return new Uint8Array(Reflect.get(builtIn, 'buffer', view), Reflect.get(builtIn, 'byteOffset', view), length);
}

/** Worth asking, as the first view of a short array is slow: V8 has to move it off its heap. */
function isPlain(view: ArrayBufferView): view is Uint8Array {
  const isReplaced = (member: string): boolean => Object.hasOwn(view, member);
  return Object.getPrototypeOf(view) === Uint8Array.prototype && !MEMBERS_USED.some(isReplaced);
}

/** Names a value's type, never its content. */
export function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return typeof value === 'object' ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
}

/** A plain view of a caller's array. Use it in place of the argument. */
export function readBytes(value: unknown, name: string): Uint8Array {
  if (isBytes(value)) return plainView(value);
  const type = typeOf(value);
  let advice = '';
  if (type === 'string') advice = ': decode hex or base64, or encode text with TextEncoder';
  if (type === 'ArrayBuffer' || type === 'Array') advice = ': wrap it in new Uint8Array()';
  throw invalidArgument(`${name} must be a Uint8Array, got ${type}${advice}`);
}

export function readShortBytes(value: unknown, name: string, limit: number): Uint8Array {
  const bytes = readBytes(value, name);
  if (bytes.length <= limit) return bytes;
  throw invalidArgument(`${name} must be at most ${limit} bytes, got ${bytes.length}`);
}

/** The options object, or an empty one if it was left out. */
export function readOptions<Options extends object>(options: Options | undefined): Partial<Options> {
  if (options === undefined) return {};
  if (typeOf(options) === 'Object') return options;
  throw invalidArgument(`options must be an object, got ${typeOf(options)}`);
}

/** A boolean option that defaults to false, as 0 or 1. */
export function readFlag(value: unknown, name: string): number {
  if (value === undefined || typeof value === 'boolean') return value ? 1 : 0;
  throw invalidArgument(`${name} must be true or false, got ${typeOf(value)}`);
}

/** The index of an option's value among its choices. */
export function readChoice(value: unknown, name: string, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  if (index >= 0) return index;
  throw invalidArgument(`${name} must be one of '${choices.join("', '")}', got ${quoteName(value)}`);
}

export function readPointFormat(format: unknown = 'uncompressed'): number {
  return readChoice(format, 'format', POINT_FORMATS);
}

/** Quotes a mistyped name. A long string might be a misplaced key, so only its type is given. */
export function quoteName(value: unknown): string {
  return typeof value === 'string' && value.length <= 26 ? `'${value}'` : typeOf(value);
}
