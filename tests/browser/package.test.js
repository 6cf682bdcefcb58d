// The built package in headless Chromium, loaded as bare modules with no bundler.
import { join } from 'node:path';
import { sect283k1, sect571r1 } from 'binary-curves';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CROSS_ORIGIN_ISOLATED, chromiumPath, launchChromium, serveFolder } from '../../bindings/build/index.js';
import { hex, seededKeyPair } from '../support/bytes.js';
import { root } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';

const policy = (directives) => ({ 'Content-Security-Policy': `default-src 'self'; ${directives}` });
const ALLOW_WASM = "script-src 'self' 'wasm-unsafe-eval'";

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  /** Opens a page that has the package's exports as globals. */
  async function openPage(headers) {
    const server = await serveFolder(join(root, 'dist/esm'), headers);
    const page = await browser.newPage();
    onTestFinished(() => page.close().finally(server.close));
    await page.goto(server.url);
    // As a string, since Vitest rewrites import() in functions.
    await page.evaluate(`Promise.all([import('/index.js'), import('/entries/workers.js')])
      .then((modules) => void Object.assign(globalThis, ...modules))`);
    return page;
  }

  test("an exchange agrees with OpenSSL, under a policy that adds only 'wasm-unsafe-eval'", async () => {
    const theirs = opensslEcdh('sect283k1', seededKeyPair(sect283k1, 'server').secretKey);
    const page = await openPage(policy(ALLOW_WASM));
    const { publicKey, secret, signature } = await page.evaluate((peer) => {
      const curve = getCurve('K-283');
      const { secretKey, publicKey } = curve.keygen({ format: 'compressed' });
      return { publicKey, secret: curve.computeSecret(secretKey, peer), signature: curve.sign(peer, secretKey) };
    }, Uint8Array.from(theirs.getPublicKey()));
    expect(hex(secret)).toBe(hex(theirs.computeSecret(publicKey)));
    expect(sect283k1.verify(signature, theirs.getPublicKey(), publicKey)).toBe(true);
  });

  test("a curve's own file fetches that curve's modules alone", async () => {
    const server = await serveFolder(join(root, 'dist/esm'));
    const page = await browser.newPage();
    onTestFinished(() => page.close().finally(server.close));
    await page.goto(server.url);
    const modules = [];
    page.on('request', (request) => modules.push(...(request.url().match(/(?<=\/code\/)\w+/) ?? [])));
    const { secretKey, publicKey } = seededKeyPair(sect283k1, 'alone');
    const given = await page.evaluate(
      `import('/curves/sect283k1.js').then(({ sect283k1 }) => sect283k1.getPublicKey(Uint8Array.of(${secretKey})))`,
    );
    expect([hex(given), modules.sort()]).toEqual([hex(publicKey), ['f283', 'width3']]);
  });

  test('every field gives what it gives in Node', async () => {
    const page = await openPage();
    const { curveNames, getCurve: inNode } = await import('binary-curves');
    const keys = curveNames.map((name) => ({ name, ...seededKeyPair(inNode(name), 'fields') }));
    const secrets = await page.evaluate(async (all) => {
      await Promise.all(all.map(({ name }) => getCurve(name).ready()));
      return all.map(({ name, secretKey, publicKey }) => getCurve(name).computeSecret(secretKey, publicKey));
    }, keys);
    expect(secrets).toEqual(keys.map((key) => inNode(key.name).computeSecret(key.secretKey, key.publicKey)));
  });

  test('a policy that forbids WebAssembly gives UNSUPPORTED and the remedy', async () => {
    const page = await openPage(policy(''));
    const errors = await page.evaluate(async () => {
      const curve = getCurve('sect163k1');
      // From a task of the page's own: the debugger's code is exempt from the policy.
      await new Promise((resolve) => setTimeout(resolve));
      const outcomes = await Promise.allSettled([curve.ready(), (async () => curve.keygen())()]);
      return outcomes.map(({ reason }) => `${reason?.code} ${reason?.message}`);
    });
    expect(errors).toEqual(Array(2).fill(expect.stringMatching(/^UNSUPPORTED .*'wasm-unsafe-eval'/s)));
  });

  const keys = seededKeyPair(sect571r1, 'pool');
  const secret = Uint8Array.from(opensslEcdh('sect571r1', keys.secretKey).computeSecret(keys.publicKey));

  test.each([
    ['no special headers', {}, false],
    ['shared memory', CROSS_ORIGIN_ISOLATED, false],
    ['blob workers allowed', policy(`${ALLOW_WASM}; worker-src blob:`), false],
    ['createWorker under a strict policy', policy(ALLOW_WASM), true],
  ])('a pool works with %s', async (_, headers, usesOwnScript) => {
    const page = await openPage(headers);
    const results = await page.evaluate(
      async ([pair, ownScript]) => {
        const pool = await createPool(ownScript ? { createWorker: () => new Worker('/entries/worker.js') } : {});
        const curve = getCurve('sect571r1');
        const singles = Array.from({ length: 4 }, () => pool.computeSecret(curve, pair.secretKey, pair.publicKey));
        const secrets = [...(await pool.computeSecrets(curve, Array(6).fill(pair))), ...(await Promise.all(singles))];
        secrets.push(pool.computeSecretSync(curve, pair.secretKey, pair.publicKey));
        const [own, message] = [await pool.keygen(curve), new Uint8Array(300_000)];
        const signatures = await Promise.all([1, 2, 3, 4].map(() => pool.sign(curve, message, own.secretKey)));
        const verdicts = await Promise.all(signatures.map((each) => pool.verify(curve, each, message, own.publicKey)));
        verdicts.push(curve.verify(signatures[3], message, own.publicKey));
        const pending = pool.computeSecrets(curve, Array(500).fill(pair)).catch(({ code }) => code);
        await pool.close();
        return [secrets, verdicts, await pending];
      },
      [keys, usesOwnScript],
    );
    expect(results).toEqual([Array(11).fill(secret), Array(5).fill(true), 'POOL_CLOSED']);
  });

  test('the two halves of a split run on two workers at the same time', async () => {
    const page = await openPage();
    const overlapped = await page.evaluate(async ({ secretKey, publicKey }) => {
      const latest = [];
      let count = 0;
      const createWorker = () => {
        const [worker, index] = [new Worker('/entries/worker.js'), count++];
        worker.addEventListener('message', ({ data }) => latest.splice(index, 1, data));
        return worker;
      };
      latest.length = 2;
      const pool = await createPool({ createWorker });
      // A busy machine may run them one after the other many times over.
      for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
        await pool.computeSecret(getCurve('sect571r1'), secretKey, publicKey);
        const [a, b] = latest;
        // By more than the clock's coarseness.
        if (b && Math.min(a.endMs, b.endMs) - Math.max(a.startMs, b.startMs) > 0.25) return true;
      }
      return false;
    }, keys);
    expect(overlapped).toBe(true);
  });

  test("a page's main thread shares computeSecretSync with a worker, without yielding to it", async () => {
    const page = await openPage(CROSS_ORIGIN_ISOLATED);
    const outcome = await page.evaluate(async ({ secretKey, publicKey }) => {
      const [pool, curve] = [await createPool(), getCurve('sect571r1')];
      const module = Object.getPrototypeOf(curve[Symbol.for('binary-curves.curve')].module);
      const { call } = module;
      let halvesHere;
      module.call = function (operation, ...rest) {
        halvesHere += operation === 'split_run';
        return call.call(this, operation, ...rest);
      };
      for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
        halvesHere = 0;
        const result = pool.computeSecretSync(curve, secretKey, publicKey);
        if (halvesHere === 1) return result;
      }
    }, keys);
    expect(outcome).toEqual(secret);
  });

  test("a worker's script may post messages of its own, and import the package's late", async () => {
    const page = await openPage();
    const outcome = await page.evaluate(async ({ secretKey, publicKey }) => {
      const source = `postMessage('loaded'); setTimeout(() => importScripts('${location.origin}/entries/worker.js'), 100)`;
      const pool = await createPool({ createWorker: () => new Worker(URL.createObjectURL(new Blob([source]))) });
      return pool.computeSecret(getCurve('sect571r1'), secretKey, publicKey);
    }, keys);
    expect(outcome).toEqual(secret);
  });

  test('Trusted Types are named when they block the worker, and a policy is the way round', async () => {
    const page = await openPage(policy(`${ALLOW_WASM}; require-trusted-types-for 'script'`));
    const [error, outcome] = await page.evaluate(async ({ secretKey, publicKey }) => {
      const refusal = await createPool().catch(({ code, message }) => `${code} ${message}`);
      const trusted = trustedTypes.createPolicy('binary-curves', { createScriptURL: () => '/entries/worker.js' });
      const pool = await createPool({ createWorker: () => new Worker(trusted.createScriptURL('')) });
      return [refusal, await pool.computeSecret(getCurve('sect571r1'), secretKey, publicKey)];
    }, keys);
    expect(error).toMatch(/^WORKER_FAILED .*Trusted Types.*createWorker/);
    expect(outcome).toEqual(secret);
  });

  test("COEP is named when it blocks the worker, and the same header on the worker's script is the way round", async () => {
    const page = await openPage(CROSS_ORIGIN_ISOLATED);
    await page.route('**/bare.js', (route) => route.fulfill({ path: join(root, 'dist/esm/entries/worker.js') }));
    const outcomes = await page.evaluate(() => {
      const start = (url) =>
        createPool({ createWorker: () => new Worker(url) }).then(
          () => 'started',
          ({ message }) => message,
        );
      return Promise.all(['/bare.js', '/entries/worker.js'].map(start));
    });
    expect(outcomes).toEqual([
      expect.stringMatching(/not found\. On a page with a Cross-Origin-Embedder-Policy/),
      'started',
    ]);
  });

  test('a policy that forbids blob workers gives WORKER_FAILED and the remedy', async () => {
    const page = await openPage(policy(ALLOW_WASM));
    const error = await page.evaluate(() => createPool().catch(({ code, message }) => `${code} ${message}`));
    expect(error).toMatch(/^WORKER_FAILED .*worker-src blob:/);
  });
});
