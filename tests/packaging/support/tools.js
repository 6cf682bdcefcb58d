// The runtimes and tools of tests/runtimes/package.json, which a git install of the package need not fetch.
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findNode26 } from '../../../bindings/build/index.js';
import { root } from '../../support/node.js';

export const toolsFolder = join(root, 'tests/runtimes');
export const requireTool = createRequire(join(toolsFolder, 'package.json'));
export const toolScript = (name) => join(toolsFolder, 'node_modules/.bin', name);

/** A program in its maker's package for this platform. No install script has run to link it anywhere else. */
export function toolBinary(scope, path) {
  const folder = join(toolsFolder, 'node_modules', scope);
  return join(folder, readdirSync(folder)[0], path);
}

/** Each is a name, a program and its flags. */
export const runtimes = () => [
  [`Node ${process.versions.node}`, process.execPath, []],
  ['Node 26', findNode26(), []],
  ['Bun', toolBinary('@oven', 'bin/bun'), ['--no-install']],
  // With no permissions.
  ['Deno', toolBinary('@deno', 'deno'), ['run', '--no-prompt', '--cached-only']],
];

/** What a program prints on each stream. It gets none of this test run's settings, and keeps its caches in `cwd`. */
export function runTool(program, args, cwd, variables = {}) {
  const quiet = { DO_NOT_TRACK: '1', DENO_NO_UPDATE_CHECK: '1', NO_COLOR: '1' };
  const env = { PATH: process.env.PATH, HOME: cwd, ...quiet, ...variables };
  return promisify(execFile)(program, args, { cwd, env, timeout: 120_000 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}
