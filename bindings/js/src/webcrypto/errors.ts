import { BinaryCurvesError } from '../boundary/errors.js';

type ErrorName = 'DataError' | 'InvalidAccessError' | 'NotSupportedError' | 'OperationError' | 'SyntaxError';

export function refusal(name: ErrorName, message: string): DOMException {
  return new DOMException(message, name);
}

/** One of this package's errors under WebCrypto's name for it, with the original as its `cause`. Others pass. */
export function asWebCryptoError(cause: unknown): unknown {
  if (!(cause instanceof BinaryCurvesError)) return cause;
  let name: ErrorName = cause.code.startsWith('INVALID_') ? 'DataError' : 'OperationError';
  if (cause.reason === 'CURVE_NOT_GIVEN') name = 'NotSupportedError';
  return Object.assign(refusal(name, cause.message), { cause });
}
