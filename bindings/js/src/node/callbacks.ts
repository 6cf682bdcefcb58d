import { invalidType } from './errors.js';

export type Callback<Value> = (error: Error | null, value: Value) => void;

export function checkCallback(callback: unknown): void {
  if (typeof callback !== 'function') throw invalidType('callback', 'function', callback);
}

/**
 * Does the work at once, on this thread. With a callback, the outcome goes there in a later turn of the event loop, as
 * Node's does: a microtask would let a loop of awaited calls starve timers and I/O.
 */
export function deliver<Value>(callback: Callback<Value> | undefined, work: () => Value): Value | undefined {
  if (callback === undefined) return work();
  const later: (action: () => void) => void = globalThis.setImmediate ?? setTimeout;
  try {
    const value = work();
    later(() => callback(null, value));
  } catch (error) {
    later(() => (callback as (error: unknown) => void)(error));
  }
  return undefined;
}
