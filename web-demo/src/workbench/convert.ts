import { find, say } from '../shared/dom.js';
import { download } from '../shared/transfer.js';
import { FORMATS } from './formats.js';
import { type Key, type Keys, ordinary } from './keys/key.js';
import { createCiphers } from './passphrase/ciphers.js';
import { type Output, Tool } from './tool.js';

/** Returns a function to call when a key changes. */
export function setUpConvert(keys: () => Keys): () => void {
  const tool = new Tool('convert');
  const formatSelect = find('select', '#convert-format');
  const passphraseInput = find('input', '#convert-passphrase');
  const ciphers = createCiphers<string>();
  const format = () => FORMATS[formatSelect.selectedIndex];

  async function convert(key: Key): Promise<Output> {
    const [{ write, writeDstu, isEncrypted }, passphrase] = [format(), passphraseInput.value];
    const file = writeDstu?.(key) ?? (await write(ordinary(key)));
    return isEncrypted ? ciphers.run({ action: 'encrypt', file, passphrase }) : file;
  }

  function update(): void {
    const key = keys()[find('select', '#convert-key').value as keyof Keys];
    const { caution, isEncrypted } = format();
    ciphers.cancel();
    find('label', '#convert-protection').hidden = !isEncrypted;
    say(find('p', '#convert-note'), (key && caution?.(key)) ?? '', 'warning');
    if (!key) tool.show('Paste or generate a key above.');
    else if (isEncrypted && passphraseInput.value === '') tool.show('Type a passphrase.');
    else tool.show('Converting…', () => convert(key));
  }

  formatSelect.append(...FORMATS.map(({ name }) => new Option(name)));
  find('fieldset', '#convert').addEventListener('input', update);
  find('button', '#convert-download').addEventListener('click', () => {
    if (tool.result) download(format().fileName, tool.result);
  });
  return update;
}
