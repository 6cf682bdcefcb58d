import { find, say } from '../../shared/dom.js';
import { messageOf } from '../../shared/errors.js';
import type { KeyFile } from '../keys/key.js';
import { createCiphers } from './ciphers.js';

/** Asks for the passphrase of a slot's file. */
export class PassphrasePrompt {
  readonly #root: HTMLElement;
  readonly #input: HTMLInputElement;
  readonly #status: HTMLElement;
  readonly #ciphers = createCiphers();
  #request: { file: KeyFile; resolve(plain: KeyFile): void } | undefined;

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#input = find('input', '', root);
    this.#status = find('p', '', root);
    find('button', '', root).addEventListener('click', () => this.#unlock());
    this.#input.addEventListener('keydown', ({ key }) => key === 'Enter' && this.#unlock());
  }

  /** Resolves to the plain file once a passphrase opens it, and never if the prompt is closed first. */
  decrypt(file: KeyFile): Promise<KeyFile> {
    this.#root.hidden = false;
    say(this.#status, 'This file is encrypted.');
    return new Promise((resolve) => {
      this.#request = { file, resolve };
    });
  }

  close(): void {
    this.#ciphers.cancel();
    this.#request = undefined;
    this.#input.value = '';
    this.#root.hidden = true;
  }

  async #unlock(): Promise<void> {
    if (!this.#request) return;
    const { file, resolve } = this.#request;
    say(this.#status, 'Decrypting…');
    try {
      resolve(await this.#ciphers.run({ action: 'decrypt', file, passphrase: this.#input.value }));
      this.close();
    } catch (error) {
      say(this.#status, messageOf(error), 'bad');
    }
  }
}
