// A cache of folders that checkouts share. An entry whose files have changed since it was stored does not count.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { contentHash, filesIn, write } from './shell.js';

const ENTRIES_KEPT = 40;
const CHECKSUM = 'checksum';

/** @param {string} entry */
const checksumOf = (entry) => contentHash(filesIn(['.'], [CHECKSUM], entry), entry);

/** @param {string} entry */
function isIntact(entry) {
  const [stored] = filesIn([CHECKSUM], [], entry);
  return stored !== undefined && readFileSync(join(entry, stored), 'utf8') === checksumOf(entry);
}

/**
 * The folder for the present key, which `fill` writes if there is none.
 * @param {string} cache
 * @param {() => string} key
 * @param {(folder: string) => void} fill
 */
export function cached(cache, key, fill) {
  for (;;) {
    const entry = join(cache, key());
    if (isIntact(entry)) {
      utimesSync(entry, new Date(), new Date());
      removeOldEntries(cache);
      return entry;
    }
    mkdirSync(cache, { recursive: true });
    const staging = mkdtempSync(join(cache, 'unfinished-'));
    fill(staging);
    write(join(staging, CHECKSUM), checksumOf(staging));
    // Sources that changed meanwhile may be in it in part, and another checkout may have finished first.
    if (join(cache, key()) !== entry || isIntact(entry)) {
      rmSync(staging, { recursive: true });
    } else {
      rmSync(entry, { recursive: true, force: true });
      renameSync(staging, entry);
    }
  }
}

/** @param {string} cache */
function removeOldEntries(cache) {
  const newestFirst = readdirSync(cache)
    .map((name) => join(cache, name))
    .map((path) => ({ path, used: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.used - a.used);
  for (const { path } of newestFirst.slice(ENTRIES_KEPT)) rmSync(path, { recursive: true, force: true });
}
