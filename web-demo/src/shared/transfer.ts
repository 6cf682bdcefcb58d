// The ways in and out of the page: the clipboard and files.
import { create } from './dom.js';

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

export function openOnClick(button: HTMLButtonElement, input: HTMLInputElement, onFile: (file: File) => void): void {
  button.addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    const file = input.files?.[0];
    // So that choosing the same file again counts as a change.
    input.value = '';
    if (file) onFile(file);
  });
}

export function acceptDrops(zone: HTMLElement, onFile: (file: File) => void, onError: (error: Error) => void): void {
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
    if (files.length === 1) onFile(files[0]);
    else onError(new Error(`${files.length} files were dropped here, and none was opened. Drop one at a time.`));
  });
}
