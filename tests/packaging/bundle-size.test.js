// A bundle pays for what it calls, with each bundler. Sizes are gzipped, in bytes.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sect283k1 } from 'binary-curves';
import { exportPublicKey } from 'binary-curves/keys';
import { describe, expect, inject, test } from 'vitest';
import { run } from '../support/node.js';
import { modulesIn, withEsbuild, withVite, withWebpack } from './support/bundlers.js';

const { app, tarball } = inject('installed');
const bundlers = {
  esbuild: (...args) => withEsbuild(...args, { entryPoints: [args[1]], splitting: true }),
  vite: withVite,
  webpack: withWebpack,
};

const generator = sect283k1.Point.BASE.toBytes();
const FILE = JSON.stringify(exportPublicKey(sect283k1, generator));
const CURVE = "import { sect283k1 } from 'binary-curves';";
const ANY_CURVE = "import { getCurve } from 'binary-curves'; const sect283k1 = getCurve('K-283');";
const PRINT = 'console.log(sect283k1.getPublicKey(new Uint8Array(36).fill(1, 35)).join());';
const IMPORT = `import { importPublicKey } from 'binary-curves/keys'; console.log(importPublicKey(sect283k1, ${FILE}).join());`;
const POOL = "import { createPool } from 'binary-curves/workers'; globalThis.createPool = createPool;";
const later = (entry) => `globalThis.load = () => import('binary-curves/${entry}');`;

/** A file and all that it imports statically. */
function firstDownload(path, found = new Map()) {
  const code = readFileSync(path, 'utf8');
  found.set(path, code);
  for (const [, name] of code.matchAll(/(?:from|import)\s*"(\.[^"]+)"/g)) {
    if (!found.has(join(dirname(path), name))) firstDownload(join(dirname(path), name), found);
  }
  return [...found.values()];
}

test('the tarball is at most 2.5 MB', () => {
  console.log(`the tarball: ${statSync(tarball).size}`);
  expect(statSync(tarball).size).toBeLessThanOrEqual(2_500_000);
});

describe.each(Object.entries(bundlers))('%s', (bundler, bundle) => {
  test.each([
    ['one curve', 68_000, 2, [CURVE, PRINT]],
    ['one curve and importPublicKey', 135_000, 4, [CURVE, IMPORT]],
    ['one curve, and keys later', 73_000, 2, [CURVE, PRINT, later('keys')]],
    ['one curve and importPublicKey, and node later', 135_000, 4, [CURVE, IMPORT, later('node')]],
    ['one curve and a pool', 195_000, 4, [CURVE, PRINT, POOL]],
    ['getCurve', 380_000, 25, [ANY_CURVE, PRINT]],
  ])('%s: at most %i at first', async (name, limit, modules, lines) => {
    const entry = `${bundler}-${name.replace(/\W+/g, '-')}.js`;
    const folder = join(app, 'bundles', entry);
    writeFileSync(join(app, entry), lines.join('\n'));
    await bundle(app, entry, folder);

    const files = firstDownload(join(folder, entry));
    const size = files.reduce((sum, code) => sum + gzipSync(code).length, 0);
    console.log(`${bundler}, ${name}: ${size}`);
    expect(size).toBeLessThanOrEqual(limit);
    expect(modulesIn(files)).toBe(modules);
    if (name.endsWith('later')) {
      const all = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.js'));
      expect(modulesIn(all.map((file) => readFileSync(join(folder, file), 'utf8')))).toBeGreaterThan(10);
    } else {
      expect(await run(process.execPath, [join(folder, entry)])).toBe(generator.join());
    }
  });

  const AGREE = `const [a, b] = [curve.keygen(), curve.keygen()];
    console.log(curve.computeSecret(a.secretKey, b.publicKey).length);`;
  const PAIR = `import { tinyEcdh } from 'binary-curves/tiny-ecdh';
    const { generateKeys, sharedSecret } = tinyEcdh(curve);
    console.log(sharedSecret(generateKeys().secretKey, generateKeys().publicKey).length);`;
  test.each([
    ['sect283k1', 'alone', 20_000, AGREE, '36'],
    ['sect163r2', 'alone', 12_000, AGREE, '21'],
    ['sect163r2', 'with tinyEcdh', 16_000, PAIR, '48'],
  ])('%s of binary-curves/ecdh, %s: at most %i', async (name, use, limit, code, printed) => {
    const entry = `${bundler}-ecdh-${name}-${limit}.js`;
    const bundled = join(app, 'bundles', entry, entry);
    writeFileSync(join(app, entry), `import { ${name} as curve } from 'binary-curves/ecdh';\n${code}`);
    expect(await bundle(app, entry, dirname(bundled))).toEqual([]);
    const size = firstDownload(bundled).reduce((sum, file) => sum + gzipSync(file).length, 0);
    console.log(`${bundler}, ${name} of /ecdh, ${use}: ${size}`);
    expect(size).toBeLessThanOrEqual(limit);
    expect(await run(process.execPath, [bundled])).toBe(printed);
  });

  test.each([
    ['the ciphers', 'keys', 'importKey, verifyCertificateSignature', 'decryptKey', 1],
    ["the key files, ciphers, hashes and UTF-8 of Node's key API", 'node', 'createECDH, ECDH, getCurves', 'sign', 4],
  ])('a bundle has %s only if it calls them', async (_, entryPoint, others, caller, modules) => {
    const counts = [];
    for (const names of [others, `${others}, ${caller}`]) {
      const entry = `${bundler}-${entryPoint}-${counts.length}.js`;
      writeFileSync(join(app, entry), `import { ${names} } from 'binary-curves/${entryPoint}'; console.log(${names});`);
      await bundle(app, entry, join(app, 'bundles', entry));
      counts.push(modulesIn(firstDownload(join(app, 'bundles', entry, entry))));
    }
    expect(counts[1]).toBe(counts[0] + modules);
  });
});
