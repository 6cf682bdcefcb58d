// What the tables of prepared keys take of a thread's memory.
import { getCurve } from 'binary-curves';
import { expect, test } from 'vitest';
import { hex, seededKeyPair } from '../support/bytes.js';
import { runModule } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';

const MIB = 2 ** 20;

/** Runs `body` in a new process, where `await memory()` gives the bytes of the instances that are still in use. */
async function reportOf(body) {
  const source = `
    const memories = [];
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...args) {
        super(...args);
        if (this.exports.memory) memories.push(new WeakRef(this.exports.memory));
      }
    };
    async function memory() {
      await new Promise(setImmediate);
      gc();
      const alive = new Set(memories.map((each) => each.deref()));
      return [...alive].reduce((sum, each) => sum + (each?.buffer.byteLength ?? 0), 0);
    }
    const { getCurve } = await import('binary-curves');
    const prepare = (curve, count) => Array.from({ length: count }, () => curve.preparePublicKey(curve.keygen().publicKey));
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  return JSON.parse(await runModule(source, ['--expose-gc']));
}

test('all fields together take at most 32 MiB, and a key whose table went still works', async () => {
  const names = ['sect233r1', 'sect283r1', 'sect409r1', 'sect571r1', 'sect163r2'];
  const [{ secretKey }, { publicKey }] = [1, 2].map((seed) => seededKeyPair(getCurve(names[0]), seed));
  const { growth, secret } = await reportOf(`
    const curves = ${JSON.stringify(names)}.map(getCurve);
    for (const curve of curves) for (let use = 0; use < 20; use++) curve.isValidPublicKey(curve.keygen().publicKey);
    const [before, growth] = [await memory(), []];
    const first = curves[0].preparePublicKey(Uint8Array.of(${publicKey}));
    for (const curve of curves) {
      prepare(curve, 150);
      growth.push((await memory()) - before);
    }
    return { growth, secret: Buffer.from(curves[0].computeSecret(Uint8Array.of(${secretKey}), first)).toString('hex') };`);
  expect(Math.max(...growth)).toBeGreaterThan(20 * MIB);
  expect(Math.max(...growth)).toBeLessThanOrEqual(32 * MIB);
  expect(secret).toBe(hex(opensslEcdh(names[0], secretKey).computeSecret(publicKey)));
});

test('the bound is on bytes: each of 300 keys on a small curve keeps a table', async () => {
  const [few, many] = await reportOf(`
    const curve = getCurve('sect233k1');
    prepare(curve, 20);
    const before = await memory();
    prepare(curve, 30);
    const few = (await memory()) - before;
    prepare(curve, 270);
    return [few, (await memory()) - before];`);
  expect(few).toBeGreaterThan(MIB / 2);
  expect(many).toBeGreaterThan(9 * few);
});
