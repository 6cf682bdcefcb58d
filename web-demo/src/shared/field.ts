import { find } from './dom.js';
import { messageOf } from './errors.js';

let fieldCount = 0;

/** A text area with a place for its error beside it. */
export class Field {
  readonly input: HTMLTextAreaElement;
  readonly #error: HTMLElement;

  constructor(input: HTMLTextAreaElement) {
    this.input = input;
    this.#error = find('p', '.error', input.closest('.field') ?? undefined);
    this.#error.id = `field-error-${++fieldCount}`;
    input.setAttribute('aria-describedby', this.#error.id);
  }

  /** What `parse` makes of the text; or undefined, with its error shown. */
  read<Value>(parse: (text: string) => Value): Value | undefined {
    try {
      const value = parse(this.input.value);
      this.showError('');
      return value;
    } catch (error) {
      this.showError(messageOf(error));
      return undefined;
    }
  }

  clear(): void {
    this.input.value = '';
    this.showError('');
  }

  showError(message: string): void {
    // Setting the same text again would have a screen reader repeat it at each keystroke.
    if (this.#error.textContent !== message) this.#error.textContent = message;
    this.input.setAttribute('aria-invalid', String(message !== ''));
  }
}
