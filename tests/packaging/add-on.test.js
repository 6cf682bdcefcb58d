// Both tarballs, installed outside the checkout and run with no Rust.
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { root, run } from '../support/node.js';
import { withEsbuild } from './support/bundlers.js';
import { runTool, runtimes, toolScript } from './support/tools.js';

const { app: plainApp, tarball, expected } = inject('installed');
const app = mkdtempSync(join(tmpdir(), 'binary-curves-native-'));
afterAll(() => rmSync(app, { recursive: true, force: true }));

const PRINT_BACKEND = 'console.log(JSON.stringify(sect283k1.backend));';
const PROGRAMS = {
  'native.js': `import 'binary-curves-native';
    import { sect283k1 } from 'binary-curves';
    ${PRINT_BACKEND}
    await import('./import.js');`,
  'native.cjs': `const { sect283k1 } = require('binary-curves');
    sect283k1.keygen();
    require('binary-curves-native');
    ${PRINT_BACKEND}
    import('./require.cjs');`,
};

let nativeTarball;
beforeAll(async () => {
  nativeTarball = join(root, await run('npm', ['run', '--silent', 'pack:native']));
  cpSync(join(root, 'tests/runtimes/app'), app, { recursive: true });
  cpSync(join(plainApp, 'input.js'), join(app, 'input.js'));
  const files = { ...PROGRAMS, 'package.json': '{ "private": true, "type": "module" }' };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(app, file), text);
  await run('npm', ['install', '--offline', '--no-audit', tarball, nativeTarball], { cwd: app });
});

async function expectNativeSuccess(program, args) {
  const { stdout, stderr } = await runTool(program, args, app, { PATH: '' });
  expect(stderr).toBe('');
  const printed = stdout.trim().split('\n');
  expect(printed.map((line) => JSON.parse(line))).toEqual([expect.stringMatching(/mul|^portable$/), expected]);
}

test('it brings no other package, and publint has nothing to say', async () => {
  const installed = readdirSync(join(app, 'node_modules')).filter((entry) => entry[0] !== '.');
  expect(installed).toEqual(['binary-curves', 'binary-curves-native']);
  const { stdout } = await runTool(process.execPath, [toolScript('publint'), 'run', nativeTarball, '--strict'], app);
  expect(stdout).toContain('All good!');
});

test('a bundle of binary-curves for Node switches too, if it leaves the add-on external', async () => {
  const folder = join(app, 'bundle');
  const options = { platform: 'node', format: 'esm', external: ['binary-curves-native'] };
  expect(await withEsbuild(app, 'native.js', folder, options)).toEqual([]);
  await expectNativeSuccess(process.execPath, [join(folder, 'native.js')]);
});

for (const [name, program, flags] of runtimes()) {
  describe.skipIf(!program)(`in ${name}`, () => {
    const permissions = name === 'Deno' ? ['--allow-ffi'] : [];

    test.each(Object.keys(PROGRAMS))('%s runs every entry point', async (file) => {
      await expectNativeSuccess(program, [...flags, ...permissions, file]);
    });
  });
}
