// Runs the ciphers, whose key derivation is slow on purpose. No other part of the page has their code.
import { decryptKey, encryptKey } from 'binary-curves/keys';
import { serve } from '../background.js';
import type { KeyFile } from '../keys/key.js';

export interface Task {
  /** Decrypting gives DER, and encrypting PEM. */
  action: 'decrypt' | 'encrypt';
  file: KeyFile;
  passphrase: string;
}

serve<Task, string | Uint8Array>(({ action, file, passphrase }) =>
  action === 'decrypt' ? decryptKey(file, passphrase) : encryptKey(file, passphrase),
);
