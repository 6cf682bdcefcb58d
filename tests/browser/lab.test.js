import { join } from 'node:path';
import { getCurve } from 'binary-curves';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CROSS_ORIGIN_ISOLATED, chromiumPath, launchChromium, serveFolder } from '../../bindings/build/index.js';
import { seededKeyPair } from '../support/bytes.js';
import { root } from '../support/node.js';

describe.skipIf(!chromiumPath)('multiplySplitVartime in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  test.each([
    ['sect571r1', 'double-halve', {}],
    ['sect571k1', 'tau-inverse-tau', {}],
    ['sect571k1', 'tau-tau', CROSS_ORIGIN_ISOLATED],
  ])('%s, %s: the halves run on two workers at the same time', async (name, algorithm, headers) => {
    const server = await serveFolder(join(root, 'dist/esm'), headers);
    const page = await browser.newPage();
    onTestFinished(() => page.close().finally(server.close));
    await page.goto(server.url);
    // As a string, since Vitest rewrites import() in functions.
    await page.evaluate(`Promise.all(['/index.js', '/entries/workers.js', '/entries/lab.js'].map((url) => import(url)))
      .then((modules) => void (globalThis.library = Object.assign({}, ...modules)))`);

    const curve = getCurve(name);
    const { secretKey: scalar, publicKey: point } = seededKeyPair(curve, 'halves');
    const { results, overlapping } = await page.evaluate(
      async ({ name, algorithm, scalar, point }) => {
        const { createPool, getCurve, multiplySplitVartime } = globalThis.library;
        const pool = await createPool();
        const split = (choice) => multiplySplitVartime(pool, getCurve(name), scalar, point, { algorithm, ...choice });
        const results = [await split()];
        // A slow multiplier makes each half outlast the grain of the clocks. A busy machine may need a few tries.
        const overlapMs = ({ halves: [a, b] }) => Math.min(a.endMs, b.endMs) - Math.max(a.startMs, b.startMs);
        while (results.length < 50 && !results.some((result) => overlapMs(result) > 1)) {
          results.push(await split({ multiplier: 'mulgfs' }));
        }
        await pool.close();
        return { results, overlapping: results.filter((result) => overlapMs(result) > 1) };
      },
      { name, algorithm, scalar, point },
    );

    expect(overlapping).not.toEqual([]);
    for (const result of results) {
      expect(result.point).toEqual(curve.Point.fromBytes(point).multiply(scalar).toBytes());
      expect(result.halves.map(({ worker }) => worker).sort()).toEqual([0, 1]);
    }
  });
});
