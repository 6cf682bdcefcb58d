// Finds Emscripten, or installs it in the user's cache folder.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder, fail, outputOf, run } from './shell.js';

const PINNED = '4.0.9';

/**
 * The same environment, with `emcc` on its PATH.
 * @param {NodeJS.ProcessEnv} env
 * @returns {NodeJS.ProcessEnv}
 */
export function withEmcc(env) {
  if (outputOf('emcc', ['--version'], env)) return env;
  const prefix = join(cacheFolder, `emscripten-${PINNED}`);
  if (!existsSync(join(prefix, 'bin/emcc'))) {
    if (!outputOf('micromamba', ['--version'])) fail('install Emscripten (https://emscripten.org) or micromamba');
    console.error(`Installing Emscripten ${PINNED} in ${prefix}`);
    const packages = ['--channel', 'conda-forge', `emscripten=${PINNED}`];
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...packages]);
  }
  return { ...env, PATH: [join(prefix, 'bin'), env.PATH].join(delimiter) };
}
