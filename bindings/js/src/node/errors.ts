// Errors with Node's classes, codes and messages.
import { quoteName, typeOf } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';

/** `cause` says what Node's message does not. */
export function nodeError(Class: ErrorConstructor, code: string, message: string, cause?: unknown): Error {
  return Object.assign(new Class(message, cause === undefined ? undefined : { cause }), { code });
}

export function operationFailed(message: string, cause?: unknown): Error {
  return nodeError(Error, 'ERR_CRYPTO_OPERATION_FAILED', message, cause);
}

/** Node quotes the value, which might be a secret. This names its type. */
export function invalidType(name: string, expected: string, value: unknown): Error {
  const message = `The "${name}" argument must be of type ${expected}. Received ${typeOf(value)}`;
  return nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

export function invalidValue(name: string, reason: string): Error {
  const kind = name.includes('.') ? 'property' : 'argument';
  return nodeError(TypeError, 'ERR_INVALID_ARG_VALUE', `The ${kind} '${name}' is invalid: ${reason}`);
}

export function checkString(value: unknown, name: string): asserts value is string {
  if (typeof value !== 'string') throw invalidType(name, 'string', value);
}

export function checkObject(value: unknown, name: string): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw invalidType(name, 'object', value);
}

export function readOneOf<Choice extends string>(value: unknown, name: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw invalidValue(name, `it must be '${choices.join("' or '")}'. Received ${quoteName(value)}`);
}

/** Turns the refusal of an input into Node's error. Others, such as WebAssembly being blocked, pass unchanged. */
export function refusingAs<T>(
  failure: (cause: BinaryCurvesError) => Error,
  action: () => T,
  codes = ['INVALID_SECRET_KEY', 'INVALID_PUBLIC_KEY'],
): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof BinaryCurvesError && codes.includes(error.code) ? failure(error) : error;
  }
}
