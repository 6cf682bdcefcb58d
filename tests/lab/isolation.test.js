// The lab leaks scalars through timing, so nothing else that ships may hold any of it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { root } from '../support/node.js';

const LAB_FUNCTION = /binary_curves_lab/;

const namesIn = (folder, ending) =>
  readdirSync(join(root, folder))
    .filter((file) => file.endsWith(ending))
    .map((file) => file.slice(0, -ending.length));

test('only one WebAssembly module has functions of the lab', () => {
  const modules = namesIn('bindings/wasm/modules', '.rs');
  const holdsLab = (name) => LAB_FUNCTION.test(readFileSync(join(root, `target/modules/${name}.named.wasm`), 'latin1'));
  expect(modules.length).toBeGreaterThan(10);
  expect(modules.filter(holdsLab)).toEqual(['lab']);
});

test('only one entry point brings the lab into a bundle', async () => {
  const labModule = readFileSync(join(root, 'dist/esm/generated/code/lab.js'), 'utf8');
  const sample = labModule
    .match(/unpack\("([^)]*.{3000})/)[1]
    .split('\\')
    .reduce((a, b) => (b.length > a.length ? b : a));
  const entries = ['', ...namesIn('bindings/js/src/entries', '.ts').map((name) => `/${name}`)];
  const holding = [];
  for (const entry of entries) {
    const stdin = { contents: `export * from 'binary-curves${entry}'`, resolveDir: root };
    const options = { bundle: true, format: 'esm', platform: 'node', write: false, logLevel: 'error' };
    const [{ text }] = (await build({ stdin, ...options })).outputFiles;
    if (text.includes(sample) || text.includes('lab_multiply')) holding.push([entry, text.includes(sample)]);
  }
  expect(holding).toEqual([['/lab', true]]);
});
