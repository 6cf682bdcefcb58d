import { expect, test } from 'vitest';
import { sampleReport } from './sample-report.js';
import { base, button, open, page, shows, text, upload } from './session.js';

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
  await shows('#peer .readings', 'masked');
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
});

test("fetches each part's code when it is first needed", async () => {
  await open();
  const fetched = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name }) => /assets\/([a-z-]+)-.{8}\.js$/.exec(name)?.[1] ?? []),
    );
  const atFirst = await fetched();
  expect(atFirst).toContain('index');
  await button('Generate', '#own').click();
  await shows('#own .summary', 'Valid');
  await upload('#benchmark-file', 'native.json', JSON.stringify(sampleReport()));
  await expect
    .poll(async () => (await fetched()).slice(atFirst.length), { timeout: 30_000 })
    .toEqual(expect.arrayContaining(['files', 'draw-bars']));
  expect(page.workers()).toEqual([]);
});
