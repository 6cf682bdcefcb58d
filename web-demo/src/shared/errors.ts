import { BinaryCurvesError, type Reason } from 'binary-curves';

/** The page's own words, where the package's tell a programmer what to call. */
const WORDS: Partial<Record<Reason, string>> = {
  SECRET_KEY_RANGE: 'This is not a number from 1 to n − 1: is it little-endian, or for another curve?',
  PUBLIC_KEY_LENGTH: 'This does not have the length of a point on this curve.',
  WRONG_PASSPHRASE: 'The passphrase is wrong, or the file is damaged.',
  WRONG_KEY_PASSPHRASE: 'That opens the file, but its key has a passphrase of its own.',
  KEY_FILE_NO_KEY: 'This file holds no key and no certificate.',
  KEY_FILE_NO_CURVE: 'The file does not say which curve its key is on: choose it in the menu.',
  KEY_FILE_KEY_MISMATCH: "The file's public key is not that of its secret key: the file is damaged.",
  KEY_FILE_SIGNER_ABSENT: "This signed document lacks its signer's certificate.",
  KEY_FILE_SEVERAL_SIGNERS: 'This document has several signers, and lacks a certificate for one of them.',
  KEY_FILE_JSON: "This is JSON, or has JSON's escapes: paste the key alone, with real line ends.",
  KEY_FILE_URL: 'This is URL-encoded: decode it first.',
  KEY_FILE_XML: 'This has XML or HTML tags or entities: paste the key alone.',
  KEY_FILE_XML_KEY_VALUE: 'This is an XML key value: paste the base64 of its PublicKey element.',
  KEY_FILE_JAVA_KEYSTORE: 'This is a JCEKS or BKS keystore: convert it to PKCS#12 with keytool.',
};

/** Also of an error that came from a worker. */
export function reasonOf(error: unknown): Reason | undefined {
  return (error as { reason?: Reason } | undefined)?.reason;
}

export function messageOf(error: unknown): string {
  if (error instanceof BinaryCurvesError) return WORDS[error.reason] ?? `The library says: “${error.message}”.`;
  return error instanceof Error ? error.message : String(error);
}

/** The result, or undefined if the action throws: for asking whether something is possible. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
