// Keys under a passphrase. Only this file reaches the module with the ciphers.

import { invalidArgument, wrongLength } from '../boundary/arguments.js';
import { ABSENT, readChoice, readOptions, refuseOptions } from '../boundary/options.js';
import type { Bytes } from '../curve/types.js';
import { key_encryption } from '../generated/modules/key_encryption.js';
import { Cipher, SecretKeyType } from '../generated/options.js';
import { randomBytes } from '../runtime/random.js';
import { type Entry, entriesIn } from './entries.js';
import { unwrapFile } from './failures.js';
import { asFormat, type Exported, type Format, readFormat, withBytes, withFile } from './file.js';

/** As much as OpenSSL takes. */
const MAX_PASSPHRASE_BYTES = 1024;
/** What `decryptKey` reads. */
const MAX_ITERATIONS = 10_000_000;

export interface EncryptOptions<F extends Format = Format> {
  format?: F;
  /** Of PBKDF2, from 1 to 10,000,000. The default is 600,000. */
  iterations?: number;
}

/** What `binary-curves/node` may choose besides. `'sec1'` is OpenSSL's legacy PEM, which has no iterations. */
interface Protection<F extends Format> extends EncryptOptions<F> {
  cipher?: Cipher;
  type?: SecretKeyType;
}

/**
 * Decrypts PKCS#8, OpenSSL's legacy PEM, PKCS#12, JKS or IIT's Key-6.dat to plain DER, for the import functions. A file
 * that is not encrypted gives its DER. A string passphrase is taken as UTF-8.
 * @throws `WRONG_PASSPHRASE` if that does not open the file.
 */
export function decryptKey(file: string | Uint8Array, passphrase: string | Uint8Array): Bytes;
export function decryptKey(file: string | Uint8Array, passphrase: string | Uint8Array, options?: unknown): Bytes {
  refuseOptions(options);
  return withPassphrase(passphrase, (secret) =>
    withFile(file, (bytes) => unwrapFile(key_encryption.callBriefly('decrypt_key_file', [bytes, secret]))),
  );
}

/**
 * As `readEntries`, for any file that `decryptKey` opens. `keyPassphrase` is for keys whose passphrase is not their store's.
 * @example decryptEntries(pfx, passphrase).filter(({ type }) => type === 'secretKey');
 */
export function decryptEntries(
  file: string | Uint8Array,
  passphrase: string | Uint8Array,
  options?: { keyPassphrase?: string | Uint8Array },
): Entry[] {
  const { keyPassphrase = passphrase } = readOptions(options, 'keyPassphrase');
  const decrypt = (...secrets: [Uint8Array, Uint8Array]): Bytes =>
    withFile(file, (bytes) => unwrapFile(key_encryption.callBriefly('decrypt_entries', [bytes, ...secrets])));
  return entriesIn(
    withPassphrase(passphrase, (first) =>
      withPassphrase(keyPassphrase, (second) => decrypt(first, second), 'keyPassphrase'),
    ),
  );
}

/**
 * The secret key of a file as encrypted PKCS#8: PBES2, AES-256-CBC and PBKDF2 with SHA-256. As `'pem'`, the default, the
 * file's certificates follow it.
 */
export function encryptKey<F extends Format = 'pem'>(
  file: string | Uint8Array,
  passphrase: string | Uint8Array,
  options?: EncryptOptions<F>,
): Exported<F> {
  const { format, iterations } = readOptions(options, 'format', 'iterations');
  return encrypt(file, passphrase, { format, iterations });
}

export function encrypt<F extends Format = 'pem'>(
  file: string | Uint8Array,
  passphrase: string | Uint8Array,
  { cipher = 'aes-256-cbc', type = 'pkcs8', format, iterations }: Protection<F>,
): Exported<F> {
  const chosenFormat = readFormat(format);
  if (type === 'sec1' && format === 'der') throw invalidArgument('SEC 1 can be encrypted only as PEM');
  const choices = [
    readChoice(type, 'type', SecretKeyType),
    chosenFormat,
    readChoice(cipher, 'cipher', Cipher),
    readIterations(iterations),
  ] as const;
  const outcome = withPassphrase(passphrase, (secret) =>
    withFile(file, (bytes) =>
      key_encryption.callBriefly('encrypt_key_file', [bytes, secret, randomBytes(32)], ...choices),
    ),
  );
  return asFormat(unwrapFile(outcome), chosenFormat);
}

function withPassphrase<T>(passphrase: unknown, work: (bytes: Uint8Array) => T, name = 'passphrase'): T {
  function checkLength(length: number): void {
    if (length > MAX_PASSPHRASE_BYTES) throw wrongLength(`${name} must be at most ${MAX_PASSPHRASE_BYTES} bytes`);
  }
  return withBytes(passphrase, name, checkLength, work);
}

function readIterations(iterations: number | undefined): number {
  if (iterations === undefined) return ABSENT;
  if (Number.isInteger(iterations) && iterations >= 1 && iterations <= MAX_ITERATIONS) return iterations;
  throw invalidArgument('iterations must be an integer from 1 to 10,000,000');
}
