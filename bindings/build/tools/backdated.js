// Cargo recompiles a source only if its modification time is newer than the last build. An archive, `cp -p` or `mv`
// can put other content under an older time.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root, sha256, write } from './shell.js';

/**
 * Calls `clean` unless cargo is sure to notice every change since the last call with this record.
 * @param {string} record a file that is kept with cargo's output
 * @param {string[]} sources relative to `base`
 * @param {() => void} clean
 */
export function cleanIfBackdated(record, sources, clean, base = root) {
  const time = Date.now();
  /** @type {{ time: number, versions: Record<string, string> } | undefined} */
  const last = existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : undefined;
  const now = sources.map((file) => {
    // The inode's time also shows a change that was undone, and that cargo may have compiled in between.
    const { mtimeMs, ctimeMs } = statSync(join(base, file));
    return { file, mtimeMs, version: `${sha256(readFileSync(join(base, file)))} ${ctimeMs}` };
  });
  if (!last || now.some(({ file, mtimeMs, version }) => version !== last.versions[file] && mtimeMs <= last.time))
    clean();
  write(
    record,
    JSON.stringify({ time, versions: Object.fromEntries(now.map(({ file, version }) => [file, version])) }),
  );
}
