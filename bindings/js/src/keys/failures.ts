import { BinaryCurvesError } from '../boundary/errors.js';
import { errorOf } from '../boundary/failures.js';
import type { Bytes } from '../curve/types.js';
import { DEFINITION_FAILURES } from '../generated/failures/definition.js';
import { FILE_FAILURES } from '../generated/failures/file.js';
import type { Reasons } from '../generated/reasons.js';
import type { Outcome } from '../runtime/instance.js';

export function invalidKeyFile(message: string, reason: Reasons['INVALID_KEY_FILE']): BinaryCurvesError {
  return new BinaryCurvesError('INVALID_KEY_FILE', message, reason);
}

export function fileError(failure: number): BinaryCurvesError {
  const fault = FILE_FAILURES[failure];
  return fault ? new BinaryCurvesError(...fault) : errorOf(failure, 'the key file', DEFINITION_FAILURES);
}

/** Whether an import failed because the file needs `decryptKey` first. */
export function isEncryptedFile(error: unknown): boolean {
  return error instanceof BinaryCurvesError && ['KEY_FILE_ENCRYPTED', 'KEY_FILE_PKCS12'].includes(error.reason);
}

/** An operation's output. Throws its failure. */
export function unwrapFile(outcome: Outcome): Bytes {
  if (typeof outcome === 'number') throw fileError(outcome);
  return outcome;
}
