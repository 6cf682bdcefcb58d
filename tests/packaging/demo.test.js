// The built demo page in Firefox and Safari's engine. A script in the page works it, as Firefox must have no driver.
import { diffieHellman, generateKeyPairSync, sign, verify } from 'node:crypto';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchWebKit, serveFolder, webkitPath } from '../../bindings/build/index.js';
import { fromHex, hex } from '../support/bytes.js';
import { certificate } from '../support/key-files.js';
import { root } from '../support/node.js';
import { browsers } from './support/browsers.js';

const firefox = browsers.find(({ name }) => name === 'Firefox');

/** Runs in the page. Returns what each part ends up showing. */
async function useEveryPart({ encryptedKey, peerKey, message, signature }) {
  const $ = (selector) => document.querySelector(selector);
  async function shown(selector, pattern) {
    for (const end = Date.now() + 120_000; Date.now() < end; await new Promise((done) => setTimeout(done, 50))) {
      if (pattern.test($(selector)?.textContent ?? '')) return $(selector).textContent;
    }
    throw new Error(`${selector} shows “${$(selector)?.textContent}”, not ${pattern}`);
  }
  function enter(selector, value) {
    $(selector).value = value;
    for (const type of ['input', 'change']) $(selector).dispatchEvent(new Event(type, { bubbles: true }));
  }
  function openFile(zone, bytes) {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], 'file'));
    $(`${zone} input[type=file]`).files = transfer.files;
    $(`${zone} input[type=file]`).dispatchEvent(new Event('change'));
  }

  // Until the page has reloaded itself for isolation, this stays empty.
  const exchange = await shown('#exchange-result', /./);

  enter('#split-curve', 'sect283k1');
  $('#split-run').click();
  const split = await shown('#split-check', /./);

  enter('#benchmark-rounds', '3');
  $('#benchmark-run').click();
  await shown('#benchmark-status', /Done/);
  const benchmark = [...document.querySelectorAll('#benchmark th')].map((cell) => cell.textContent);
  const isDrawn = $('#chart-curves canvas').height > 150;

  enter('#own textarea', encryptedKey);
  await shown('#own .passphrase', /encrypted/);
  enter('#own .passphrase input', 'throwaway');
  $('#own .passphrase button').click();
  openFile('#peer', peerKey);
  const secret = await shown('#derive-output', /^[0-9a-f]+$/);

  openFile('#signing-message-zone', message);
  await shown('#signing-file', /bytes/);
  enter('#signing-signature', signature);
  $('#signing-verify').click();
  const verdict = await shown('#signing-result', /[^…]$/);
  $('#signing-sign').click();
  await shown('#signing-result', /Signed/);
  return {
    isIsolated: crossOriginIsolated,
    exchange,
    split,
    benchmark,
    isDrawn,
    secret,
    certificate: await shown('#certificate-results', /./),
    verdict,
    signature: $('#signing-signature').value,
  };
}

const [own, peer] = [0, 1].map(() => generateKeyPairSync('ec', { namedCurve: 'sect233k1' }));
const message = Buffer.from('firmware\r\n\0');
const outDir = mkdtempSync(join(tmpdir(), 'binary-curves-demo-'));
let server;

beforeAll(async () => {
  const input = {
    encryptedKey: own.privateKey.export({
      type: 'pkcs8',
      format: 'pem',
      cipher: 'aes-256-cbc',
      passphrase: 'throwaway',
    }),
    peerKey: [...certificate(peer.privateKey, 'peer')],
    message: [...message],
    signature: sign('sha256', message, peer.privateKey).toString('base64'),
  };
  await build({ root: join(root, 'web-demo'), logLevel: 'error', build: { outDir } });
  // Firefox's log has escapes of its own for all but ASCII.
  const script = `(${useEveryPart})(${JSON.stringify(input)})
    .catch(({ message }) => ({ failure: message }))
    .then((outcomes) => {
      window.encoded = encodeURI(JSON.stringify(outcomes));
      console.log(JSON.stringify({ encoded }));
    });`;
  appendFileSync(join(outDir, 'index.html'), `<script type="module">${script}</script>`);
  server = await serveFolder(outDir);
});

afterAll(() => {
  server?.close();
  rmSync(outDir, { recursive: true });
});

function expectEveryPartToWork(encoded) {
  expect(JSON.parse(decodeURI(encoded))).toEqual({
    isIsolated: true,
    exchange: '✓ Both sides hold the same secret.',
    split: '✓ The same point as on one thread.',
    benchmark: expect.arrayContaining(['sect571r1', 'τNAF', 'Batch on 2', 'WebCrypto P-256']),
    isDrawn: true,
    secret: hex(diffieHellman({ ...own, publicKey: peer.publicKey })),
    certificate: expect.stringContaining('“peer” is signed by its own key'),
    verdict: '✓ Valid: signed by their key.',
    signature: expect.toSatisfy((signature) => verify('sha256', message, own.publicKey, fromHex(signature))),
  });
}

test.skipIf(!firefox.path)(
  'every part of the demo works in Firefox, on a host that sends no special headers',
  async () => {
    expectEveryPartToWork((await firefox.visitNested(server.url)).outcomes.encoded);
  },
);

test.skipIf(!webkitPath)("every part of the demo works in Safari's engine, on such a host", async () => {
  const tab = await launchWebKit();
  onTestFinished(tab.close);
  await tab.goto(server.url);
  const encoded = () => tab.evaluate(() => window.encoded);
  await expect.poll(encoded, { timeout: 400_000, interval: 500 }).toBeTypeOf('string');
  expectEveryPartToWork(await encoded());
});
