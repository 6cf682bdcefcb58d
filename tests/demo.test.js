// Drives the built page in headless Chromium, served under a sub-path with no special headers.
import { execFileSync } from 'node:child_process';
import { createPublicKey, diffieHellman, generateKeyPairSync, sign, verify } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sect163r2, sect233k1 } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { build, createServer } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium, serveFolder } from '../bindings/tools/browser.js';
import { root } from '../bindings/tools/shell.js';
import { fromHex, hex, seededKeyPair } from './support/bytes.js';
import { opensslEcdh } from './support/openssl.js';

const MARKUP = '<img src=x onerror="window.injected=1"><b id=injected>';

let folder, server, browser, base, firstPage, page, problems;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'binary-curves-demo-'));
  await build({ root: join(root, 'web-demo'), logLevel: 'error', build: { outDir: join(folder, 'some/path') } });
  server = await serveFolder(folder);
  base = `${server.url}some/path/`;
  browser = await launchChromium();

  // One tab, loaded afresh by each test: a new one costs more than most of them do.
  firstPage = await newVisitor();
});

async function newVisitor() {
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
  context.setDefaultTimeout(60_000);
  context.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  context.on('weberror', (error) => problems.push(error.error().message));
  context.on('request', (request) => {
    const url = request.url();
    const isOwnFile = url.startsWith(base) && !url.includes('?') && request.method() === 'GET';
    if (!isOwnFile && !url.startsWith(`blob:${server.url}`)) problems.push(`requested ${url}`);
  });
  return context.newPage();
}

afterAll(async () => {
  await browser?.close();
  server?.close();
  rmSync(folder, { recursive: true, force: true });
});

async function open({ viewport = { width: 1280, height: 720 }, tab = firstPage } = {}) {
  problems = [];
  page = tab;
  await page.setViewportSize(viewport);
  await page.goto(`${base}index.html`);
  await page.locator('main:not([inert])').waitFor();
}

afterEach(async () => {
  const traces = await page.evaluate(async () => ({
    address: location.href.replace(/#[a-z]+$/, ''),
    stored: [localStorage, sessionStorage, document.cookie, await indexedDB.databases(), await caches.keys()]
      .map(({ length }) => length)
      .join(),
    injected: 'injected' in window,
  }));
  expect(traces).toEqual({ address: `${base}index.html`, stored: '0,0,0,0,0', injected: false });
  expect(problems).toEqual([]);
  if (page !== firstPage) await page.context().close();
});

const text = (selector) => page.textContent(selector);
const shows = (selector, hasText) => page.locator(selector, { hasText }).waitFor();
const button = (name, within = 'body') => page.locator(within).getByRole('button', { name, exact: true });
const upload = (selector, name, content) =>
  page.setInputFiles(selector, { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

async function downloadFrom(locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), locator.click()]);
  return readFileSync(await download.path());
}

const sampleReport = (rows = []) => ({
  version: 1,
  environment: { cpu: MARKUP, runtime: 'native', backend: 'pclmul' },
  results: [
    ['binary-curves', 'sect283k1', 'ecdh', 'default', 1, 12_300],
    ['binary-curves', 'sect283k1', 'ecdh', 'compressed key', 1, 1000],
    ['binary-curves', 'sect409k1', 'multiply', 'tnaf, w = 4', 1, 23_400],
    ['binary-curves', 'sect409k1', 'multiply', 'tnaf, w = 5', 1, 1000],
    ['binary-curves', 'sect409k1', 'ecdh', 'split', 2, 34_500],
    ['openssl', 'X25519', 'ecdh', 'default', 1, 45_600],
    ...rows,
  ].map(([library, curve, operation, variant, threads, nanoseconds]) => {
    return { library, curve, operation, variant, threads, nanoseconds };
  }),
});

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
    expect(await text('#split-caption')).toContain('τNAF');
    await tabTo('split-at');
    const before = Number(await page.inputValue('#split-at'));
    await page.keyboard.press('ArrowLeft');
    expect(await text('#split-low')).toContain(` ${before - 1} digits`);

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
    expect(Object.keys(lanes)).toEqual(['One thread', 'Two workers', 'Worker 1', 'Worker 2', 'Hand-off']);
    const parts = Math.max(lanes['Worker 1'], lanes['Worker 2']) + lanes['Hand-off'];
    expect(parts / lanes['Two workers']).toBeCloseTo(1, 1);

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
    onTestFinished(() => tab.close().finally(() => dev.close()));
    await tab.goto(dev.resolvedUrls.local[0]);
    await tab.click('#split-run');
    await tab.locator('#split-check', { hasText: '✓ The same point' }).waitFor();
    expect(await tab.evaluate(() => [crossOriginIsolated, navigator.serviceWorker.controller])).toEqual([true, null]);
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
});

test('the key exchange agrees with OpenSSL, refuses bad keys beside their fields, and shows code that runs', async () => {
  await open();
  await shows('#exchange-time', /takes [\d.]+\s[µm]s/);
  expect(await text('#exchange-security')).not.toContain('Weak');
  await page.selectOption('#exchange-curve', 'sect163r2');
  expect(await text('#exchange-security')).toContain(`Weak: ${sect163r2.securityBits}-bit`);

  const { secretKey } = seededKeyPair(sect163r2, 'alice');
  await page.fill('#alice .secret-key', hex(secretKey));
  const bobKey = await page.inputValue('#bob .public-key');
  const expected = hex(opensslEcdh('sect163r2', secretKey).computeSecret(fromHex(bobKey)));
  expect(await page.locator('#exchange output').allTextContents()).toEqual([expected, expected]);

  const errorOf = async (field) => text(`#${await page.getAttribute(field, 'aria-describedby')}`);
  await page.fill('#bob .public-key', bobKey.slice(0, -1) + (bobKey.endsWith('0') ? '1' : '0'));
  expect(await errorOf('#bob .public-key')).toContain('not on the curve');
  expect(await text('#exchange-result')).toContain('No agreement');
  await page.fill('#bob .public-key', hex(seededKeyPair(sect163r2, 'someone else').publicKey));
  expect(await errorOf('#bob .public-key')).toBe('');
  expect(await text('#exchange-result')).toContain('The secrets differ');
  await page.fill('#alice .secret-key', '00');
  expect(await errorOf('#alice .secret-key')).toContain('from 1 to n − 1');
  await page.fill('#alice .secret-key', MARKUP);
  expect(await errorOf('#alice .secret-key')).toContain('not hex');

  for (const curve of ['sect233k1', 'wap-wsg-idm-ecid-wtls1']) {
    await page.selectOption('#exchange-curve', curve);
    expect(await text('#exchange-result')).toContain('the same secret');
    await page.click('#exchange-copy');
    const code = await page.evaluate(() => navigator.clipboard.readText());
    expect(code).toContain(curve);
    const script = `${code}\nconsole.log(aliceSecret.length > 0 && aliceSecret.join() === bobSecret.join());`;
    const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: root });
    expect(String(printed)).toContain('true');
  }
});

describe('benchmark', () => {
  const tableOf = (chart) =>
    page.$$eval(`#chart-${chart} tr`, (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

  test('runs in a worker, can be cancelled, and downloads what it charts', async () => {
    await open();
    await page.selectOption('#benchmark-rounds', '60');
    await button('Run benchmark').click();
    await page.waitForFunction(() => document.querySelector('progress').value > 0);
    const closed = page.workers().map((worker) => new Promise((resolve) => worker.on('close', resolve)));
    expect(closed.length).toBeGreaterThan(0);
    await button('Cancel').click();
    expect(await text('#benchmark-status')).toContain('Cancelled');

    await page.selectOption('#benchmark-rounds', '3');
    await button('Run benchmark').click();
    await shows('#benchmark-status', 'Done');
    await Promise.all(closed);
    const names = async (chart) => (await tableOf(chart)).map(([name]) => name);
    const references = ['WebCrypto P-256', 'WebCrypto X25519'];
    expect(await names('curves')).toEqual(expect.arrayContaining(['sect163k1', 'sect571r1', ...references]));
    expect(await names('algorithms')).toEqual(expect.arrayContaining(['Montgomery ladder', 'τNAF', ...references]));
    expect(await names('workers')).toEqual(
      expect.arrayContaining(['One thread', 'Split over 2', 'Split with the caller', 'Batch on 2']),
    );

    const file = await downloadFrom(button('Download JSON'));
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
    expect(await tableOf('workers')).toEqual([header, ['Split over 2', micro(34.5)]]);
    expect(await page.locator('canvas:visible').count()).toBe(3);
  });
});

describe('key workbench', () => {
  const convertTo = async (label) => {
    await page.selectOption('#convert-format', { label });
    return text('#convert-output');
  };

  test("reads OpenSSL's files, converts them, derives, signs and verifies", async () => {
    await open();
    const [own, peer] = [0, 1].map(() => generateKeyPairSync('ec', { namedCurve: 'sect233r1' }));
    await page.fill('#own textarea', own.privateKey.export({ type: 'sec1', format: 'pem' }));
    expect(await text('#own .summary')).toMatch(/Valid secret key sect233r1 .* PEM/);

    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], 'peer.der'));
        return transfer;
      },
      [...peer.publicKey.export({ type: 'spki', format: 'der' })],
    );
    await page.dispatchEvent('#peer textarea', 'drop', { dataTransfer });
    await shows('#peer .summary', /Valid public key sect233r1 .* DER/);

    expect(await text('#derive-output')).toBe(hex(diffieHellman({ ...own, publicKey: peer.publicKey })));
    expect(await text('#convert-output')).toBe(own.publicKey.export({ type: 'spki', format: 'pem' }));
    await convertTo('Secret key: PKCS#8 DER');
    expect(await downloadFrom(button('Download'))).toEqual(own.privateKey.export({ type: 'pkcs8', format: 'der' }));
    await page.selectOption('#convert-key', 'peer');
    expect(await text('#convert-output')).toContain('needs a secret key');

    await page.fill('#signing-message', MARKUP);
    await button('Sign with your key').click();
    const signature = fromHex(await page.inputValue('#signing-signature'));
    expect(verify('sha256', Buffer.from(MARKUP), createPublicKey(own.privateKey), signature)).toBe(true);
    await page.fill('#signing-signature', hex(sign('sha1', Buffer.from(MARKUP), peer.privateKey)));
    await button('Verify').click();
    expect(await text('#signing-result')).toContain('Not a signature');
    await page.selectOption('#signing-hash', 'sha1');
    await button('Verify').click();
    expect(await text('#signing-result')).toContain('Valid: signed by their key');
  });

  test.each([sect163r2, sect233k1])('pairs with tiny-ECDH-c bytes on $name', async (curve) => {
    await open();
    const [own, device] = [0, 1].map(() => tinyEcdh(curve).generateKeys());
    await page.fill('#peer textarea', `{ ${Array.from(device.publicKey, (b) => `0x${b.toString(16)}`).join(', ')} };`);
    expect(await text('#peer .summary')).toMatch(new RegExp(`Valid public key ${curve.name} .*tiny-ECDH-c`));
    await page.fill('#own textarea', hex(own.secretKey));
    expect(await text('#own .error')).toContain('curve');
    await page.selectOption('#own .curve', curve.name);
    await page.selectOption('#own .layout', 'tiny-secret');
    expect(await convertTo('Public key: tiny-ECDH-c')).toBe(hex(own.publicKey));

    await page.selectOption('#derive-form', 'tiny');
    for (const cofactor of [false, true]) {
      await page.setChecked('#derive-cofactor', cofactor);
      const expected = tinyEcdh(curve, { cofactor }).sharedSecret(device.secretKey, own.publicKey);
      expect(await text('#derive-output')).toBe(hex(expected));
    }
  });

  test('names what is wrong with a key, and shows markup as text', async () => {
    await open();
    const pem = (key) => key.export({ type: 'spki', format: 'pem' });
    const good = generateKeyPairSync('ec', { namedCurve: 'sect233k1' }).publicKey;
    const der = hex(good.export({ type: 'spki', format: 'der' }));
    for (const [pasted, message] of [
      [pem(generateKeyPairSync('ec', { namedCurve: 'P-256' }).publicKey), /prime/],
      [der.slice(0, -10), /cut/],
      ['abc', /two digits a byte/],
      [`04${'11'.repeat(60)}`, /valid key on no curve|no valid public key/],
      [MARKUP, /\w/],
      [`-----BEGIN ${MARKUP}-----`, /\w/],
    ]) {
      await page.fill('#peer textarea', pasted);
      expect(await text('#peer .error')).toMatch(message);
      expect(await text('#peer .summary')).toBe('');
    }

    await page.fill('#peer textarea', pem(good));
    await upload('#peer input', MARKUP, Buffer.alloc(2 ** 20 + 1));
    await shows('#peer .error', `${MARKUP}: it is over 1 MB`);
    await page.selectOption('#own .curve', 'sect409r1');
    await button('Generate', '#own').click();
    expect(await text('#derive-output')).toContain('different curves: sect409r1 and sect233k1');
  });
});

test('fits 375 px with every part filled, in light and dark, with a name on every control', async () => {
  await open({ viewport: { width: 375, height: 667 } });
  const { y, height } = await button('Run on two workers').boundingBox();
  expect(y + height).toBeLessThan(667);
  await button('Run on two workers').click();
  await shows('#split-check', '✓');
  await page.selectOption('#exchange-curve', 'sect571r1');
  await upload('#benchmark-file', `${'n'.repeat(99)}.json`, JSON.stringify(sampleReport()));
  await shows('#benchmark-loaded', 'Loaded');
  for (const slot of ['#own', '#peer']) await button('Generate', slot).click();

  const backgrounds = new Set();
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  }
  expect(backgrounds.size).toBe(2);
  const unnamed = await page.$$eval('input, select, textarea, output', (controls) =>
    controls.filter((control) => !control.labels.length && !control.ariaLabel).map((control) => control.outerHTML),
  );
  expect(unnamed).toEqual([]);
});
