import { BinaryCurvesError, type Reason } from 'binary-curves';

/** The page's own words, where the package's tell a programmer what to call. */
const WORDS: Partial<Record<Reason, string>> = {
  SECRET_KEY_RANGE: 'This is not a number from 1 to n − 1: is it little-endian, or for another curve?',
  PUBLIC_KEY_LENGTH: 'This does not have the length of a point on this curve.',
  WRONG_PASSPHRASE: 'The passphrase is wrong, or the file is damaged.',
  KEY_FILE_NO_KEY: 'This holds no key: it is not PEM, DER, base64 or hex.',
  KEY_FILE_NO_CURVE: 'The file does not say which curve its key is on: choose it in the menu.',
  KEY_FILE_JSON: "This is JSON, or has JSON's escapes: paste the key alone, with real line ends.",
  KEY_FILE_URL: 'This is URL-encoded: decode it first.',
  KEY_FILE_XML: 'This has XML or HTML tags or entities: paste the key alone.',
  KEY_FILE_XML_KEY_VALUE: 'This is an XML key value: paste the base64 of its PublicKey element.',
  KEY_FILE_JAVA_KEYSTORE:
    'This is a kind of Java keystore that is not opened here: convert it to PKCS#12 with keytool.',
};

export function reasonOf(error: unknown): Reason | undefined {
  return error instanceof BinaryCurvesError ? error.reason : undefined;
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
