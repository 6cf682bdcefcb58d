import { invalidType } from './errors.js';

export type Callback<Value> = (error: Error | null, value: Value) => void;

export function checkCallback(callback: unknown): void {
  if (typeof callback !== 'function') throw invalidType('callback', 'function', callback);
}

/** Does the work at once, on this thread. With a callback, the outcome goes there after the caller has returned. */
export function deliver<Value>(callback: Callback<Value> | undefined, work: () => Value): Value | undefined {
  if (callback === undefined) return work();
  try {
    const value = work();
    queueMicrotask(() => callback(null, value));
  } catch (error) {
    queueMicrotask(() => (callback as (error: unknown) => void)(error));
  }
  return undefined;
}
