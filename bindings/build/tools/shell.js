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

/**
 * A hash of the names and contents of files and folders, the same in every checkout.
 * @param {string[]} paths relative to the repository's root
 * @param {string[]} skipped names to leave out, at any depth
 */
export function contentHash(paths, skipped) {
  const hash = createHash('sha256');
  /** @param {string} path */
  const add = (path) => {
    const full = join(root, path);
    if (statSync(full).isDirectory()) {
      for (const name of readdirSync(full).sort()) if (!skipped.includes(name)) add(`${path}/${name}`);
    } else {
      const content = readFileSync(full);
      hash.update(`${path}\0${content.length}\0`).update(content);
    }
  };
  paths.forEach(add);
  return hash.digest('hex').slice(0, 32);
}
