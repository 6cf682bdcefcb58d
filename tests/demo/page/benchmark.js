import { describe, expect, test } from 'vitest';
import { sampleReport } from './sample-report.js';
import { button, downloadFrom, drop, MARKUP, newVisitor, open, page, shows, text, upload } from './session.js';

describe('benchmark', () => {
  const tableOf = (chart) =>
    page.$$eval(`#chart-${chart} tr`, (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

  test('runs in a worker, can be cancelled, and downloads what it charts', async () => {
    // Four cores, whatever this machine has, so that a batch runs on more than two workers.
    const tab = await newVisitor();
    await tab.context().route('**/worker-*.js', async (route) => {
      const response = await route.fetch();
      const cores = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 });";
      await route.fulfill({ response, body: cores + (await response.text()) });
    });
    await open({ tab });
    await page.selectOption('#benchmark-rounds', '60');
    await button('Run benchmark').click();
    await shows('#benchmark-status', 'Round');
    expect(await button('Download JSON').isDisabled()).toBe(true);
    const closed = page.workers().map((worker) => new Promise((resolve) => worker.on('close', resolve)));
    expect(closed.length).toBeGreaterThan(0);
    await button('Cancel').click();
    expect(await text('#benchmark-status')).toContain('Cancelled');
    const partial = await downloadFrom(button('Download JSON'));
    expect(new Set(JSON.parse(partial).results.map(({ cancelled }) => cancelled))).toEqual(new Set([true]));

    await page.selectOption('#benchmark-rounds', '3');
    await button('Run benchmark').click();
    await shows('#benchmark-status', 'Done');
    await Promise.all(closed);
    const names = async (chart) => (await tableOf(chart)).map(([name]) => name);
    const references = ['WebCrypto P-256', 'WebCrypto X25519'];
    expect(await names('curves')).toEqual(expect.arrayContaining(['sect163k1', 'sect571r1', ...references]));
    expect(await names('algorithms')).toEqual(expect.arrayContaining(['Montgomery ladder', 'τNAF', ...references]));
    expect(await names('workers')).toEqual(
      expect.arrayContaining(['One thread', 'Awaited call on 2', 'Sync call on 2', 'Batch on 2', 'Batch on 4']),
    );

    const file = await downloadFrom(button('Download JSON'));

    expect(String(file)).not.toContain('cancelled');

    // A double click starts one run. Cancelled, and on another curve, it leaves the finished results.
    const tables = () => Promise.all(['curves', 'algorithms', 'workers'].map(tableOf));
    const finished = await tables();
    await page.selectOption('#benchmark-rounds', '60');
    await page.selectOption('#benchmark-curve', 'sect163k1');
    await button('Run benchmark').dblclick();
    await shows('#benchmark-status', 'Round');
    await button('Cancel').click();
    expect(await names('algorithms')).toContain('τNAF');
    await page.selectOption('#benchmark-curve', 'sect409k1');
    expect(await tables()).toEqual(finished);

    await upload('#benchmark-file', 'partial.json', partial);
    await shows('#benchmark-loaded', 'Its run was cancelled');
    await upload('#benchmark-file', 'mine.json', file);
    await shows('#benchmark-loaded', 'Loaded mine.json');
    for (const chart of ['curves', 'algorithms', 'workers']) {
      for (const [, measured, loaded] of (await tableOf(chart)).slice(1)) expect(loaded).toBe(measured);
    }
  });

  test('charts a native file, and keeps it when a bad one follows', async () => {
    await open();
    await upload('#benchmark-file', 'native.json', JSON.stringify(sampleReport()));
    await shows('#benchmark-loaded', MARKUP);

    const json = (changes) => JSON.stringify({ ...sampleReport(), ...changes });
    for (const [content, message] of [
      [MARKUP, 'it is not JSON'],
      ['null', 'has no "version"'],
      [json({ version: 2 }), '"version" is not 1'],
      [json({ environment: { cpu: 'x' } }), '"environment.runtime" must be text'],
      [json({ results: {} }), '"results" must be a list'],
      [json({ results: [null] }), '"results[0]" must be an object'],
      [json(sampleReport([['a', 'b', 'c', 'd', 0, 1]])), '"results[6].threads" must be a positive integer'],
      [json(sampleReport([['a', 'b', 'c', 'd', 1, '1']])), '"results[6].nanoseconds" must be a positive number'],
      [json({ results: [] }), 'it has no ECDH or multiplication'],
    ]) {
      await upload('#benchmark-file', 'bad.json', content);
      await shows('#benchmark-error', message);
    }

    const header = ['Case', 'native, pclmul'];
    const micro = (value) => `${value}\u00a0µs`;
    expect(await tableOf('curves')).toEqual([header, ['sect283k1', micro(12.3)], ['openssl X25519', micro(45.6)]]);
    expect(await tableOf('algorithms')).toEqual([header, ['τNAF', micro(23.4)]]);
    expect(await tableOf('workers')).toEqual([header, ['Awaited call on 2', micro(34.5)]]);
    expect(await page.locator('canvas:visible').count()).toBe(3);
    await drop('#benchmark', { 'a.json': json(), 'b.json': json() });
    await shows('#benchmark-error', '2 files were dropped');
  });

  test("stays on the visitor's curve when a file has another, keeps its long names in bounds, and removes it", async () => {
    await open({ viewport: { width: 375, height: 667 } });
    await page.selectOption('#benchmark-curve', 'sect163r2');
    const report = sampleReport();
    report.environment.runtime = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 '.repeat(3);
    await upload('#benchmark-file', 'native.json', JSON.stringify(report));
    await shows('#benchmark-loaded', 'detail on sect409k1');
    expect(await page.inputValue('#benchmark-curve')).toBe('sect163r2');
    await page.selectOption('#benchmark-curve', 'sect409k1');
    expect((await tableOf('algorithms'))[1]).toEqual(['τNAF', '23.4\u00a0µs']);

    await page.click('#chart-curves summary');
    const heights = await page.$$eval('#chart-curves tr', (rows) => rows.map((row) => row.offsetHeight));
    expect(Math.max(...heights)).toBeLessThan(50);

    // Another library's bar has the pale form of the file's colour, which is not that of this browser's.
    await page.waitForFunction(() => {
      const canvas = document.querySelector('#chart-curves canvas');
      const pixels = new Uint32Array(
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      canvas.style.color = 'var(--high-pale)';
      const [r, g, b] = getComputedStyle(canvas).color.match(/\d+/g).map(Number);
      return pixels.filter((pixel) => pixel === 0xff000000 + (b << 16) + (g << 8) + r).length > 500;
    });

    await button('Remove file').click();
    expect([await text('#benchmark-loaded'), await page.locator('canvas:visible').count()]).toEqual(['', 0]);
  });
});
