// Installs the package outside the checkout, as a user would.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sect283k1 } from 'binary-curves';
import { afterAll, describe, expect, inject, test } from 'vitest';
import { hex, seededKeyPair } from '../support/bytes.js';
import { root, run } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';
import { runTool } from './support/tools.js';
import { copyWorkingTree } from './support/working-tree.js';

const scratch = mkdtempSync(join(tmpdir(), 'binary-curves-install-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const { secretKey, publicKey } = seededKeyPair(sect283k1, 'install');
const secret = hex(opensslEcdh('sect283k1', secretKey).computeSecret(publicKey));
const USE = `
  const keys = [Uint8Array.of(${secretKey}), Uint8Array.of(${publicKey})];
  createPool().then((pool) => pool.computeSecret(sect283k1, ...keys)).then((split) => {
    console.log([sect283k1.computeSecret(...keys), split].map((bytes) => Buffer.from(bytes).toString('hex')).join());
  });`;
const PROGRAMS = {
  'use.mjs': `import { sect283k1 } from 'binary-curves'; import { createPool } from 'binary-curves/workers'; ${USE}`,
  'use.cjs': `const { sect283k1 } = require('binary-curves'), { createPool } = require('binary-curves/workers'); ${USE}`,
};

async function use(project) {
  for (const [file, code] of Object.entries(PROGRAMS)) {
    writeFileSync(join(project, file), code);
    // With an empty PATH, nothing can call on Rust.
    expect(await run(process.execPath, [file], { cwd: project, env: { PATH: '' } })).toBe(`${secret},${secret}`);
  }
  expect(readdirSync(join(project, 'node_modules')).filter((entry) => entry[0] !== '.')).toEqual(['binary-curves']);
}

describe('the tarball', () => {
  const { app: project, tarball, files } = inject('installed');

  test('works by import and by require, and holds no sources', async () => {
    const wanted = /^(dist\/|docs\/|bindings\/(examples|c\/include)\/|LICENSE-|(README|CHANGELOG)\.md$|package\.json$)/;
    expect(files.filter((path) => !wanted.test(path))).toEqual([]);
    await use(project);
  });

  test('installs with no warning, such as npm 11 gives of an install script', async () => {
    const folder = mkdtempSync(join(scratch, 'quiet-'));
    writeFileSync(join(folder, 'package.json'), '{ "private": true }');
    const { stderr } = await runTool(
      'npm',
      ['install', '--offline', '--no-audit', '--no-update-notifier', tarball],
      folder,
    );
    expect(stderr).toBe('');
    const { scripts } = JSON.parse(readFileSync(join(folder, 'node_modules/binary-curves/package.json'), 'utf8'));
    expect(Object.keys(scripts).filter((name) => /^(prepare|(pre|post)?install)$/.test(name))).toEqual([]);
  });

  test('holds every file that its pages link to', () => {
    const linked = files
      .filter((page) => page.endsWith('.md'))
      .flatMap((page) => {
        const text = readFileSync(join(project, 'node_modules/binary-curves', page), 'utf8');
        return Array.from(text.matchAll(/\]\((?!https?:)([^#)]+)/g), ([, link]) => posix.join(page, '..', link));
      });
    expect(linked).toContain('docs/api.md');
    expect(linked.filter((path) => !files.includes(path))).toEqual([]);
  });

  test('has types for both, which catch a mistake and suit WebCrypto', async () => {
    const code = `
      import { type Curve, BinaryCurvesError, sect283k1 } from 'binary-curves';
      import { createPool } from 'binary-curves/workers';
      import { createCrypto } from 'binary-curves/webcrypto';
      const curve: Curve = sect283k1;
      const provider: Crypto = createCrypto({ curves: [curve] });
      const { secretKey, publicKey } = curve.keygen({ format: 'compressed' });
      crypto.subtle.importKey('raw', curve.computeSecret(secretKey, publicKey), 'HKDF', false, ['deriveKey']);
      createPool({ createWorker: () => new Worker('worker.js') }).catch((e) => e instanceof BinaryCurvesError && e.code);
      createPool().then((pool) => pool.computeSecretSync(curve, secretKey, publicKey).length);
      // @ts-expect-error
      curve.computeSecret('secret', publicKey);`;
    for (const file of ['typed.mts', 'typed.cts']) writeFileSync(join(project, file), code);
    const flags = ['--noEmit', '--strict', '--module', 'node16', '--target', 'es2022', 'typed.mts', 'typed.cts'];
    const tsc = join(root, 'node_modules/typescript/bin/tsc');
    expect(await run(process.execPath, [tsc, ...flags], { cwd: project }).catch(({ stdout }) => stdout)).toBe('');
  });
});

test('a git install builds the package, which works by import and by require', async () => {
  // A repository of the working tree, so that uncommitted changes are tested too.
  const repository = join(scratch, 'repository');
  await copyWorkingTree(repository);
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'].flatMap((s) => [
    '-c',
    s,
  ]);
  for (const command of ['init --quiet', 'add --all', 'commit --quiet --message Test']) {
    await run('git', [...settings, ...command.split(' ')], { cwd: repository });
  }
  const project = join(scratch, 'from-git');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  await run('npm', ['install', '--prefer-offline', '--no-audit', `git+${pathToFileURL(repository)}`], { cwd: project });
  await use(project);
});
