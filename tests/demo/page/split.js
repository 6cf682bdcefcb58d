import { join } from 'node:path';
import { createServer } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../../bindings/build/index.js';
import { browser, button, newVisitor, open, page, shows, text } from './session.js';

describe('two workers', () => {
  /** Each lane's time, in microseconds. */
  async function readLanes() {
    const lanes = await page.$$eval('.lane', (all) => all.map((lane) => [...lane.children].map((c) => c.textContent)));
    return Object.fromEntries(lanes.map(([name, , time]) => [name, parseFloat(time) * (/ms/.test(time) ? 1000 : 1)]));
  }

  test('is in view on load, works by keyboard, and runs the halves on two workers', async () => {
    await open();
    const { y, height } = await button('Run on two workers').boundingBox();
    expect(y + height).toBeLessThan(720);

    const tabTo = async (id) => {
      for (let i = 0; i < 20 && (await page.evaluate(() => document.activeElement.id)) !== id; i++) {
        await page.keyboard.press('Tab');
      }
    };
    await tabTo('split-curve');
    await page.keyboard.type('sect283k1');
    await shows('.recoding:not([aria-busy]) #split-caption', 'τNAF');
    await tabTo('split-at');
    const before = Number(await page.inputValue('#split-at'));
    await page.keyboard.press('ArrowLeft');
    await shows('#split-low', ` ${before - 1} digits`);

    // Each stem stands on its own half's side of the cut.
    for (const side of ['low', 'high']) {
      const stems = [...(await page.getAttribute(`.stems.${side}`, 'd')).matchAll(/M([\d.]+)/g)];
      expect(await text(`#split-${side}`)).toContain(`, ${stems.length} of them non-zero`);
      expect(new Set(stems.map(([, x]) => (x < before - 1 ? 'low' : 'high')))).toEqual(new Set([side]));
    }

    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Enter');
    await shows('#split-check', '✓ The same point');
    expect(page.workers()).toHaveLength(2);
    expect(await text('#split-verdict')).not.toContain('isolated');
    const lanes = await readLanes();
    // On a busy machine the second worker may come too late, and the page must then say so.
    const isSplit = (await text('#split-headline')) !== 'It was not split';
    const total = isSplit ? 'Two workers' : 'One worker';
    expect(Object.keys(lanes)).toEqual(['One thread', total, 'Worker 1', 'Worker 2', 'Hand-off']);
    expect(lanes['Worker 2'] > 0).toBe(isSplit);
    const parts = Math.max(lanes['Worker 1'], lanes['Worker 2'] || 0) + lanes['Hand-off'];
    expect(parts / lanes[total]).toBeCloseTo(1, 1);

    await page.selectOption('#split-window', '2');
    expect(await page.locator('.bar').count()).toBe(0);
  });

  test('a first visit to a plain host reloads once, is then isolated, and takes input during a run', async () => {
    const tab = await newVisitor();
    let visits = 0;
    tab.on('request', (request) => {
      visits += request.isNavigationRequest();
    });
    await open({ tab });
    expect([visits, await page.evaluate(() => crossOriginIsolated)]).toEqual([2, true]);

    // A change ends the run, and the next starts afresh.
    await button('Run on two workers').click();
    expect(await text('#split-headline')).toBe('Measuring…');
    await button('New scalar').click();
    expect(await text('#split-headline')).toBe('Is it faster?');
    await button('Run on two workers').click();
    await shows('#split-check', '✓ The same point');
    await open({ tab });
    expect(visits).toBe(3);
  });

  test('the development server isolates the page by its headers', async () => {
    const dev = await createServer({
      root: join(root, 'web-demo'),
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0, watch: null },
    });
    await dev.listen();
    const tab = await browser.newPage();
    tab.setDefaultTimeout(60_000);
    onTestFinished(() => tab.close().finally(() => dev.close()));
    await tab.goto(dev.resolvedUrls.local[0]);
    await tab.click('#split-run');
    await tab.locator('#split-check', { hasText: '✓ The same point' }).waitFor();
    expect(await tab.evaluate(() => [crossOriginIsolated, navigator.serviceWorker.controller])).toEqual([true, null]);
    await tab.getByRole('link', { name: 'API reference' }).click();
    await tab.getByRole('heading', { name: 'API reference' }).waitFor();
    await open();
  });

  test('says why it gains less without isolation, and that it loses when messages are slow and the clock coarse', async () => {
    const hinder = () => {
      const now = performance.now.bind(performance);
      performance.now = () => Math.floor(now());
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (...message) {
        setTimeout(() => post.apply(this, message), 2);
      };
    };
    const tab = await newVisitor();
    await tab.addInitScript(() => delete Navigator.prototype.serviceWorker);
    await tab.route('**/worker-*.js', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `(${hinder})();${await response.text()}` });
    });
    await open({ tab });
    await page.selectOption('#split-curve', 'sect163r2');
    await button('Run on two workers').click();
    await shows('#split-check', '✓ The same point');
    expect(await text('#split-headline')).toContain('The split loses');
    expect(await text('#split-verdict')).toContain('could not be cross-origin isolated');
    expect(await text('#split-method')).toMatch(/ticks every \d+\sms/);
    const lanes = await readLanes();
    expect(lanes['One thread']).toBeGreaterThan(0);
    expect(lanes['Hand-off']).toBeGreaterThan(lanes['One thread']);
  });

  test('claims nothing, and draws no second bar, when one worker runs both halves', async () => {
    // The pool's worker is never woken, so the first takes each one back.
    const tab = await newVisitor();
    await tab.context().route('**/worker-*.js', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `Atomics.notify = () => 0;${await response.text()}` });
    });
    await open({ tab });
    await page.selectOption('#split-curve', 'sect163k1');
    await button('Run on two workers').click();
    await shows('#split-check', '✓ The same point');
    expect(await text('#split-headline')).toBe('It was not split');
    expect(await text('#split-verdict')).not.toMatch(/sav|won|×/);
    expect(await page.$$eval('.lane', (lanes) => lanes.map((lane) => lane.querySelectorAll('.bar').length))).toEqual([
      1, 1, 1, 0, 2,
    ]);
  });

  test('claims no saving with the split point at either end', async () => {
    await open();
    await page.selectOption('#split-curve', 'sect163k1');
    await page.locator('.recoding:not([aria-busy])').waitFor();
    for (const [key, worker] of Object.entries({ Home: 1, End: 2 })) {
      await page.press('#split-at', key);
      await button('Run on two workers').click();
      await shows('#split-check', '✓ The same point');
      expect(await text('#split-headline')).toBe('Nothing is split');
      expect(await text('#split-verdict')).toMatch(new RegExp(`^Worker ${worker} has no digits(?!.*saves)`));
    }
  });

  test('an error goes when the curve changes', async () => {
    await open();
    await page.evaluate(() => {
      Worker.prototype.postMessage = function () {
        setTimeout(() => this.dispatchEvent(new ErrorEvent('error', { message: 'Out of memory' })));
      };
    });
    await button('Run on two workers').click();
    await shows('#split-error', 'Out of memory');
    await page.selectOption('#split-curve', 'sect163k1');
    expect(await text('#split-error')).toBe('');
  });

  test('at 375 px, the progress and the verdict come into view, and every digit of the close-up is whole', async () => {
    await open({ viewport: { width: 375, height: 667 } });
    const isInView = async (selector) => {
      const { y, height } = await page.locator(selector).boundingBox();
      return y >= 0 && y + height <= 667;
    };
    expect(await isInView('#split-run')).toBe(true);
    await page.selectOption('#split-curve', 'sect163k1');
    await button('Run on two workers').click();
    expect(await isInView('#split-headline')).toBe(true);
    await shows('#split-check', '✓');
    expect(await isInView('.verdict')).toBe(true);

    await page.selectOption('#split-window', { index: (await page.locator('#split-window option').count()) - 1 });
    const clipped = await page.evaluate(async () => {
      const [slider, cells] = ['#split-at', '#split-cells'].map((selector) => document.querySelector(selector));
      let count = 0;
      for (let position = 0; position < Number(slider.max); position++) {
        slider.value = position;
        slider.dispatchEvent(new Event('input'));
        while (document.querySelector('[aria-busy]')) await new Promise((done) => setTimeout(done));
        const frame = cells.getBoundingClientRect();
        count += [...cells.children].filter((cell) => {
          const { left, right, width } = cell.getBoundingClientRect();
          return width > 0 && (left < frame.left - 1 || right > frame.right + 1 || cell.scrollWidth > width + 1);
        }).length;
      }
      return count;
    });
    expect(clipped).toBe(0);
  });
});
