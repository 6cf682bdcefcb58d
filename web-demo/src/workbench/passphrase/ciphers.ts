import { Background } from '../background.js';
import type { KeyFile } from '../keys/key.js';

export interface Task {
  /** Decrypting gives DER, and encrypting PEM. */
  action: 'decrypt' | 'encrypt';
  file: KeyFile;
  passphrase: string;
}

export function createCiphers(): Background<Task, KeyFile> {
  return new Background(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
}
