// Compiles the WebAssembly modules, or finds them in the user's cache folder by the hash of all that they depend on.
import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { cleanIfBackdated } from './tools/backdated.js';
import { cached } from './tools/cache.js';
import { cacheFolder, contentHash, filesIn, outputOf, root, run, sha256 } from './tools/shell.js';
import { rustEnvironment, rustSources, WASM_TARGET } from './tools/toolchain.js';

/** The stack is the first thing in a module's memory. The loader wipes all of it after each call. */
const STACK_BYTES = 64 * 1024;

const PROFILE = 'wasm';
const FINISHER = 'binary-curves-module-finisher';
const cache = process.env.BINARY_CURVES_MODULE_CACHE || join(cacheFolder, 'modules');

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
  // The time goes to the emitted kernel, so less inlining costs no speed, and saves a quarter of the size.
  const llvm = ['-inline-threshold=40', '-inlinehint-threshold=120', '-unroll-runtime=false', '-vectorize-loops=false'];
  const flags = [
    '-Ctarget-feature=+simd128',
    // The linker optimises once more after rustc has. Only that second round removes the panics' messages and paths.
    '-Clinker-plugin-lto',
    ...llvm.flatMap((flag) => [`-Cllvm-args=${flag}`, `-Clink-arg=-mllvm=${flag}`]),
    '-Cno-vectorize-loops',
    // WebAssembly has no 128-bit product, so big integers are faster on 32-bit limbs.
    '--cfg=cpubits="32"',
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
    BINARY_CURVES_IMPORTED_KERNEL: '1',
    BINARY_CURVES_HOST_WIPES_STACK: '1',
  };
}

/**
 * The sources of the crates that all hosts share, and those at these paths.
 * @param {string[]} paths
 */
export function rustFiles(...paths) {
  return filesIn(['Cargo.toml', 'Cargo.lock', 'core', 'bindings/operations', ...paths], ['tests', 'fuzz', 'target']);
}

const moduleSources = () =>
  rustFiles('bindings/wasm', 'bindings/build/module-finisher', 'bindings/build/compile-modules.js');

/** Names the present sources of the modules. */
export const rustHash = () => contentHash(moduleSources());

/** Returns the folder that holds the module finisher's output for every module. */
export function compileModules() {
  const env = rustEnvironment();
  const overrides = Object.entries(env).filter(([name]) => name.startsWith('CARGO_PROFILE_'));
  const compiler = sha256(`${outputOf('rustc', ['-vV'], env)} ${overrides.sort()}`).slice(0, 8);
  return cached(
    cache,
    () => `${rustHash()}-${compiler}`,
    (folder) => compileInto(folder, env),
  );
}

/**
 * @param {string} folder
 * @param {NodeJS.ProcessEnv} env
 */
function compileInto(folder, env) {
  const target = resolve(root, env.CARGO_TARGET_DIR ?? 'target');
  /** @type {(command: string, args: string[], env: NodeJS.ProcessEnv) => void} */
  const cargo = (command, args, env) => run('cargo', [command, '--target-dir', target, ...args], { env });

  cleanIfBackdated(join(target, 'module-sources.json'), moduleSources(), () => {
    cargo('clean', ['--quiet', '--workspace', '--profile', PROFILE], env);
    cargo('clean', ['--quiet', '--workspace', '--profile', PROFILE, '--target', WASM_TARGET], env);
    cargo('clean', ['--quiet', '--package', FINISHER], env);
  });
  cargo('build', wasmArguments, wasmEnvironment(env));
  const compiled = moduleNames.map((name) => join(target, WASM_TARGET, PROFILE, 'examples', `${name}.wasm`));
  cargo('run', ['--quiet', '--package', FINISHER, '--', folder, ...compiled], env);
}
