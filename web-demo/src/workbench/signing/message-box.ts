import type { Hash } from 'binary-curves';
import { find } from '../../shared/dom.js';
import { attempt } from '../../shared/errors.js';
import { textOfFile } from '../find-bytes.js';
import { readMessage, readValue } from './inputs.js';

/** A file is hashed in one piece, so it must fit in memory. */
const MAX_MESSAGE_BYTES = 2 ** 30;
const LONGEST_DIGEST_BYTES = 64;

/** The message: typed text, or a file. A file is one more choice under "Message is", so the text is never lost. */
export class MessageBox {
  readonly #text = find('textarea', '#signing-message');
  readonly #encoding = find('select', '#signing-encoding');
  readonly #fileOption = new Option('', 'file');
  #file: File | undefined;

  constructor() {
    this.#encoding.addEventListener('input', () => this.#showChoice());
  }

  read(hash: Hash): { message: Uint8Array | File; prehashed: boolean } {
    const encoding = this.#encoding.value;
    const message = encoding === 'file' ? this.#file : readMessage(this.#text.value, encoding, hash);
    if (!message) throw new Error('No file is open.');
    return { message, prehashed: encoding === 'digest' };
  }

  async open(file: File): Promise<void> {
    if (file.size > MAX_MESSAGE_BYTES) throw new Error('it is over 1 GB. Paste its line from sha256sum as a digest');
    // Where a digest is asked for, a file that holds one is not itself the message.
    const text = this.#encoding.value === 'digest' ? await textOfFile(file).catch(() => '') : '';
    if (attempt(() => readValue(text).length <= LONGEST_DIGEST_BYTES)) {
      this.#text.value = text;
      return;
    }
    this.setFile(file);
  }

  /** Without a file, after one failed to open: the message before must not pass for it. */
  setFile(file?: File): void {
    this.#file = file;
    this.#fileOption.text = file ? `The file ${file.name}` : 'A file';
    this.#encoding.append(this.#fileOption);
    this.#encoding.value = 'file';
    const about = file && `${file.name}: ${file.size.toLocaleString('en')} bytes, exactly as saved.`;
    find('p', '#signing-file').textContent = about ?? 'No file is open.';
    this.#showChoice();
  }

  #showChoice(): void {
    this.#text.hidden = this.#encoding.value === 'file';
    find('p', '#signing-file').hidden = !this.#text.hidden;
  }
}
