import { type Curve, getCurve } from 'binary-curves';
import { addCurveOptions, allCurves } from '../shared/curves.js';
import { create, fillFromTemplate, find } from '../shared/dom.js';
import { messageOf } from '../shared/errors.js';
import { Field } from '../shared/field.js';
import type { FoundBytes } from '../shared/hex.js';
import { acceptDrops, openOnClick } from '../shared/transfer.js';
import { describeBytes, describeKey } from './describe.js';
import { type Hints, type Key, type KeyFile, LAYOUTS, type Layout, Question } from './keys/key.js';
import { loadFiles } from './keys/load.js';
import { readKey } from './keys/read-key.js';
import { PassphrasePrompt } from './passphrase/prompt.js';
import { findBytes, textOfFile } from './text/find-bytes.js';

interface Owner {
  isTheirs: boolean;
  onChange(): void;
  /** For a generated key, when the slot has no curve chosen. */
  suggestCurve(): Curve;
}

/** What the visitor put in the slot. */
interface Content {
  text: string;
  curve: string;
  layout: string;
}

/** A place to paste, drop or generate one key. */
export class KeySlot {
  /** Undefined while the text is empty, refused or in doubt. */
  key: Key | undefined;
  readonly #root: HTMLElement;
  readonly #owner: Owner;
  readonly #field: Field;
  readonly #curve: HTMLSelectElement;
  readonly #layout: HTMLSelectElement;
  readonly #undo: HTMLButtonElement;
  readonly #prompt: PassphrasePrompt;
  /** So that a change of menu does not ask for the passphrase again. */
  #unlocked: { text: string; plain: KeyFile } | undefined;
  /** What buttons and files have replaced, the latest last. */
  readonly #replaced: Content[] = [];
  /** Counts changes, so that a slow reading cannot overwrite a later one. */
  #version = 0;

  constructor(root: HTMLElement, owner: Owner) {
    fillFromTemplate(root, 'key-slot');
    this.#root = root;
    this.#owner = owner;
    this.#field = new Field(find('textarea', '', root));
    this.#curve = find('select', '.curve', root);
    this.#layout = find('select', '.layout', root);
    this.#undo = find('button', '.undo', root);
    this.#prompt = new PassphrasePrompt(find('div', '.passphrase', root));
    addCurveOptions(this.#curve, allCurves);
    this.#layout.append(...Object.entries(LAYOUTS).map(([id, name]) => new Option(name, id)));

    for (const control of [this.#field.input, this.#curve, this.#layout]) {
      control.addEventListener('input', () => this.#read());
    }
    openOnClick(find('button', '.open', root), find('input', '[type=file]', root), (file) => this.#open(file));
    acceptDrops(
      root,
      (file) => this.#open(file),
      (error) => this.#failToOpen(error.message),
    );
    find('button', '.generate', root).addEventListener('click', () => this.#generate());
    find('button', '.clear', root).addEventListener('click', () => this.#replace({ text: '', curve: '', layout: '' }));
    this.#undo.addEventListener('click', () => this.#fill(this.#replaced.pop() ?? {}));
  }

  #hints(): Hints {
    const curve = this.#curve.value ? getCurve(this.#curve.value) : undefined;
    return { curve, layout: (this.#layout.value || undefined) as Layout | undefined, isTheirs: this.#owner.isTheirs };
  }

  #replace(content: Partial<Content>): void {
    const text = this.#field.input.value;
    if (text.trim() !== '') this.#replaced.push({ text, curve: this.#curve.value, layout: this.#layout.value });
    this.#fill(content);
  }

  #fill({ text, curve, layout }: Partial<Content>): void {
    this.#field.input.value = text ?? this.#field.input.value;
    this.#curve.value = curve ?? this.#curve.value;
    this.#layout.value = layout ?? this.#layout.value;
    this.#undo.disabled = this.#replaced.length === 0;
    this.#read();
  }

  async #generate(): Promise<void> {
    const curve = this.#hints().curve ?? this.#owner.suggestCurve();
    try {
      const { exportSecretKey } = await loadFiles();
      this.#replace({ text: exportSecretKey(curve, curve.keygen().secretKey) });
    } catch (error) {
      this.#field.showError(messageOf(error));
    }
  }

  async #open(file: File): Promise<void> {
    try {
      this.#replace({ text: await textOfFile(file) });
    } catch (error) {
      this.#failToOpen(`Could not open ${file.name}: ${messageOf(error)}.`);
    }
  }

  /** The key before goes too, or its results would pass for the file's. */
  #failToOpen(message: string): void {
    this.#replace({ text: '' });
    this.#field.showError(message);
  }

  async #read(): Promise<void> {
    const version = ++this.#version;
    const text = this.#field.input.value;
    if (this.#unlocked?.text !== text) this.#unlocked = undefined;
    this.#prompt.close();
    this.#offer([]);
    this.#showBytes(undefined);
    this.#setKey(undefined);
    if (text.trim() === '') return this.#field.showError('');
    const decrypt = async (file: KeyFile) => {
      if (version !== this.#version) return file;
      this.#field.showError('');
      this.#unlocked ??= { text, plain: await this.#prompt.decrypt(file) };
      return this.#unlocked.plain;
    };
    try {
      const found = findBytes(text);
      this.#showBytes(found);
      const key = await readKey(text, found, { ...this.#hints(), decrypt });
      if (version === this.#version) this.#setKey(key);
    } catch (error) {
      if (version !== this.#version) return;
      this.#field.showError(messageOf(error));
      if (error instanceof Question) this.#offer(error.readings);
    }
  }

  #setKey(key: Key | undefined): void {
    this.key = key;
    if (key) this.#field.showError('');
    find('p', '.summary', this.#root).replaceChildren(...(key ? describeKey(key) : []));
    this.#owner.onChange();
  }

  /** An answer holds only until the text or a menu changes. */
  #offer(readings: readonly Key[]): void {
    const options = readings.map((key) => {
      const radio = Object.assign(create('input'), { type: 'radio', name: `${this.#root.id}-reading` });
      radio.addEventListener('change', () => this.#setKey(key));
      return create('label', 'check', radio, key.source);
    });
    find('fieldset', '.readings', this.#root).hidden = readings.length === 0;
    find('div', '.options', this.#root).replaceChildren(...options);
  }

  #showBytes(found: FoundBytes | undefined): void {
    find('p', '.found', this.#root).replaceChildren(...(found ? describeBytes(found, this.#field.input.value) : []));
  }
}
