import { find, say } from '../shared/dom.js';
import { download } from '../shared/transfer.js';
import { FORMATS } from './formats.js';
import type { Keys } from './keys/key.js';
import { Tool } from './tool.js';

/** Returns a function to call when a key changes. */
export function setUpConvert(keys: () => Keys): () => void {
  const tool = new Tool('convert');
  const formatSelect = find('select', '#convert-format');
  const format = () => FORMATS[formatSelect.selectedIndex];

  function update(): void {
    const key = keys()[find('select', '#convert-key').value as keyof Keys];
    say(find('p', '#convert-note'), (key && format().caution?.(key)) ?? '', 'warning');
    tool.show(key ? 'Converting…' : 'Paste or generate a key above.', () => key && format().write(key));
  }

  formatSelect.append(...FORMATS.map(({ name }) => new Option(name)));
  find('fieldset', '#convert').addEventListener('input', update);
  find('button', '#convert-download').addEventListener('click', () => {
    if (tool.result) download(format().fileName, tool.result);
  });
  return update;
}
