// Release builds for this machine and for Emscripten.
import { join, resolve } from 'node:path';
import { rustFiles } from './compile-modules.js';
import { cleanIfBackdated } from './tools/backdated.js';
import { fail, outputOf, root, run } from './tools/shell.js';
import { rustEnvironment } from './tools/toolchain.js';

const EMSCRIPTEN_TARGET = 'wasm32-unknown-emscripten';

/** Every build names all of these, so that core has the same features in each and compiles once. */
const PACKAGES = {
  native: ['c', 'native', 'bench', 'secret-checks', 'stepper'].map((name) => `binary-curves-${name}`),
  emscripten: ['binary-curves-c', 'binary-curves-bench'],
};

/** @param {string | undefined} word */
export function platformNamed(word) {
  return word === 'native' || word === 'emscripten' ? word : fail(`expected native or emscripten, got ${word}`);
}

/**
 * Returns the folder that holds what was built.
 * @param {'native' | 'emscripten'} platform
 * @param {string[]} selection which of cargo's targets to build
 * @param {(env: NodeJS.ProcessEnv) => NodeJS.ProcessEnv} [adjust]
 */
export function buildRelease(platform, selection, adjust = (env) => env) {
  const env = adjust(rustEnvironment(platform === 'emscripten' ? EMSCRIPTEN_TARGET : undefined));
  const target = resolve(root, env.CARGO_TARGET_DIR ?? 'target');
  const packages = PACKAGES[platform].flatMap((name) => ['--package', name]);
  const args = ['build', '--release', '--target-dir', target, ...packages, ...selection];
  cleanIfBackdated(join(target, `${platform}-sources.json`), rustFiles('bindings/c', 'bindings/native'), () => {
    const where = ['--target-dir', target, ...(platform === 'native' ? [] : ['--target', EMSCRIPTEN_TARGET])];
    run('cargo', ['clean', '--quiet', '--workspace', '--release', ...where], { env });
  });
  if (platform === 'native') {
    run('cargo', args, { env });
    return join(target, 'release');
  }
  const flags = ['-Ctarget-feature=+simd128', '-Cpanic=abort'].join('\x1f');
  run('cargo', [...args, '--target', EMSCRIPTEN_TARGET], { env: { ...env, CARGO_ENCODED_RUSTFLAGS: flags } });
  return join(target, EMSCRIPTEN_TARGET, 'release');
}

/**
 * What the toolchain calls a library, such as `libNAME.a`, or `NAME.lib` with MSVC.
 * @param {'native' | 'emscripten'} platform
 * @param {'staticlib' | 'cdylib'} kind
 * @param {string} name
 */
export function libraryFile(platform, kind, name) {
  const target = platform === 'emscripten' ? EMSCRIPTEN_TARGET : undefined;
  const args = ['-', '--print', 'file-names', '--crate-type', kind, '--crate-name', name];
  const file = outputOf('rustc', target ? [...args, '--target', target] : args, rustEnvironment(target));
  return file ?? fail('rustc did not say what it calls a library');
}
