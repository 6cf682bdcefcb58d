// How the build finds Rust, on a PATH that holds only stand-in programs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { outputOf, rustEnvironment } from '../../bindings/build/index.js';
import { runModule } from '../support/node.js';
import { scratchFolder } from '../support/scratch.js';

/** Returns the installers' command lines and then what `action` prints, or the error. */
async function findRustAmong(programs, action = '') {
  const folder = scratchFolder();
  for (const [name, script] of Object.entries(programs)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const source = `import { readFileSync } from 'node:fs';
    import { libraryFile, outputOf, rustEnvironment } from './bindings/build/index.js';
    const env = rustEnvironment();
    console.log(readFileSync(process.env.LOG, { encoding: 'utf8', flag: 'a+' }));
    ${action}`;
  const env = { PATH: folder, XDG_CACHE_HOME: folder, LOG: join(folder, 'log') };
  return (await runModule(source, [], { env }).catch(({ stderr }) => stderr)).replaceAll(folder, 'CACHE');
}

const installer = (name) => `[ "$1" = --version ] && echo 1 || echo ${name} "$@" $RUSTUP_HOME >> "$LOG"`;
const installers = {
  micromamba: installer('micromamba'),
  rustup: `[ "$1" = which ] && echo "$XDG_CACHE_HOME/toolchain/$2" && exit\n${installer('rustup')}`,
};
const rust = (version, libraries) => ({ cargo: `echo cargo ${version}`, rustc: `echo ${libraries}` });

describe.skipIf(process.platform === 'win32')('the build', () => {
  test('installs nothing if cargo has the target', async () => {
    expect(await findRustAmong({ ...installers, ...rust('1.101.0', '$PATH') })).toBe('');
  });

  test.each([
    ['is missing', {}],
    ['is too old', rust('1.85.0', '$PATH')],
    ['lacks the target', rust('1.95.0', '$PATH/missing')],
  ])('prefers micromamba if cargo %s', async (_, programs) => {
    const log = await findRustAmong({ ...installers, ...programs });
    expect(log).toMatch(/^micromamba create .*CACHE\/binary-curves\/rust-1.93.1 .*wasm32-unknown-unknown=1.93.1.*$/);
  });

  test("falls back on rustup, and leaves the user's own toolchains alone", async () => {
    const log = await findRustAmong({ rustup: installers.rustup });
    expect(log).toMatch(/^rustup toolchain install 1.93.1 .*wasm32-unknown-unknown CACHE\/binary-curves\/rustup$/);
  });

  test.each([
    ['installs', {}, /^rustup toolchain install .*\s+cargo 1.93.1$/],
    ['has installed', { 'binary-curves/rustup/settings.toml': '' }, /^cargo 1.93.1$/],
  ])("uses the Rust that rustup %s, though a distribution's cargo is on the PATH", async (_, files, expected) => {
    const { cargo, rustc } = rust('1.93.1', '$XDG_CACHE_HOME');
    const rustup = { rustup: installers.rustup, 'toolchain/cargo': cargo, 'toolchain/rustc': rustc, ...files };
    const action = "console.log(outputOf('cargo', ['--version'], env))";
    expect(await findRustAmong({ ...rust('1.65.0', '$PATH'), ...rustup }, action)).toMatch(expected);
  });

  test.each([
    ['x86_64-pc-windows-msvc', 'binary_curves.lib'],
    ['x86_64-unknown-linux-gnu', 'libbinary_curves.a'],
  ])('names the C library as rustc does on %s', async (host, expected) => {
    const real = join(outputOf('rustc', ['--print', 'sysroot'], rustEnvironment()), 'bin/rustc');
    const rustc = `[ "$2" = target-libdir ] && echo $PATH || "${real}" "$@" --target ${host}`;
    const action = "console.log(libraryFile('native', 'staticlib', 'binary_curves'))";
    expect(await findRustAmong({ ...rust('1.93.1'), rustc }, action)).toBe(expected);
  });

  test('says in one line what to install', async () => {
    expect(await findRustAmong({})).toMatch(/^binary-curves: install rustup .* or micromamba.*\n$/);
  });
});
