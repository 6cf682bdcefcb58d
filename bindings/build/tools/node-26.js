// A newer Node, whose V8 has relaxed SIMD, for the tests and the benchmark.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, outputOf, run } from './shell.js';

/** The path of Node 26: this one, or one that micromamba keeps in the user's cache folder. Undefined without either. */
export function findNode26() {
  if (process.versions.node.startsWith('26.')) return process.execPath;
  const prefix = join(cacheFolder, 'node-26');
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  if (!existsSync(node)) {
    if (!outputOf('micromamba', ['--version'])) return undefined;
    console.error(`Installing Node 26 in ${prefix}`);
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=26']);
  }
  return node;
}
