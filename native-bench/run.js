// Builds native-bench/ for this machine or for Emscripten, and runs it with the remaining arguments.
import { spawnSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { arch, cpus, platform as system } from 'node:os';
import { join } from 'node:path';
import { buildRelease, platformNamed, root, withEmcc } from '../bindings/build/index.js';

const PROGRAM = 'binary-curves-bench';
const NO_PAPERS = '--no-papers';

const [platform, ...given] = process.argv.slice(2);
const flags = given.filter((flag) => flag !== NO_PAPERS);
const selection = ['--bin', PROGRAM, ...(given.includes(NO_PAPERS) ? ['--no-default-features'] : [])];

function nativeCommand() {
  const wrapper = join(root, 'native-bench/rustc-wrapper.sh');
  const folder = buildRelease('native', selection, (env) => ({ ...env, RUSTC_WRAPPER: wrapper }));
  return [join(folder, PROGRAM), '--runtime', `native ${arch()} ${system()}`];
}

function emscriptenCommand() {
  const program = join(buildRelease('emscripten', selection, withEmcc), PROGRAM);
  // Emscripten writes CommonJS, and this package's .js files are ES modules.
  copyFileSync(`${program}.js`, `${program}.cjs`);
  // A short sample would otherwise time V8's baseline compiler.
  const node = [process.execPath, '--no-liftoff'];
  return [...node, `${program}.cjs`, '--runtime', `Emscripten on Node ${process.versions.node}`];
}

const [program, ...args] = platformNamed(platform) === 'native' ? nativeCommand() : emscriptenCommand();
const cpu = cpus()[0]?.model.trim() ?? arch();
const { status } = spawnSync(program, [...args, '--cpu', cpu, ...flags], {
  cwd: process.env.INIT_CWD,
  stdio: 'inherit',
});
process.exit(status ?? 1);
