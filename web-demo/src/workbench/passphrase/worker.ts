// Runs the ciphers, whose key derivation is slow on purpose. No other part of the page has their code.
import { decryptEntries, encryptKey } from 'binary-curves/keys';
import { serve } from '../../shared/background.js';
import type { KeyFile } from '../keys/key.js';

export interface Task {
  /** Decrypting gives the file's entries, and encrypting PEM. */
  action: 'decrypt' | 'encrypt';
  file: KeyFile;
  passphrase: string;
  keyPassphrase?: string;
}

serve(({ action, file, passphrase, keyPassphrase }: Task) =>
  action === 'decrypt' ? decryptEntries(file, passphrase, { keyPassphrase }) : encryptKey(file, passphrase),
);
