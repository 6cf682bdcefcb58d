import { find, say } from '../shared/dom.js';
import { messageOf } from '../shared/errors.js';
import { toHex } from '../shared/hex.js';
import { copyOnClick } from '../shared/transfer.js';

export type Output = string | Uint8Array;

/** A fieldset with one output, which follows the keys and its own controls. Its buttons need a result. */
export class Tool {
  result: Output | undefined;
  readonly #root: HTMLFieldSetElement;
  readonly #output: HTMLOutputElement;
  #version = 0;

  constructor(id: string) {
    this.#root = find('fieldset', `#${id}`);
    this.#output = find('output', '', this.#root);
    copyOnClick(find('button', `#${id}-copy`), this.#output);
  }

  /** Shows the result, its error, or the hint while there is neither. */
  async show(hint: string, compute?: () => Output | undefined | Promise<Output>): Promise<void> {
    const version = ++this.#version;
    this.#setResult(undefined);
    say(this.#output, hint, 'idle');
    try {
      const result = await compute?.();
      if (version !== this.#version || result === undefined) return;
      this.#setResult(result);
      say(this.#output, typeof result === 'string' ? result : toHex(result));
    } catch (error) {
      if (version === this.#version) say(this.#output, messageOf(error), 'bad');
    }
  }

  #setResult(result: Output | undefined): void {
    this.result = result;
    for (const button of this.#root.querySelectorAll('button')) button.disabled = result === undefined;
  }
}
