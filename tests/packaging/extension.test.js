// The installed tarball in a Chrome extension, with the manifest of docs/runtimes.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { chromiumPath, serveFolder } from '../../bindings/build/index.js';
import { visit } from './support/browsers.js';
import { withEsbuild } from './support/bundlers.js';

const { app, expected } = inject('installed');
const folder = join(app, '../extension');

const MANIFEST = {
  manifest_version: 3,
  name: 'Test',
  version: '1',
  content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'" },
  background: { service_worker: 'service-worker.js' },
  content_scripts: [{ matches: ['http://127.0.0.1/*'], js: ['content-script.js'] }],
};

describe.skipIf(!chromiumPath)('a Chrome extension', { timeout: 120_000 }, () => {
  let context;
  beforeAll(async () => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify(MANIFEST));
    const entryPoints = ['service-worker.js', 'content-script.js'];
    expect(await withEsbuild(app, '', folder, { entryPoints, format: 'iife' })).toEqual([]);
    context = await chromium.launchPersistentContext('', {
      executablePath: chromiumPath,
      ignoreDefaultArgs: ['--disable-extensions'],
      args: ['--disable-gpu', `--load-extension=${folder}`],
    });
  });
  afterAll(() => context?.close());

  async function outcomesOnPageWith(headers) {
    const { url, close } = await serveFolder(folder, headers);
    onTestFinished(close);
    return (await visit(await context.newPage(), url)).outcomes;
  }
  const serviceWorker = { ...expected, pool: expect.stringContaining('UNSUPPORTED: this runtime has no workers') };

  test('works in a content script, and all but the pool works in its service worker', async () => {
    expect(await outcomesOnPageWith({})).toEqual({ contentScript: expected, serviceWorker });
  });

  test("under a page's strict policy, the content script's errors point to the service worker", async () => {
    const error = expect.stringMatching(/^BinaryCurvesError UNSUPPORTED: .*'wasm-unsafe-eval'.*service worker/s);
    const contentScript = Object.fromEntries(Object.keys(expected).map((step) => [step, error]));
    const outcomes = await outcomesOnPageWith({ 'Content-Security-Policy': "script-src 'self'" });
    expect(outcomes).toEqual({ contentScript, serviceWorker });
  });
});
