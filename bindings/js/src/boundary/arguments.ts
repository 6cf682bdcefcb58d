// Readers of what callers pass. They look at types and lengths only, so they copy nothing and no message holds a secret.

import type { Reasons } from '../generated/reasons.js';
import { BinaryCurvesError } from './errors.js';

/** All that this package reads of a caller's array, besides its bytes. */
const MEMBERS_USED = ['length', 'constructor', 'slice', 'subarray'];

export function invalidArgument(
  message: string,
  reason: Reasons['INVALID_ARGUMENT'] = 'ARGUMENT_VALUE',
): BinaryCurvesError {
  return new BinaryCurvesError('INVALID_ARGUMENT', message, reason);
}

export function wrongType(name: string, expected: string, value: unknown, advice = ''): BinaryCurvesError {
  return invalidArgument(`${name} must be ${expected}, got ${typeOf(value)}${advice}`, 'ARGUMENT_TYPE');
}

export function wrongLength(message: string): BinaryCurvesError {
  return invalidArgument(message, 'ARGUMENT_LENGTH');
}

/** True for a `Buffer` and for an array from another realm too. */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value) === 'Uint8Array';
}

/**
 * The same memory as a plain `Uint8Array`. A subclass may replace any method or getter, and even the built-in
 * `subarray` calls its constructor, so nothing else may touch a caller's array.
 */
export function plainView(
  view: ArrayBufferView,
  name: string,
  builtIn: ArrayBufferView = Uint8Array.prototype,
): Uint8Array {
  if (isPlain(view) && view.length > 0) return view;
  try {
    const read = <Key extends keyof ArrayBufferView>(key: Key) => Reflect.get(builtIn, key, view);
    // An array that has lost its memory reads as empty, but its methods throw.
    if (builtIn === Uint8Array.prototype) Uint8Array.prototype.includes.call(view, 0, Number.POSITIVE_INFINITY);
    return new Uint8Array(read('buffer'), read('byteOffset'), read('byteLength'));
  } catch {
    throw invalidArgument(`${name} has lost its bytes: its buffer was transferred, or has shrunk`, 'ARGUMENT_DETACHED');
  }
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
  if (isBytes(value)) return plainView(value, name);
  const type = typeOf(value);
  let advice = '';
  if (type === 'string') advice = ': decode hex or base64, or encode text with TextEncoder';
  if (type === 'ArrayBuffer' || type === 'Array') advice = ': wrap it in new Uint8Array()';
  throw wrongType(name, 'a Uint8Array', value, advice);
}

export function readShortBytes(value: unknown, name: string, limit: number): Uint8Array {
  const bytes = readBytes(value, name);
  if (bytes.length <= limit) return bytes;
  throw wrongLength(`${name} must be at most ${limit} bytes, got ${bytes.length}`);
}

/** Quotes a mistyped name. A long string might be a misplaced key, so only its type is given. */
export function quoteName(value: unknown): string {
  return typeof value === 'string' && value.length <= 26 ? `'${value}'` : typeOf(value);
}
