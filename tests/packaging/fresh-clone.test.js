// What a newcomer does first, in another folder and with no module from the cache.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { listing } from '../../web-demo/src/exchange/listing.ts';
import { root, run } from '../support/node.js';
import { copyWorkingTree } from './support/working-tree.js';

const scratch = mkdtempSync(join(tmpdir(), 'binary-curves-clone-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const clone = join(scratch, 'another folder');
const { CARGO_TARGET_DIR, ...inherited } = process.env;
const env = { ...inherited, BINARY_CURVES_MODULE_CACHE: join(scratch, 'cache'), npm_config_prefer_offline: 'true' };

const pack = async () => join(clone, (await run('npm', ['pack', '--silent'], { cwd: clone, env })).split('\n').at(-1));
const expectTheSameTarball = (path) =>
  expect(readFileSync(path).equals(readFileSync(inject('installed').tarball))).toBe(true);

let tarball;
beforeAll(async () => {
  await copyWorkingTree(clone);
  // Other people's crates lie outside any checkout, so they need not be compiled again. The build cleans out ours.
  for (const folder of ['wasm', 'wasm32-unknown-unknown/wasm', 'debug/.fingerprint', 'debug/build', 'debug/deps']) {
    const path = join(root, 'target', folder);
    const filter = (file) => !/binary.curves[^/\\]*$/.test(file.slice(root.length));
    if (existsSync(path))
      cpSync(path, join(clone, 'target', folder), { recursive: true, preserveTimestamps: true, filter });
  }
  tarball = await pack();
}, 1_200_000);

test('`npm pack` works as the first command, and gives the same bytes in any folder', () => {
  expectTheSameTarball(tarball);
});

test("the README's first example runs as it is written, on that tarball", async () => {
  const project = join(scratch, 'project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await run('npm', ['install', '--no-audit', tarball], { cwd: project, env });
  const [, example] = readFileSync(join(root, 'README.md'), 'utf8').match(/```js\n(.*?)```/s);
  // A statement that the README says is true is held to that.
  const checked = example.replace(/^(.*); \/\/ true$/gm, "if (($1) !== true) throw new Error('it is not true');");
  for (const code of [example, checked]) {
    writeFileSync(join(project, 'example.js'), code);
    await expect(run(process.execPath, ['example.js'], { cwd: project })).resolves.toBeTypeOf('string');
  }
});

test("the demo's install line runs word for word, and then its code", async () => {
  const [note] = readFileSync(join(root, 'web-demo/index.html'), 'utf8').match(/<p id="install".*/);
  const [packing, install, file, command] = Array.from(note.matchAll(/<code[^>]*>(.*?)</g), ([, code]) => code);
  expect(packing).toBe('npm pack');
  const project = mkdtempSync(join(scratch, 'project-'));
  writeFileSync(join(project, 'package.json'), '{}');
  writeFileSync(join(project, file), listing('sect283k1'));
  await run('sh', ['-c', install.replace('/path/to', '"$0"'), clone], { cwd: project, env });
  expect(await run('sh', ['-c', command], { cwd: project })).toMatch(/^Alice: ([0-9a-f]{72})\nBob: +\1$/);
});

test('a pack during a build, after files were removed and damaged, is whole', async () => {
  rmSync(join(clone, 'dist/cjs'), { recursive: true });
  writeFileSync(join(clone, 'dist/esm/index.js'), '');
  const [packed] = await Promise.all([pack(), run('npm', ['run', 'build'], { cwd: clone, env })]);
  expectTheSameTarball(packed);
});
