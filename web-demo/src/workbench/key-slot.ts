import type { Curve } from 'binary-curves';
import type { Entry } from 'binary-curves/keys';
import { addCurveOptions } from '../shared/curves.js';
import { create, fillFromTemplate, find } from '../shared/dom.js';
import { messageOf } from '../shared/errors.js';
import { Field } from '../shared/field.js';
import { acceptFiles } from '../shared/transfer.js';
import { describeBytes, describeKey } from './describe.js';
import { findBytes, textOfFile } from './find-bytes.js';
import { type Key, type KeyFile, LAYOUTS, type Layout, type Offer } from './keys/key.js';
import { loadKeys } from './keys/load.js';
import { PassphrasePrompt } from './passphrase/prompt.js';

interface Owner {
  isTheirs: boolean;
  onChange(): void;
  /** For a generated key, when the slot has no curve chosen. */
  suggestCurve(): Curve | undefined;
}

/** What the visitor put in the slot. */
type Content = Record<'text' | 'curve' | 'layout', string>;

/** A place to paste, drop or generate one key. */
export class KeySlot {
  /** Undefined while the text is empty, refused or in doubt. */
  key: Key | undefined;
  readonly #root: HTMLElement;
  readonly #owner: Owner;
  readonly #field: Field;
  readonly #curve: HTMLSelectElement;
  readonly #layout: HTMLSelectElement;
  readonly #prompt: PassphrasePrompt;
  /** So that a change of menu does not ask for the passphrase again. */
  #unlocked: { text: string; entries: Entry[] } | undefined;
  /** What buttons and files have replaced, the latest last. Undo and Redo move it from one to the other, and drop none. */
  readonly #history = { undo: [] as Content[], redo: [] as Content[] };
  /** Counts changes, so that a slow reading cannot overwrite a later one. */
  #version = 0;

  constructor(root: HTMLElement, owner: Owner) {
    fillFromTemplate(root, 'key-slot');
    this.#root = root;
    this.#owner = owner;
    this.#field = new Field(find('textarea', '', root));
    this.#curve = find('select', '.curve', root);
    this.#layout = find('select', '.layout', root);
    this.#prompt = new PassphrasePrompt(find('div', '.passphrase', root));
    addCurveOptions(this.#curve);
    this.#layout.append(...Object.entries(LAYOUTS).map(([id, name]) => new Option(name, id)));

    for (const control of [this.#field.input, this.#curve, this.#layout]) {
      control.addEventListener('input', () => this.#read());
    }
    acceptFiles(
      root,
      async (file) => this.#replace({ text: await textOfFile(file) }),
      (message) => {
        // The key before goes too, or its results would pass for the file's.
        this.#replace({ text: '' });
        this.#field.showError(message);
      },
    );
    const { undo, redo } = this.#history;
    const actions = {
      generate: () => this.#generate().catch((error) => this.#field.showError(messageOf(error))),
      clear: () => this.#replace({ text: '', curve: '', layout: '' }),
      undo: () => this.#replace(undo.pop(), redo),
      redo: () => this.#replace(redo.pop()),
    };
    for (const [name, action] of Object.entries(actions))
      find('button', `.${name}`, root).addEventListener('click', action);
  }

  #replace(content: Partial<Content> = {}, keepIn = this.#history.undo): void {
    const before = { text: this.#field.input.value, curve: this.#curve.value, layout: this.#layout.value };
    if (before.text.trim() !== '') keepIn.push(before);
    const { text, curve, layout } = { ...before, ...content };
    [this.#field.input.value, this.#curve.value, this.#layout.value] = [text, curve, layout];
    for (const [name, kept] of Object.entries(this.#history)) {
      find('button', `.${name}`, this.#root).disabled = kept.length === 0;
    }
    this.#read();
  }

  async #generate(): Promise<void> {
    const { exportSecretKey, getCurve } = await loadKeys();
    const curve = (!this.#curve.value && this.#owner.suggestCurve()) || getCurve(this.#curve.value || 'sect283k1');
    this.#replace({ text: exportSecretKey(curve, curve.keygen().secretKey) });
  }

  async #read(): Promise<void> {
    const version = ++this.#version;
    const text = this.#field.input.value;
    if (this.#unlocked?.text !== text) this.#unlocked = undefined;
    this.#prompt.close();
    this.#show({});
    const bytesNote = find('p', '.found', this.#root);
    bytesNote.replaceChildren();
    if (text.trim() === '') return;
    const decrypt = async (file: KeyFile) => {
      this.#unlocked ??= { text, entries: await this.#prompt.decrypt(file) };
      return this.#unlocked.entries;
    };
    try {
      const found = findBytes(text);
      if (found) bytesNote.append(...describeBytes(found, text));
      const waiting = bytesNote.appendChild(new Text(' Reading…'));
      const { readKey, getCurve } = await loadKeys().finally(() => waiting.remove());
      if (version !== this.#version) return;
      const curve = this.#curve.value ? getCurve(this.#curve.value) : undefined;
      const layout = (this.#layout.value || undefined) as Layout | undefined;
      const offer = await readKey(text, found, { curve, layout, isTheirs: this.#owner.isTheirs, decrypt });
      if (version === this.#version) this.#show(offer);
    } catch (error) {
      if (version === this.#version) this.#show({ doubt: messageOf(error) });
    }
  }

  /** An answer holds only until the text or a menu changes. */
  #show({ key, doubt = '', prompt = '', choices = [] }: Offer): void {
    const options = choices.map((choice) => {
      const state = { disabled: !choice.key, checked: key && choice.key === key };
      const radio = Object.assign(create('input'), { type: 'radio', name: `${this.#root.id}-choice` }, state);
      radio.addEventListener('change', () => this.#setKey(choice.key));
      return create('label', 'check', radio, choice.label);
    });
    const fieldset = find('fieldset', '.choices', this.#root);
    fieldset.replaceChildren(create('legend', '', prompt), ...options);
    fieldset.hidden = choices.length === 0;
    this.#setKey(key, doubt);
  }

  #setKey(key: Key | undefined, doubt = ''): void {
    this.key = key;
    this.#field.showError(doubt);
    find('p', '.summary', this.#root).replaceChildren(...(key ? describeKey(key) : []));
    this.#owner.onChange();
  }
}
