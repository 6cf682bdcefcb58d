import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { chromiumPath, findProgram, launchChromium, launchWebKit, webkitPath } from '../../../bindings/build/index.js';
import { requireTool } from './tools.js';

const firefoxPath = process.env.FIREFOX ?? findProgram('firefox', 'firefox-esr');
if (!firefoxPath && process.env.CI) throw new Error('Firefox was not found, and CI must run its suites');
if (!webkitPath && process.env.CI) throw new Error('WebKitWebDriver or xvfb-run was not found, and CI must run WebKit');

// Pages are at 127.0.0.1, so it has no name to look up.
const OFFLINE = { 'network.dns.disabled': true, 'network.captive-portal-service.enabled': false };

/** By Puppeteer, since Playwright needs a Firefox of its own. Puppeteer's profile turns off updates and telemetry. */
function launchFirefox() {
  const options = { browser: 'firefox', executablePath: firefoxPath, extraPrefsFirefox: OFFLINE, timeout: 120_000 };
  return requireTool('puppeteer-core').launch(options);
}

/**
 * With no driver attached: under one, Firefox sometimes hangs when any worker starts another.
 * It gives the outcomes alone, as the page's warnings are mixed with the browser's own.
 */
async function visitInPlainFirefox(url) {
  const path = mkdtempSync(join(tmpdir(), 'firefox-'));
  const preferences = { ...OFFLINE, 'devtools.console.stdout.content': true, 'devtools.console.stdout.chrome': false };
  await requireTool('@puppeteer/browsers').createProfile('firefox', { path, preferences });
  const firefox = spawn(firefoxPath, ['--headless', '--profile', path, url], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(firefox, 'exit');
  onTestFinished(async () => {
    firefox.kill();
    await exited;
    rmSync(path, { recursive: true, maxRetries: 5 });
  });
  for await (const line of createInterface(firefox.stdout)) {
    const logged = line.match(/^console\.log: ("\{.*)/)?.[1];
    if (logged) return { outcomes: JSON.parse(JSON.parse(logged)) };
  }
  throw new Error('Firefox exited before the page logged its outcomes');
}

/** @param launch gives a browser of Playwright or Puppeteer */
const withPage = (launch) => async () => {
  const browser = await launch();
  const page = await browser.newPage();
  return { visit: (url) => visit(page, url), close: () => browser.close() };
};

async function startWebKit() {
  const { goto, evaluate, close } = await launchWebKit();
  async function visit(url) {
    try {
      await goto(url);
      // WebKit calls a page loaded before its modules have run.
      return await evaluate(async () => {
        while (!globalThis.report) await new Promise((resolve) => setTimeout(resolve, 20));
        return globalThis.report;
      });
    } finally {
      await goto('about:blank');
    }
  }
  return { visit, close };
}

/** `start` gives `visit`, which opens the app and returns its outcomes and complaints, and `close`. */
export const browsers = [
  { name: 'Chromium', path: chromiumPath, start: withPage(launchChromium) },
  { name: 'Firefox', path: firefoxPath, start: withPage(launchFirefox), visitNested: visitInPlainFirefox },
  { name: 'WebKit', path: webkitPath, start: startWebKit },
];

/** Opens the app in a page of either driver. Returns the outcomes that it logs, and its warnings and errors. */
export async function visit(page, url) {
  const complaints = [];
  const logged = new Promise((resolve, reject) => {
    page.on('pageerror', (error) => {
      // Firefox reports what a policy blocks as an error of the page, even where the page catches it.
      if (error.message.startsWith('Content-Security-Policy')) complaints.push(error.message);
      else reject(error);
    });
    page.on('console', (message) => {
      const [type, text] = [message.type(), message.text()];
      if (type === 'log' && text.startsWith('{')) resolve(JSON.parse(text));
      if (/^(warn|error)/.test(type) && !message.location().url?.endsWith('/favicon.ico')) complaints.push(text);
    });
  });
  try {
    const [outcomes] = await Promise.all([logged, page.goto(url, { timeout: 0 })]);
    return { outcomes, complaints };
  } finally {
    for (const event of ['pageerror', 'console']) page.removeAllListeners(event);
    // Leave before the server stops, or Vite's client would try to reconnect.
    await page.goto('about:blank', { timeout: 0 });
  }
}
