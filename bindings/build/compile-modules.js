// Compiles the WebAssembly modules, or finds them in the user's cache folder by the hash of their sources.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { cacheFolder, contentHash, outputOf, root, run } from './tools/shell.js';
import { rustEnvironment, rustSources, WASM_TARGET } from './tools/toolchain.js';

/** The stack is the first thing in a module's memory. The loader wipes all of it after each call. */
const STACK_BYTES = 64 * 1024;

const PROFILE = 'wasm';
const BUILDS_KEPT = 40;
const builds = join(cacheFolder, 'modules');

/** Every file in bindings/wasm/modules is a module. */
export const moduleNames = readdirSync(join(root, 'bindings/wasm/modules'))
  .filter((file) => file.endsWith('.rs'))
  .map((file) => basename(file, '.rs'));

export const wasmArguments = ['-p', 'binary-curves-wasm', '--examples', '--target', WASM_TARGET, '--profile', PROFILE];

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmEnvironment(env) {
  const rustCommit = outputOf('rustc', ['-vV'], env)?.match(/commit-hash: (\w+)/)?.[1];
  const flags = [
    '-Ctarget-feature=+simd128',
    // The time goes to the emitted kernel, so less inlining costs no speed, and saves a quarter of the size.
    '-Cllvm-args=-inline-threshold=40',
    '-Cllvm-args=-inlinehint-threshold=120',
    '-Cllvm-args=-unroll-runtime=false',
    '-Cno-vectorize-loops',
    // WebAssembly has no 128-bit product, so big integers are faster on 32-bit limbs.
    '--cfg=cpubits="32"',
    // Tells the module finisher which data is what.
    '-Clink-arg=--emit-relocs',
    '-Clink-arg=--stack-first',
    `-Clink-arg=-zstack-size=${STACK_BYTES}`,
    // A module's layout must not depend on these folders, as checkouts share its build.
    `--remap-path-prefix=${root}=`,
    `--remap-path-prefix=${env.CARGO_HOME ?? join(homedir(), '.cargo')}=`,
    // What Rust calls its own sources where they are not installed.
    `--remap-path-prefix=${rustSources(env)}=/rustc/${rustCommit}`,
  ];
  return {
    ...env,
    CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f'),
    BINARY_CURVES_RELAXED_SWIZZLE: '1',
    BINARY_CURVES_HOST_WIPES_STACK: '1',
  };
}

/** Names the build that the present Rust sources give. */
export function rustHash() {
  const tools = ['bindings/build/module-finisher', 'bindings/build/compile-modules.js'];
  return contentHash(
    ['Cargo.toml', 'Cargo.lock', 'core', 'bindings/operations', 'bindings/wasm', ...tools],
    ['tests', 'fuzz', 'target'],
  );
}

/** Returns the folder that holds the module finisher's output for every module. */
export function compileModules() {
  if (!existsSync(join(builds, rustHash()))) compileIntoCache();
  const folder = join(builds, rustHash());
  utimesSync(folder, new Date(), new Date());
  return folder;
}

function compileIntoCache() {
  const env = rustEnvironment();
  const target = resolve(root, env.CARGO_TARGET_DIR ?? 'target');
  const compiled = moduleNames.map((name) => join(target, WASM_TARGET, PROFILE, 'examples', `${name}.wasm`));

  // Cargo may update its lock file, so let it do that before the hash is taken.
  run('cargo', ['tree', '-p', 'binary-curves-wasm', '--quiet'], { env, stdio: ['ignore', 'ignore', 2] });
  const hash = rustHash();
  run('cargo', ['build', '--target-dir', target, ...wasmArguments], { env: wasmEnvironment(env) });

  mkdirSync(builds, { recursive: true });
  const staging = mkdtempSync(join(builds, 'unfinished-'));
  run(
    'cargo',
    ['run', '--quiet', '--target-dir', target, '-p', 'binary-curves-module-finisher', '--', staging, ...compiled],
    {
      env,
    },
  );

  // Sources that changed meanwhile may be in this build in part, and another checkout may have finished first.
  if (rustHash() !== hash || existsSync(join(builds, hash))) rmSync(staging, { recursive: true });
  else renameSync(staging, join(builds, hash));
  if (!existsSync(join(builds, rustHash()))) compileIntoCache();
  removeOldBuilds();
}

function removeOldBuilds() {
  const newestFirst = readdirSync(builds)
    .map((name) => join(builds, name))
    .map((path) => ({ path, used: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.used - a.used);
  for (const { path } of newestFirst.slice(BUILDS_KEPT)) rmSync(path, { recursive: true, force: true });
}
