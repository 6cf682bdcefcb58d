// What the provider and the engine bring into a bundle, and who needs PKI.js.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { root } from '../support/node.js';

async function bundle(contents) {
  const settings = { bundle: true, format: 'esm', external: ['pkijs'], metafile: true, write: false };
  const { metafile, outputFiles } = await build({ stdin: { contents, resolveDir: root }, ...settings });
  return { ...Object.values(metafile.outputs)[0], text: outputFiles[0].text };
}

const modulesIn = ({ inputs }) =>
  Object.keys(inputs).flatMap((path) =>
    path.includes('/code/') && inputs[path].bytesInOutput > 0 ? basename(path, '.js') : [],
  );

test.each([
  ['webcrypto', 'createCrypto', 'sect233r1', 'binary-curves'],
  ['pkijs', 'createEngine', 'sect233r1', 'binary-curves'],
  ['pkijs', 'createEngine', 'dstu257', 'binary-curves/dstu4145'],
])('/%s: %s brings the code of key files, and no curve but %s', async (entry, create, curve, source) => {
  const imports = `import { ${curve} } from '${source}'; import { ${create} } from 'binary-curves/${entry}';`;
  const alone = await bundle(`${imports} console.log(${curve});`);
  const given = await bundle(`${imports} console.log(${create}({ curves: [${curve}] }));`);
  expect(modulesIn(alone)).not.toEqual([]);
  expect(modulesIn(given).sort()).toEqual([...new Set([...modulesIn(alone), 'keys', 'text'])].sort());
  expect(given.text.match(/parameters: "[0-9a-f]+"/g)).toHaveLength(1);
});

test.each(['esm', 'node', 'cjs', 'workerd'])(
  'in dist/%s, only the engine imports PKI.js, and nothing holds it',
  (flavour) => {
    const folder = join(root, 'dist', flavour);
    const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.js'));
    const matching = (pattern) => files.filter((file) => pattern.test(readFileSync(join(folder, file), 'utf8')));
    const importing = matching(/(from |require\()["']pkijs["']/);
    expect(importing).toContain(join('entries', 'pkijs.js'));
    expect(importing.filter((file) => !file.includes('pkijs'))).toEqual([]);
    expect(matching(/No valid certificate paths found/)).toEqual([]);
  },
);
