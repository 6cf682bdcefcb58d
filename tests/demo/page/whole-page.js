import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { root } from '../../../bindings/build/index.js';
import { sampleReport } from './sample-report.js';
import { base, button, newVisitor, open, page, shows, text, upload } from './session.js';

test('fits 375 px with every part filled, in light and dark, with a name on every control', async () => {
  await open({ viewport: { width: 375, height: 667 } });
  await page.selectOption('#split-curve', 'sect163k1');
  await button('Run on two workers').click();
  await shows('#split-check', '✓');
  await page.selectOption('#exchange-curve', 'sect571r1');
  await upload('#benchmark-file', `${'n'.repeat(99)}.json`, JSON.stringify(sampleReport()));
  await shows('#benchmark-loaded', 'Loaded');
  await button('Generate', '#own').click();
  await page.selectOption('#peer .curve', 'sect571k1');
  await page.fill('#peer textarea', `key: ${'a1'.repeat(72)}`);
  await shows('#peer .choices', 'masked');
  await upload('#signing-message-zone input', 'n'.repeat(99), 'message');
  await shows('#signing-file', '7 bytes');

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

  const cut = await page.$$eval('select', (menus) =>
    menus.flatMap((menu) => {
      const copy = menu.parentElement.appendChild(menu.cloneNode(true));
      copy.style = 'position: absolute; width: auto';
      const isCut = copy.offsetWidth > menu.offsetWidth;
      copy.remove();
      return isCut ? menu.id : [];
    }),
  );
  // Only the menu that has the file's name of 99 letters.
  expect(cut).toEqual(['signing-encoding']);
  const small = await page.$$eval('header a', (links) =>
    links.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44),
  );
  expect(small).toEqual([]);
});

test('after Back, the menus and what they govern agree', async () => {
  await open();
  const state = () => page.$$eval('select, input', (all) => all.map(({ value, checked }) => [value, checked]));
  const fresh = await state();
  for (const select of await page.locator('select').all()) {
    await select.focus();
    await page.keyboard.press('ArrowDown');
  }
  await page.press('#split-at', 'Home');
  await page.check('#derive-cofactor');
  expect(await state()).not.toEqual(fresh);

  await page.getByRole('link', { name: 'Docs', exact: true }).click();
  await page.getByRole('heading', { name: 'Documentation' }).waitFor();
  await page.goBack();
  await page.locator('main:not([inert])').waitFor();
  await shows('#exchange-time', 'takes');
  expect(await state()).toEqual(fresh);
});

test('says how to install the package, and every link in its docs leads somewhere', async () => {
  await open();
  expect(await text('#install')).toContain('npm install');
  const { pages, broken } = await page.evaluate(async (start) => {
    const documents = new Map();
    const links = new Set([start]);
    const broken = [];
    for (const link of links) {
      const [address, anchor] = link.split('#');
      if (!documents.has(address)) {
        const response = await fetch(address);
        if (!response.ok) broken.push(link);
        const html = address.endsWith('.html') ? await response.text() : '';
        documents.set(address, new DOMParser().parseFromString(html, 'text/html'));
      }
      const document = documents.get(address);
      if (anchor && !document.getElementById(decodeURIComponent(anchor))) broken.push(link);
      for (const element of document.querySelectorAll('a, img')) {
        const target = new URL(element.getAttribute('href') ?? element.getAttribute('src'), address);
        if (target.origin === location.origin) links.add(target.href);
      }
    }
    return { pages: [...documents.keys()], broken };
  }, `${base}index.html`);
  expect(pages).toEqual(expect.arrayContaining([`${base}README.html`, `${base}docs/interop.html`]));
  expect(broken).toEqual([]);
  expect(pages.filter((address) => !/\.(html|webp|svg)$/.test(address))).toEqual([]);

  await page.goto(`${base}bindings/examples/zigbee.js.html`);
  const source = readFileSync(join(root, 'bindings/examples/zigbee.js'), 'utf8');
  expect((await text('pre')).trim()).toBe(source.trim());
  await page.getByRole('link', { name: 'Demo' }).click();
});

test('the first load is at most 250 KB gzipped, and a curve is fetched when it is chosen', async () => {
  const tab = await newVisitor();
  const addresses = new Set();
  tab.context().on('request', (request) => addresses.add(request.url()));
  async function kilobytesFetched() {
    await tab.waitForLoadState('networkidle');
    const bodies = await Promise.all([...addresses].map(async (address) => (await fetch(address)).arrayBuffer()));
    return bodies.reduce((sum, body) => sum + gzipSync(body).length / 1000, 0);
  }
  await open({ tab });
  await shows('#exchange-time', 'takes');
  await shows('#split-low', 'digits');
  const atFirst = await kilobytesFetched();
  expect(atFirst).toBeLessThan(250);
  expect(page.workers()).toEqual([]);

  await page.selectOption('#exchange-curve', 'sect571r1');
  await shows('#exchange-result', '✓');
  expect((await kilobytesFetched()) - atFirst).toSatisfy((more) => more > 1 && more < 100);
});
