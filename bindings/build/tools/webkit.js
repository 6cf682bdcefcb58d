// Safari's engine, as Debian's webkit2gtk-driver has it. It has no headless mode, so it gets a display of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { findProgram } from './browser.js';

export const webkitPath = findProgram('xvfb-run') && findProgram('WebKitWebDriver');

const PATIENCE_MS = 120_000;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** One tab, driven by W3C WebDriver. Playwright would need a WebKit of its own. */
export async function launchWebKit() {
  const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), 'webkit-'))];
  // Safari has shared memory on an isolated page, and this port of it only on request.
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, JSC_useSharedArrayBuffer: '1' };
  const args = ['--auto-servernum', `${webkitPath}`, `--port=${port}`];
  const driver = spawn('xvfb-run', args, { env, stdio: 'ignore', detached: true });
  const exited = once(driver, 'exit');

  /** @type {(method: string, path: string, body?: object) => Promise<any>} */
  async function request(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = /** @type {any} */ (await response.json());
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  /** Ends the display, the driver and the browser, which are one group of processes. */
  async function close() {
    if (driver.exitCode === null) process.kill(-Number(driver.pid));
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  async function startSession() {
    for (const deadline = Date.now() + PATIENCE_MS; !(await request('GET', '/status').catch(() => false)); ) {
      if (driver.exitCode !== null || Date.now() > deadline) throw new Error('WebKitWebDriver did not start');
      await setTimeout(100);
    }
    const alwaysMatch = { timeouts: { script: PATIENCE_MS } };
    return `/session/${(await request('POST', '/session', { capabilities: { alwaysMatch } })).sessionId}`;
  }

  const session = await startSession().catch((error) => close().then(() => Promise.reject(error)));

  /** @type {(command: string, body?: object) => Promise<any>} */
  const send = (command, body) => request(body ? 'POST' : 'GET', `${session}/${command}`, body);
  return {
    /** Any WebDriver command of the session, such as `window/rect`. With a body it is a POST. */
    send,
    /** @param {string} url */
    goto: (url) => send('url', { url }),
    /** @type {(action: Function, ...args: unknown[]) => Promise<any>} runs it in the page, and awaits its result */
    evaluate: (action, ...args) => send('execute/sync', { script: `return (${action})(...arguments)`, args }),
    close,
  };
}
