// The installed tarball in Chromium, Firefox and WebKit, through each bundler and through none.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { CROSS_ORIGIN_ISOLATED, serveFolder } from '../../bindings/build/index.js';
import { browsers } from './support/browsers.js';
import { modulesIn, viteSettings, withEsbuild, withVite, withWebpack } from './support/bundlers.js';

const { app, expected } = inject('installed');
const bundlers = { 'vite build': withVite, webpack: withWebpack, esbuild: withEsbuild };
const folderOf = (name) => join(app, '../sites', name);

const STRICT = "default-src 'self'; script-src 'self'";
const policy = (text) => ({ 'Content-Security-Policy': text });
const ONLY_WASM_ADDED = policy(`${STRICT} 'wasm-unsafe-eval'`);

/** Names the package's files by path: a strict policy forbids an inline import map, and workers ignore one. */
function copyWithoutBundler(folder) {
  cpSync(join(app, 'node_modules/binary-curves/dist/esm'), join(folder, 'binary-curves'), { recursive: true });
  for (const file of ['page.js', 'check.js', 'input.js', 'entries.js', 'pool-worker.js', 'in-worker.js']) {
    const source = readFileSync(join(app, file), 'utf8')
      .replace("'binary-curves'", "'./binary-curves/index.js'")
      .replace(/'binary-curves\/(.+)'/g, "'./binary-curves/entries/$1.js'");
    writeFileSync(join(folder, file), source);
  }
}

const pageWarnings = {};
beforeAll(async () => {
  copyWithoutBundler(folderOf('no bundler'));
  for (const [name, bundle] of Object.entries(bundlers)) {
    pageWarnings[name] = await bundle(app, 'page.js', folderOf(name));
  }
  for (const name of ['no bundler', ...Object.keys(bundlers)]) {
    cpSync(join(app, 'index.html'), join(folderOf(name), 'index.html'));
  }
});

describe.each(Object.entries(bundlers))('%s', (name, bundle) => {
  const isAboutSize = /^(asset|entrypoint) size limit|^webpack performance recommendations|chunks are larger than/;

  test("keeps only one curve's code and the pool's module, each with a kernel", async () => {
    const folder = folderOf(`${name}, one curve`);
    const warnings = await bundle(app, 'one-curve.js', folder);
    expect(warnings.filter((warning) => !isAboutSize.test(warning))).toEqual([]);
    expect(modulesIn([readFileSync(join(folder, 'one-curve.js'), 'utf8')])).toBe(4);
  });

  test('warns of nothing but size when every curve and entry point is in use', () => {
    expect(pageWarnings[name].filter((warning) => !isAboutSize.test(warning))).toEqual([]);
  });
});

async function serve(name, headers) {
  if (name !== 'vite dev') return serveFolder(folderOf(name), headers);
  const warnings = [];
  const server = await createServer({
    ...viteSettings(app, warnings),
    server: { host: '127.0.0.1', port: 0, headers, watch: null },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close(), warnings };
}

for (const { name: browserName, path, start, visitNested } of browsers) {
  describe.skipIf(!path)(`in ${browserName}`, { timeout: 120_000 }, () => {
    let browser;
    beforeAll(async () => {
      browser = await start();
    });
    afterAll(() => browser?.close());

    async function open(name, headers, query = '', visitUrl = browser.visit) {
      const { url, close, warnings = [] } = await serve(name, headers);
      onTestFinished(close);
      const { outcomes, complaints = [] } = await visitUrl(url + query);
      return { outcomes, complaints: [...complaints, ...warnings] };
    }
    const success = { outcomes: expected, complaints: [] };

    describe.each(['no bundler', 'vite dev', ...Object.keys(bundlers)])('%s', (name) => {
      test('every entry point works, with no set-up', async () => {
        expect(await open(name, {})).toEqual(success);
      });

      test("and with createWorker, under a policy that adds only 'wasm-unsafe-eval'", async () => {
        expect(await open(name, ONLY_WASM_ADDED, '?createWorker')).toEqual(success);
      });
    });

    test('every entry point works on a cross-origin isolated page', async () => {
      expect(await open('no bundler', CROSS_ORIGIN_ISOLATED)).toEqual(success);
    });

    test('every entry point works inside a worker, the pool too', async () => {
      expect(await open('no bundler', {}, '?inWorker', visitNested)).toEqual(success);
    });

    test('and inside a worker of a cross-origin isolated page', async () => {
      expect(await open('no bundler', CROSS_ORIGIN_ISOLATED, '?inWorker', visitNested)).toEqual(success);
    });

    test('without createWorker, that policy stops only the pool, whose error gives the remedy', async () => {
      const pool = expect.stringMatching(/^BinaryCurvesError WORKER_FAILED: .*worker-src blob:.*createWorker/);
      expect((await open('no bundler', ONLY_WASM_ADDED)).outcomes).toEqual({ ...expected, pool });
    });

    test("without 'wasm-unsafe-eval', every entry point's error asks for it", async () => {
      const { outcomes } = await open('no bundler', policy(STRICT), '?createWorker');
      const error = expect.stringMatching(/^BinaryCurvesError UNSUPPORTED: .*must allow 'wasm-unsafe-eval'/s);
      expect(outcomes).toEqual(Object.fromEntries(Object.keys(expected).map((step) => [step, error])));
    });
  });
}
