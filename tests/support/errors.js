import { BinaryCurvesError } from 'binary-curves';
import { expect } from 'vitest';

/** What `action` throws. */
export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('nothing was thrown');
}

export function expectError(error, code, message = /./) {
  expect(error).toBeInstanceOf(BinaryCurvesError);
  expect(error.message).toMatch(message);
  expect(error.code).toBe(code);
  expect(error.reason).toMatch(/^[A-Z0-9_]+$/);
}

export const expectThrow = (action, code, message) => expectError(thrownBy(action), code, message);

export async function expectRejection(promise, code, message) {
  const outcome = await promise.then(
    () => 'nothing was rejected',
    (error) => error,
  );
  expectError(outcome, code, message);
}
