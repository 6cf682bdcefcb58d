// What the build scripts share: where things are, and how to run a program.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'binary-curves');

/**
 * Prints one line and exits.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`binary-curves: ${message}`);
  process.exit(1);
}

/**
 * Runs a program in the repository's root, and exits if it fails. By default its output goes to
 * stderr, because `npm pack --json` shares its stdout with the build.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) fail(`${program} ${args[0]} failed${error ? `: ${error.message}` : ''}`);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function outputOf(program, args, env) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, env, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Writes a file, and the folders above it.
 * @param {string} path
 * @param {string | Uint8Array} content
 */
export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** @param {string | Uint8Array} content */
export const sha256 = (content) => createHash('sha256').update(content).digest('hex');

/**
 * The files at or below these paths, in order. A path that does not exist has none.
 * @param {string[]} paths relative to `base`, as the results are
 * @param {string[]} [skipped] names to leave out, at any depth
 * @returns {string[]}
 */
export function filesIn(paths, skipped = [], base = root) {
  return paths.flatMap((path) => {
    const stats = statSync(join(base, path), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [path] : [];
    const names = readdirSync(join(base, path)).filter((name) => !skipped.includes(name));
    return names.sort().flatMap((name) => filesIn([`${path}/${name}`], skipped, base));
  });
}

/**
 * A hash of the names and contents of files, the same in every checkout.
 * @param {string[]} files relative to `base`
 */
export function contentHash(files, base = root) {
  return sha256(files.map((file) => `${file}\0${sha256(readFileSync(join(base, file)))}`).join('')).slice(0, 32);
}
