import { refuseOptions } from '../boundary/options.js';
import { keys } from '../generated/modules/keys.js';
import { type Entry, entriesIn } from './entries.js';
import { unwrapFile } from './failures.js';
import { withFile } from './file.js';

/**
 * Every key and certificate of a file, of any algorithm, in the file's order.
 * @example importKey(readEntries(bundle)[1].der);
 * @throws `INVALID_KEY_FILE` if any of the file is encrypted: use `decryptEntries`.
 */
export function readEntries(file: string | Uint8Array): Entry[];
export function readEntries(file: string | Uint8Array, options?: unknown): Entry[] {
  refuseOptions(options);
  return entriesIn(withFile(file, (bytes) => unwrapFile(keys.callBriefly('read_entries', [bytes]))));
}
