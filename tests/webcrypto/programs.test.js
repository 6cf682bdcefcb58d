// The same programs on P-256 with the platform's `subtle`, and on binary curves with ours.
import { getCurve } from 'binary-curves';
import { createCrypto } from 'binary-curves/webcrypto';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchChromium, serveFolder } from '../../bindings/build/index.js';
import { hex, seededKeyPair } from '../support/bytes.js';
import { opensslEcdh } from '../support/openssl.js';
import { runPrograms } from './support/programs.js';

const P256 = { namedCurve: 'P-256', otherCurve: 'P-521', fieldBytes: 32, orderBytes: 32 };
const OURS = [
  { namedCurve: 'K-283', otherCurve: 'B-283', fieldBytes: 36, orderBytes: 36 },
  { namedCurve: 'sect233k1', otherCurve: 'K-283', fieldBytes: 30, orderBytes: 29 },
  { namedCurve: 'B-571', otherCurve: 'K-283', fieldBytes: 72, orderBytes: 72 },
];
const NAMES = ['sect283k1', 'sect283r1', 'sect233k1', 'sect571r1'];

const column = (results, name) => Object.fromEntries(results.map((result) => [result.title, result[name]]));

const undisputed = (results) => results.filter(({ isDisputed }) => !isDisputed);

function expectStandard(results) {
  expect(results.length).toBeGreaterThan(100);
  expect(column(results, 'outcome')).toEqual(column(results, 'expected'));
}

/** `run` takes `'platform'` or `'ours'`, and a curve. */
function testPrograms(run) {
  test('the platform on P-256 gives the outcomes that are expected of ours', async () => {
    expectStandard(undisputed(await run('platform', P256)));
  });

  test.each(OURS)('ours on $namedCurve gives them all', async (curve) => expectStandard(await run('ours', curve)));

  test('ours leaves P-256 to the platform', async () => {
    expectStandard(undisputed(await run('ours', P256)));
  });
}

describe('in Node', () => {
  const providers = { platform: crypto, ours: createCrypto({ curves: NAMES.map(getCurve) }) };
  testPrograms((provider, curve) => runPrograms(providers[provider].subtle, curve));
});

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let browser, server, page;
  beforeAll(async () => {
    const contents = `
      import { ${NAMES} } from 'binary-curves';
      import { createCrypto } from 'binary-curves/webcrypto';
      import { runPrograms } from './support/programs.js';
      Object.assign(globalThis, { runPrograms, platform: crypto, ours: createCrypto({ curves: [${NAMES}] }) });`;
    const bundling = build({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, write: false });
    [browser, server] = await Promise.all([launchChromium(), serveFolder(import.meta.dirname)]);
    page = await browser.newPage();
    await page.goto(server.url);
    await page.addScriptTag({ content: (await bundling).outputFiles[0].text });
  });
  afterAll(() => browser.close().finally(server.close));

  testPrograms((...args) =>
    page.evaluate(([name, curve]) => globalThis.runPrograms(globalThis[name].subtle, curve), args),
  );

  test("a secret is OpenSSL's", async () => {
    const theirs = opensslEcdh('sect283k1', seededKeyPair(getCurve('K-283'), 'server').secretKey);
    const [publicKey, secret] = await page.evaluate(async (point) => {
      const [{ subtle }, algorithm] = [ours, { name: 'ECDH', namedCurve: 'K-283' }];
      const own = await subtle.generateKey(algorithm, false, ['deriveBits']);
      const peer = await subtle.importKey('raw', point, algorithm, true, []);
      const bits = subtle.deriveBits({ name: 'ECDH', public: peer }, own.privateKey);
      return [new Uint8Array(await subtle.exportKey('raw', own.publicKey)), new Uint8Array(await bits)];
    }, Uint8Array.from(theirs.getPublicKey()));
    expect(hex(secret)).toBe(hex(theirs.computeSecret(publicKey)));
  });

  test("IndexedDB stores the platform's key, and refuses ours with advice", async () => {
    const outcomes = await page.evaluate(async () => {
      const opening = indexedDB.open('keys');
      opening.onupgradeneeded = () => opening.result.createObjectStore('keys');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      async function store(namedCurve) {
        const pair = await ours.subtle.generateKey({ name: 'ECDH', namedCurve }, false, ['deriveKey']);
        opening.result.transaction('keys', 'readwrite').objectStore('keys').put(pair, namedCurve);
        return 'stored';
      }
      return Promise.all(['P-256', 'K-283'].map((name) => store(name).catch(String)));
    });
    expect(outcomes).toEqual(['stored', expect.stringMatching(/^DataCloneError.*exportKey or wrapKey/)]);
  });
});
