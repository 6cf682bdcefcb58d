// One import moves everything to the native core, whenever it comes.
import { curveNames, getCurve, sect283k1 } from 'binary-curves';
import { describe, expect, test } from 'vitest';
import { addOnFolder, findProgram } from '../../bindings/build/index.js';
import { hex, seededKeyPair } from '../support/bytes.js';
import { run } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';
import { load, moduleNames, playerOf } from '../support/replay.js';
import { reportOf } from './support/program.js';

const native = sect283k1.backend;

function exchangeOn(name) {
  const [{ secretKey }, { publicKey }] = ['ours', 'theirs'].map((seed) => seededKeyPair(getCurve(name), seed));
  return {
    keys: `[Uint8Array.of(${secretKey}), Uint8Array.of(${publicKey})]`,
    secret: hex(opensslEcdh(name, secretKey).computeSecret(publicKey)),
  };
}
const { keys, secret } = exchangeOn('sect283k1');

test("it serves every operation of every module, but none of the lab's", () => {
  const addOn = load('runtime/add-on.js').importedAddOn();
  for (const name of moduleNames) {
    const { exports } = playerOf(name);
    // An operation takes at least the length of its input.
    const operations = Object.keys(exports).filter((key) => exports[key].length > 0);
    expect(operations).not.toEqual([]);
    const missing = operations.filter((operation) => !addOn.serves(operation));
    expect(missing, `${name}: see bindings/native/src/operations.rs`).toEqual(name === 'lab' ? operations : []);
  }
});

test('every entry point but the lab and /ecdh runs with no WebAssembly at all', async () => {
  const failures = await reportOf(`
    delete globalThis.WebAssembly;
    goNative();
    await (await import('binary-curves')).sect571r1.ready();
    const { ENTRY_POINTS } = await import('./tests/support/entry-points.js');
    const failures = {};
    for (const [name, action, args] of ENTRY_POINTS) {
      try { await action(...args); } catch (error) { failures[name] = error.message; }
    }
    report(failures);`);
  expect(failures['lab.multiplyVartime']).toMatch(/no WebAssembly/);
  expect(Object.entries(failures).filter(([name]) => !/^(lab|ecdh)\./.test(name))).toEqual([]);
});

test('the copies from import and require both switch, after their first use', async () => {
  const [before, after] = await reportOf(`
    const curves = [(await import('binary-curves')).sect283k1, require('binary-curves').sect283k1];
    const use = () => curves.map((curve) => [curve.backend, hex(curve.computeSecret(...${keys}))]);
    const before = use();
    goNative();
    report([before, use()]);`);
  expect(before).toEqual(Array(2).fill([expect.stringMatching(/^wasm-/), secret]));
  expect(after).toEqual(Array(2).fill([native, secret]));
});

test('points, prepared keys and signatures are the same after the switch, on every curve', async () => {
  const [before, after] = await reportOf(`
    const { curveNames, getCurve } = await import('binary-curves');
    const k = new Uint8Array(72).fill(7, 64);
    const uses = curveNames.map(getCurve).map((curve) => {
      const { BASE, ZERO } = curve.Point;
      const point = BASE.multiply(k).double();
      const prepared = curve.preparePublicKey(curve.getPublicKey(k));
      return () => [
        ...[point.multiply(k).add(ZERO).subtract(BASE).toBytes(), curve.computeSecret(k, prepared), curve.sign(k, k)].map(hex),
        curve.verify(curve.sign(k, k), k, prepared),
      ];
    });
    const before = uses.map((use) => use());
    goNative();
    report([before, uses.map((use) => use())]);`);
  expect(before).toHaveLength(curveNames.length);
  expect(after).toEqual(before);
});

describe('a pool', () => {
  test.each(['sect283k1', 'sect283r1'])(
    'finishes the halves and the calls that wait during the switch, on %s',
    async (name) => {
      const { keys, secret } = exchangeOn(name);
      const secrets = await reportOf(`
      const curve = (await import('binary-curves')).${name};
      const pool = await (await import('binary-curves/workers')).createPool();
      const some = () => Array.from({ length: 4 }, () => pool.computeSecret(curve, ...${keys}));
      // The ninth lone call is the first that is split.
      for (let call = 0; call < 8; call++) await pool.computeSecret(curve, ...${keys});
      const waiting = some();
      goNative();
      report((await Promise.all([...waiting, ...some()])).map(hex));`);
      expect(secrets).toEqual(Array(8).fill(secret));
    },
  );

  /** A pool from before the switch, whose workers first run `prelude`. */
  const usePool = (prelude, epilogue = '') =>
    reportOf(`
      import { Worker } from 'node:worker_threads';
      const curve = (await import('binary-curves')).sect283k1;
      const script = '${prelude}; require(' + JSON.stringify(require.resolve('binary-curves/worker')) + '); ${epilogue}';
      const createWorker = () => new Worker(script, { eval: true, execArgv: [] });
      const pool = await (await import('binary-curves/workers')).createPool({ createWorker });
      goNative();
      const [secretKey, publicKey] = ${keys};
      try {
        const batch = await pool.computeSecrets(curve, Array(5).fill({ secretKey, publicKey }));
        const sync = Array.from({ length: 200 }, () => pool.computeSecretSync(curve, secretKey, publicKey));
        report([...new Set([...batch, ...sync, await pool.computeSecret(curve, secretKey, publicKey)].map(hex))]);
      } catch ({ code, message }) {
        report([code, message]);
      }`);

  test('runs it on workers that have no WebAssembly', async () => {
    expect(await usePool('delete globalThis.WebAssembly')).toEqual([secret]);
  });

  test('says so if its workers cannot load it', async () => {
    const failure = ['WORKER_FAILED', expect.stringContaining('cannot load binary-curves-native')];
    expect(await usePool('', 'delete process.getBuiltinModule')).toEqual(failure);
  });
});

test('worker threads load it, whether or not the main thread has, and may be ended in the middle of a call', async () => {
  const script = `
    const { parentPort, workerData } = require('node:worker_threads');
    require(workerData);
    const curve = require('binary-curves').sect283k1;
    parentPort.postMessage([curve.backend, Buffer.from(curve.computeSecret(...${keys})).toString('hex')]);
    for (;;) curve.keygen();`;
  const answers = await reportOf(`
    import { once } from 'node:events';
    import { Worker } from 'node:worker_threads';
    async function ask() {
      const worker = new Worker(${JSON.stringify(script)}, { eval: true, execArgv: [], workerData: folder });
      const [answer] = await once(worker, 'message');
      await worker.terminate();
      return answer;
    }
    const first = await ask();
    goNative();
    report([first, ...(await Promise.all([ask(), ask()]))]);`);
  expect(answers).toEqual(Array(3).fill([native, secret]));
});

test('BINARY_CURVES_BACKEND chooses a slower back end', async () => {
  const body = `
    goNative();
    const curve = require('binary-curves').sect283k1;
    report([curve.backend, hex(curve.computeSecret(...${keys}))]);`;
  expect(await reportOf(body, { env: { BINARY_CURVES_BACKEND: 'portable' } })).toEqual(['portable', secret]);
});

describe.skipIf(process.arch !== 'x64' || !findProgram('qemu-x86_64'))('on a processor with no PCLMULQDQ', () => {
  const source = `require(${JSON.stringify(addOnFolder)}); console.log(require('binary-curves').sect283k1.backend)`;
  test.each([
    ['WebAssembly stays, as it is faster', '', 'wasm-simd128'],
    ['the portable back end runs if it is asked for', 'portable', 'portable'],
  ])('%s', async (_, asked, backend) => {
    const env = { ...process.env, BINARY_CURVES_BACKEND: asked };
    expect(await run('qemu-x86_64', ['-cpu', 'Nehalem', process.execPath, '-e', source], { env })).toBe(backend);
  });
});
