import type { Entry } from 'binary-curves/keys';
import { find, say } from '../../shared/dom.js';
import { messageOf, reasonOf } from '../../shared/errors.js';
import type { KeyFile } from '../keys/key.js';
import { createCiphers } from './ciphers.js';

/** Asks for the passphrase of a slot's file. */
export class PassphrasePrompt {
  readonly #root: HTMLElement;
  readonly #input: HTMLInputElement;
  /** Shown once a file's key turns out to have a passphrase of its own. */
  readonly #second: HTMLLabelElement;
  readonly #status: HTMLElement;
  readonly #ciphers = createCiphers<Entry[]>();
  #request: { file: KeyFile; resolve(entries: Entry[]): void } | undefined;

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#input = find('input', '', root);
    this.#second = find('label', '.second', root);
    this.#status = find('p', '', root);
    find('button', '', root).addEventListener('click', () => this.#unlock());
    root.addEventListener('keydown', ({ key, target }) => {
      if (key === 'Enter' && target instanceof HTMLInputElement) this.#unlock();
    });
  }

  /** Resolves to the file's entries once a passphrase opens it, and never if the prompt is closed first. */
  decrypt(file: KeyFile): Promise<Entry[]> {
    this.#root.hidden = false;
    say(this.#status, 'This file is encrypted.');
    return new Promise((resolve) => {
      this.#request = { file, resolve };
    });
  }

  close(): void {
    this.#ciphers.cancel();
    this.#request = undefined;
    for (const input of this.#root.querySelectorAll('input')) input.value = '';
    this.#root.hidden = this.#second.hidden = true;
  }

  async #unlock(): Promise<void> {
    if (!this.#request) return;
    const { file, resolve } = this.#request;
    const keyPassphrase = this.#second.hidden ? undefined : find('input', '', this.#second).value;
    say(this.#status, 'Decrypting…');
    try {
      resolve(await this.#ciphers.run({ action: 'decrypt', file, passphrase: this.#input.value, keyPassphrase }));
      this.close();
    } catch (error) {
      if (reasonOf(error) === 'WRONG_KEY_PASSPHRASE') this.#second.hidden = false;
      say(this.#status, messageOf(error), 'bad');
    }
  }
}
