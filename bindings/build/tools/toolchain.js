// Finds a Rust toolchain that has a given target, or makes one in the user's cache folder.
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { cacheFolder, fail, outputOf, run } from './shell.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';
/** conda-forge has no libraries for it, so there the sources of Rust's own stand in. */
export const BARE_TARGET = 'x86_64-unknown-none';
const PINNED = '1.93.1';

const condaPrefix = join(cacheFolder, `rust-${PINNED}`);
const rustupVariables = { RUSTUP_HOME: join(cacheFolder, 'rustup'), RUSTUP_TOOLCHAIN: PINNED };

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} target
 */
export function hasLibraries(env, target) {
  const libraries = outputOf('rustc', ['--print', 'target-libdir', '--target', target], env);
  return libraries !== undefined && existsSync(libraries);
}

/**
 * Where the sources of Rust's own libraries are, if they are installed.
 * @param {NodeJS.ProcessEnv} env
 */
export function rustSources(env) {
  return `${outputOf('rustc', ['--print', 'sysroot'], env)}/lib/rustlib/src/rust`;
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} target
 */
function isUsable(env, target) {
  const version = outputOf('cargo', ['--version'], env)?.split(' ')[1];
  if (!version || version.localeCompare('1.93', 'en', { numeric: true }) < 0) return false;
  return hasLibraries(env, target) || (target === BARE_TARGET && existsSync(`${rustSources(env)}/library`));
}

/**
 * Puts rustup's own programs first, as the `cargo` on PATH may be a distribution's, which ignores rustup's variables.
 * @param {NodeJS.ProcessEnv} env
 * @returns {NodeJS.ProcessEnv | undefined}
 */
function withRustupFirst(env) {
  const cargo = outputOf('rustup', ['which', 'cargo'], env);
  return cargo ? { ...env, PATH: [dirname(cargo), process.env.PATH].join(delimiter) } : undefined;
}

/**
 * The environment in which `cargo` can build for the target, and for this machine.
 * @param {string} [target]
 * @returns {NodeJS.ProcessEnv}
 */
export function rustEnvironment(target = WASM_TARGET) {
  // A mere look at rustup's cargo must not start a download.
  const own = { ...process.env, RUSTUP_AUTO_INSTALL: '0' };
  const condaFolders = [join(condaPrefix, 'bin'), join(condaPrefix, 'Library', 'bin')];
  const conda = { ...own, PATH: [...condaFolders, process.env.PATH].join(delimiter) };
  const rustup = { ...own, ...rustupVariables };

  if (isUsable(own, target)) return own;
  if (existsSync(condaPrefix) && isUsable(conda, target)) return conda;
  const installed = existsSync(rustupVariables.RUSTUP_HOME) && withRustupFirst(rustup);
  if (installed && isUsable(installed, target)) return installed;

  if (outputOf('micromamba', ['--version'])) {
    console.error(`Installing Rust ${PINNED} for ${target} in ${condaPrefix}`);
    const packages = [`rust=${PINNED}`, `${target === BARE_TARGET ? 'rust-src' : `rust-std-${target}`}=${PINNED}`];
    const command = existsSync(join(condaPrefix, 'conda-meta')) ? 'install' : 'create';
    run('micromamba', [command, '--yes', '--quiet', '--prefix', condaPrefix, '--channel', 'conda-forge', ...packages]);
    return conda;
  }
  if (outputOf('rustup', ['--version'], own)) {
    console.error(`Installing Rust ${PINNED} for ${target} in ${rustupVariables.RUSTUP_HOME}`);
    const parts = ['--profile', 'minimal', '--component', 'clippy,rustfmt', '--target', target];
    run('rustup', ['toolchain', 'install', PINNED, '--no-self-update', ...parts], { env: rustup });
    return withRustupFirst(rustup) ?? fail(`rustup installed Rust ${PINNED}, but cannot find its cargo`);
  }
  return fail(`install rustup (https://rustup.rs) or micromamba: the build needs Rust 1.93 with ${target}`);
}
