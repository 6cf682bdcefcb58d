// The ways in and out of the page: the clipboard and files.
import { create, find } from './dom.js';
import { messageOf } from './errors.js';

const FEEDBACK_MS = 1500;

/** Where the clipboard is refused, as it is over plain HTTP, the text is selected instead. */
export function copyOnClick(button: HTMLButtonElement, source: HTMLElement): void {
  const label = button.textContent;
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(source instanceof HTMLTextAreaElement ? source.value : source.textContent);
      button.textContent = 'Copied';
    } catch {
      if (source instanceof HTMLTextAreaElement) source.select();
      else getSelection()?.selectAllChildren(source);
      button.textContent = 'Selected: copy it';
    }
    setTimeout(() => {
      button.textContent = label;
    }, FEEDBACK_MS);
  });
}

export function download(name: string, content: string | Uint8Array): void {
  const link = create('a');
  link.href = URL.createObjectURL(new Blob([content.slice()], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), FEEDBACK_MS);
}

/** By the zone's `.open` button, or by a drop on it. What `open` throws follows the file's name. */
export function acceptFiles(
  zone: HTMLElement,
  open: (file: File) => Promise<void>,
  onError: (message: string) => void,
): void {
  // One at a time, so that a slow file cannot replace a later one.
  let queue = Promise.resolve();
  function take([file, ...others]: File[]): void {
    if (others.length > 0)
      onError(`${others.length + 1} files were dropped here, and none was opened. Drop one at a time.`);
    else if (file) {
      queue = queue
        .then(() => open(file))
        .catch((error) => onError(`Could not open ${file.name}: ${messageOf(error)}.`));
    }
  }

  const input = find('input', '[type=file]', zone);
  find('button', '.open', zone).addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    take(Array.from(input.files ?? []));
    // So that choosing the same file again counts as a change.
    input.value = '';
  });
  zone.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    zone.classList.add('dragging');
  });
  zone.addEventListener('dragleave', () => zone.classList.remove('dragging'));
  zone.addEventListener('drop', (event) => {
    zone.classList.remove('dragging');
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    take(Array.from(files));
  });
}
