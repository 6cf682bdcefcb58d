// The build, the server and the browser that the suites share. After each test, the page must have left no trace.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium, root, serveFolder } from '../../../bindings/build/index.js';

export const MARKUP = '<img src=x onerror="window.injected=1"><b id=injected>';

export let browser, base, page;
let folder, server, firstPage, problems;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'binary-curves-demo-'));
  await build({ root: join(root, 'web-demo'), logLevel: 'error', build: { outDir: join(folder, 'some/path') } });
  server = await serveFolder(folder);
  base = `${server.url}some/path/`;
  browser = await launchChromium();

  // One tab, loaded afresh by each test: a new one costs more than most of them do.
  firstPage = await newVisitor();
});

export async function newVisitor() {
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

export async function open({ viewport = { width: 1280, height: 720 }, tab = firstPage } = {}) {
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

export const text = (selector) => page.textContent(selector);
export const shows = (selector, hasText) => page.locator(selector, { hasText }).waitFor();
export const button = (name, within = 'body') => page.locator(within).getByRole('button', { name, exact: true });
export const upload = (selector, name, content) =>
  page.setInputFiles(selector, { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

export async function downloadFrom(locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), locator.click()]);
  return readFileSync(await download.path());
}

/** `files` has each one's content under its name. */
export async function drop(selector, files) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent(selector, 'drop', { dataTransfer });
}

export const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
