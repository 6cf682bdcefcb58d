import { EventEmitter, setMaxListeners } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { curveNames, getCurve, sect163k1, sect283k1, sect571r1 } from 'binary-curves';
import { createPool } from 'binary-curves/workers';
import { transformSync } from 'esbuild';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { fromBigInt, fromHex, hex, seededKeyPair } from '../support/bytes.js';
import { expectError, expectRejection } from '../support/errors.js';
import { runModule } from '../support/node.js';
import { isWiped, riggedWorker, TRANSPORTS, watchedPool, workerScript } from '../support/pool.js';
import { readOwnVectors } from '../support/vectors.js';

function pairsOn(curve, count) {
  const keys = Array.from({ length: 17 }, (_, seed) => seededKeyPair(curve, seed));
  return Array.from({ length: count }, (_, i) => ({ ...keys[i % 17], publicKey: keys[i % 16].publicKey }));
}

const alone = (curve, { secretKey, publicKey }, options) => curve.computeSecret(secretKey, publicKey, options);
const agree = (pool, curve, { secretKey, publicKey }, options) =>
  pool.computeSecret(curve, secretKey, publicKey, options);
const [pair] = pairsOn(sect283k1, 1);
const secret = alone(sect283k1, pair);

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

describe.each(Object.entries(TRANSPORTS))('with %s', (_, limitRuntime) => {
  let pool;
  beforeAll(async () => {
    limitRuntime();
    pool = await createPool();
    vi.unstubAllGlobals();
  });
  afterAll(() => pool.close());

  test('single calls and a batch equal one thread on every curve, all calls at once', async () => {
    const checks = curveNames.map(getCurve).flatMap((curve) =>
      [false, true].map(async (cofactor) => {
        const keys = seededKeyPair(curve, cofactor);
        const expected = alone(curve, keys, { cofactor });
        const batch = pool.computeSecrets(curve, [keys, keys, keys], { cofactor });
        expect(pool.computeSecretSync(curve, keys.secretKey, keys.publicKey, { cofactor }), curve.name).toEqual(
          expected,
        );
        expect(await agree(pool, curve, keys, { cofactor }), curve.name).toEqual(expected);
        expect(await batch, curve.name).toEqual([expected, expected, expected]);
      }),
    );
    await Promise.all(checks);
  });

  test('messages that are not replies, and replies that come again, are ignored', async () => {
    limitRuntime();
    const { pool: chatty, started } = await watchedPool({ start: () => riggedWorker({ isChatty: true }) });
    for (const each of pairsOn(sect283k1, 20)) {
      started[0].postMessage('stray');
      expect(await agree(chatty, sect283k1, each)).toEqual(alone(sect283k1, each));
    }
  });

  test('inputs are copied when the call is made, and are not changed', async () => {
    const copy = structuredClone(pair);
    const calls = [agree(pool, sect283k1, copy), pool.computeSecrets(sect283k1, Array(300).fill(copy))];
    expect(copy).toEqual(pair);
    copy.secretKey.fill(0);
    copy.publicKey.fill(0);
    expect(await Promise.all(calls)).toEqual([secret, Array(300).fill(secret)]);
  });

  test('a batch keeps its order, a bad key fails its own slot, and progress reaches the total', async () => {
    const pairs = pairsOn(sect163k1, 700);
    const expected = pairs.map((each) => alone(sect163k1, each));
    const { secretKey, publicKey } = pairs[0];
    const bad = new Map([
      [0, [{ secretKey: fromBigInt(sect163k1.order), publicKey }, 'INVALID_SECRET_KEY']],
      [63, [{ secretKey, publicKey: publicKey.with(-1, publicKey.at(-1) ^ 1) }, 'INVALID_PUBLIC_KEY']],
      [64, [{ secretKey, publicKey: new Uint8Array(256 << 20) }, 'INVALID_PUBLIC_KEY']],
      [300, [{ secretKey: hex(secretKey), publicKey }, 'INVALID_ARGUMENT']],
      [699, [null, 'INVALID_ARGUMENT']],
    ]);
    for (const [slot, [badPair]] of bad) pairs[slot] = badPair;

    const progress = [];
    const results = await pool.computeSecrets(sect163k1, pairs, { onProgress: (...report) => progress.push(report) });
    expect(results).toHaveLength(700);
    for (const [slot, result] of results.entries()) {
      if (bad.has(slot)) expectError(result, bad.get(slot)[1]);
      else expect([hex(result), result.buffer.byteLength]).toEqual([hex(expected[slot]), 21]);
    }
    expect(progress.length).toBeGreaterThan(5);
    expect(progress.every(([done], i) => i === 0 || done > progress[i - 1][0])).toBe(true);
    expect(progress.at(-1)).toEqual([700, 700]);
  });
});

describe('edge-cases.json', () => {
  test('passes through overlapping calls and batches', async () => {
    const { pool } = await watchedPool();
    const { cases } = readOwnVectors('edge-cases.json');
    const summary = (outcome) => outcome.code ?? hex(outcome);
    for (const name of new Set(cases.map(({ curve }) => curve))) {
      const own = cases.filter(({ curve }) => curve === name);
      const pairs = own.map((each) => ({ secretKey: fromHex(each.secretKey), publicKey: fromHex(each.publicKey) }));
      const expected = own.map(({ shared, error }) => error ?? shared);
      const singles = await Promise.all(pairs.map((each) => agree(pool, getCurve(name), each).catch((error) => error)));
      expect(singles.map(summary), name).toEqual(expected);
      const sync = async (each) => pool.computeSecretSync(getCurve(name), each.secretKey, each.publicKey);
      expect((await Promise.all(pairs.map((each) => sync(each).catch((error) => error)))).map(summary), name).toEqual(
        expected,
      );
      expect((await pool.computeSecrets(getCurve(name), pairs)).map(summary), name).toEqual(expected);
    }
  });
});

test.each([1, 3])('a pool of %i works', async (workers) => {
  const { pool, started } = await watchedPool({ workers });
  expect(await agree(pool, sect283k1, pair)).toEqual(secret);
  expect(await pool.computeSecrets(sect283k1, Array(7).fill(pair))).toEqual(Array(7).fill(secret));
  expect(await pool.computeSecrets(sect283k1, [])).toEqual([]);
  expect(started).toHaveLength(workers);
});

test('a pool from import takes a curve from require', async () => {
  const { pool } = await watchedPool();
  expect(await agree(pool, createRequire(import.meta.url)('binary-curves').sect283k1, pair)).toEqual(secret);
});

test('jobs go by mailbox, and the mailboxes are wiped', async () => {
  const { pool, started, mailboxes } = await watchedPool();
  for (let i = 0; i < 5; i++) await Promise.all([agree(pool, sect283k1, pair), agree(pool, sect283k1, pair)]);
  for (const { messages } of started) expect(messages.filter((kind) => kind !== 'greeting')).toEqual(['routine']);
  expect(mailboxes.map(isWiped)).toEqual([true, true]);

  const slow = pairsOn(sect571r1, 128);
  await pool.computeSecrets(sect571r1, slow.slice(0, 2));
  expect(mailboxes.map(isWiped)).toEqual([true, true]);
  // So that the jobs lie unclaimed. The pool hears of it only when this thread next yields.
  for (const worker of started) worker.terminate();
  const interrupted = expectRejection(pool.computeSecrets(sect571r1, slow), 'POOL_CLOSED');
  expect(mailboxes.some((mailbox) => mailbox.includes(slow[0].secretKey))).toBe(true);
  await Promise.all([pool.close(), interrupted]);
  expect(mailboxes.map(isWiped)).toEqual([true, true]);
});

test('bad arguments are rejections', async () => {
  for (const workers of [0, 1.5, '2', 1e6, Number.NaN])
    await expectRejection(createPool({ workers }), 'INVALID_ARGUMENT');
  await expectRejection(createPool({ createWorker: 'worker.js' }), 'INVALID_ARGUMENT', /function/);
  const { pool } = await watchedPool();
  await expectRejection(agree(pool, 'sect283k1', pair), 'INVALID_ARGUMENT', /getCurve/);
  await expectRejection(agree(pool, sect163k1, pair), 'INVALID_PUBLIC_KEY');
  await expectRejection(agree(pool, sect283k1, pair, { cofactor: 1 }), 'INVALID_ARGUMENT');
  await expectRejection(pool.computeSecrets(sect283k1, pair), 'INVALID_ARGUMENT', /array/);
  await expectRejection(pool.computeSecrets(sect283k1, [], { signal: {} }), 'INVALID_ARGUMENT', /AbortSignal/);
  await expectRejection(pool.computeSecrets(sect283k1, [], { onProgress: 1 }), 'INVALID_ARGUMENT', /function/);
});

describe('a batch', () => {
  const many = Array(20_000).fill(pair);

  test('stops when it is aborted, and the pool goes on', async () => {
    const { pool } = await watchedPool();
    const controller = new AbortController();
    const reason = new Error('no longer needed');
    const onProgress = vi.fn(() => controller.abort(reason));
    const options = { signal: controller.signal, onProgress };
    await expect(pool.computeSecrets(sect283k1, many, options)).rejects.toBe(reason);
    await expect(pool.computeSecrets(sect283k1, many, options)).rejects.toBe(reason);
    expect(await agree(pool, sect283k1, pair)).toEqual(secret);
    expect(onProgress).toHaveBeenCalledTimes(1);
  });

  test('that is aborted drops its queued chunks', async () => {
    const { pool, started } = await watchedPool({ start: () => riggedWorker() });
    const controller = new AbortController();
    setMaxListeners(300, controller.signal);
    const batches = Array.from({ length: 300 }, () =>
      pool.computeSecrets(sect283k1, many.slice(0, 128), { signal: controller.signal }),
    );
    const wiped = vi.spyOn(Uint8Array.prototype, 'fill');
    controller.abort();
    const chunks = new Set(wiped.mock.contexts.filter(({ length }) => length > 64 * pair.publicKey.length));
    wiped.mockRestore();
    expect([chunks.size, [...chunks].some((chunk) => chunk.some(Boolean))]).toEqual([598, false]);
    expect((await Promise.allSettled(batches)).filter(({ reason }) => reason?.name !== 'AbortError')).toEqual([]);
    expect(await agree(pool, sect283k1, pair)).toEqual(secret);
    // The two chunks that had begun, and the last call.
    expect(started[0].jobsStarted() + started[1].jobsStarted()).toBe(3);
  });

  test('copies each key as it is read, even if all come in one buffer', async () => {
    const { pool } = await watchedPool();
    const pairs = pairsOn(sect283k1, 200);
    const buffer = new Uint8Array(100);
    const through = (key) => {
      buffer.set(key);
      return buffer.subarray(0, key.length);
    };
    const lazy = pairs.map((each) => ({
      get secretKey() {
        return through(each.secretKey);
      },
      get publicKey() {
        return through(each.publicKey);
      },
    }));
    expect(await pool.computeSecrets(sect283k1, lazy)).toEqual(pairs.map((each) => alone(sect283k1, each)));
  });

  test('makes few errors, however many pairs are bad and in however many ways', async () => {
    const { pool } = await watchedPool();
    const long = new Uint8Array(10_000);
    const offCurve = pair.publicKey.with(-1, pair.publicKey.at(-1) ^ 1);
    const kinds = [
      [(i) => ({ ...pair, publicKey: long.subarray(0, 100 + i) }), 'INVALID_PUBLIC_KEY', /got 100\b/],
      [(i) => ({ ...pair, secretKey: long.subarray(0, 200 + i) }), 'INVALID_SECRET_KEY', /got 200\b/],
      [() => ({ ...pair, publicKey: offCurve }), 'INVALID_PUBLIC_KEY', /not on the curve/],
      [(i) => ({ ...pair, secretKey: `${i}` }), 'INVALID_ARGUMENT', /got string/],
    ];
    for (const [makePair, code, message] of kinds) {
      const results = await pool.computeSecrets(
        sect283k1,
        Array.from({ length: 5000 }, (_, i) => makePair(i)),
      );
      expectError(results[0], code, message);
      expect(results.filter((result) => result.code !== code)).toEqual([]);
      expect(new Set(results).size).toBeLessThan(300);
    }
  });

  test('rejects with what its progress callback throws', async () => {
    const { pool } = await watchedPool();
    const onProgress = () => {
      throw new RangeError('from the callback');
    };
    await expect(pool.computeSecrets(sect283k1, many, { onProgress })).rejects.toThrow('from the callback');
  });

  test('lets other calls through, and close() settles whatever is pending', async () => {
    const { pool } = await watchedPool();
    const batch = pool.computeSecrets(sect283k1, many);
    expect(await agree(pool, sect283k1, pair)).toEqual(secret);
    const pending = [batch, ...Array.from({ length: 20 }, () => agree(pool, sect283k1, pair))];
    await Promise.all([...pending.map((call) => expectRejection(call, 'POOL_CLOSED')), pool.close(), pool.close()]);
    await expectRejection(agree(pool, sect283k1, pair), 'POOL_CLOSED');
    await expectRejection(pool.computeSecrets(sect283k1, []), 'POOL_CLOSED');
  });
});

describe('a worker', () => {
  const throwing = () => new Worker('throw new Error("no script")', { eval: true });

  test('that dies rejects its call, and is replaced', async () => {
    const { pool, started } = await watchedPool();
    const batch = expectRejection(pool.computeSecrets(sect283k1, Array(20_000).fill(pair)), 'WORKER_FAILED', /exited/);
    await started[0].terminate();
    await batch;
    expect(await pool.computeSecrets(sect283k1, [pair, pair])).toEqual([secret, secret]);
    expect(started).toHaveLength(3);
  });

  test('that dies while idle costs no call', async () => {
    const { pool, started } = await watchedPool();
    await agree(pool, sect283k1, pair);
    await Promise.all(started.map((worker) => worker.terminate()));
    expect(await agree(pool, sect283k1, pair)).toEqual(secret);
  });

  test('that cannot start rejects createPool, and the others are stopped', async () => {
    const good = new Worker(workerScript);
    await expectRejection(watchedPool({ start: (i) => (i ? throwing() : good) }), 'WORKER_FAILED', /no script/);
    expect(good.threadId).toBe(-1);
    await expectRejection(createPool({ createWorker: () => new Worker('not a path') }), 'WORKER_FAILED');
    await expectRejection(createPool({ createWorker() {} }), 'WORKER_FAILED', /returned undefined/);
  });

  test('that cannot be replaced rejects one call, and the next tries again', async () => {
    const { pool, started } = await watchedPool({ start: (i) => (i === 2 ? throwing() : new Worker(workerScript)) });
    await started[0].terminate();
    await expectRejection(agree(pool, sect283k1, pair), 'WORKER_FAILED', /no script/);
    expect(await agree(pool, sect283k1, pair)).toEqual(secret);
  });

  test('that runs the script of another version says so', async () => {
    const old = `require('node:worker_threads').parentPort.postMessage({ protocol: 'binary-curves 2', kind: 'listening' });
      setInterval(() => {}, 1000);`;
    await expectRejection(createPool({ createWorker: () => new Worker(old, { eval: true }) }), 'WORKER_FAILED', /copy/);
  });

  test('that never answers is given up on', async () => {
    vi.useFakeTimers();
    const silent = Object.assign(new EventEmitter(), { postMessage() {}, terminate: vi.fn() });
    const failed = expectRejection(createPool({ workers: 1, createWorker: () => silent }), 'WORKER_FAILED', /answer/);
    await vi.advanceTimersByTimeAsync(60_000);
    await failed;
    expect(silent.terminate).toHaveBeenCalled();
  });
});

test('Node waits for a pending call, and an idle pool uses no CPU and lets it exit', async () => {
  const output = await runModule(`
    import { sect283k1 } from 'binary-curves';
    import { createPool } from 'binary-curves/workers';
    const pool = await createPool();
    const call = () => pool.computeSecret(sect283k1, Uint8Array.of(${pair.secretKey}), Uint8Array.of(${pair.publicKey}));
    for (let i = 0; i < 3; i++) await call();
    for (let i = 0; i < 100; i++) pool.computeSecretSync(sect283k1, Uint8Array.of(${pair.secretKey}), Uint8Array.of(${pair.publicKey}));
    // The quietest of several spells, since the compiler may still be at work in the first.
    const spells = [];
    for (let i = 0; i < 5; i++) {
      const before = process.cpuUsage();
      await new Promise((resolve) => setTimeout(resolve, 100));
      spells.push(process.cpuUsage(before).user / 1000);
    }
    console.log(Math.min(...spells) < 5, Buffer.from(await call()).toString('hex'));`);
  expect(output).toBe(`true ${hex(secret)}`);
});

test('a pool that is dropped ends its workers, but not while a call is pending or a method is held', async () => {
  const output = await runModule(
    `import { sect283k1 } from 'binary-curves';
    import { createPool } from 'binary-curves/workers';
    let running = 0;
    process.on('worker', (worker) => { running++; worker.on('exit', () => running--); });
    const pair = sect283k1.keygen();
    const collector = setInterval(gc, 5);
    const runningAfter = async (wanted) => {
      for (let i = 0; i < 1000 && running > wanted; i++) await new Promise((resolve) => setTimeout(resolve, 10));
      return running;
    };
    const { computeSecrets } = await createPool({ workers: 1 });
    await createPool().then((pool) => void pool.computeSecretSync(sect283k1, pair.secretKey, pair.publicKey));
    const results = await createPool().then((pool) => pool.computeSecrets(sect283k1, Array(3000).fill(pair)));
    console.log(results.length, await runningAfter(1), (await computeSecrets(sect283k1, [pair]))[0].length);
    clearInterval(collector);`,
    ['--expose-gc'],
  );
  expect(output).toBe('3000 1 36');
});

test('`await using` closes a pool', async () => {
  const source = `import { createPool } from 'binary-curves/workers';
    let kept;
    { await using pool = await createPool(); kept = pool; }
    await kept.computeSecrets((await import('binary-curves')).sect163k1, []).catch((error) => console.log(error.code));`;
  expect(await runModule(transformSync(source, { target: 'node20' }).code)).toBe('POOL_CLOSED');
});

test.each([
  ['with no workers', 'delete process.getBuiltinModule', []],
  ["like Next's edge runtime", 'process.getBuiltinModule = () => { throw new Error("A Node.js API is used"); }', []],
  [
    'that forbids workers',
    '',
    [
      process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
      '--allow-fs-read=*',
    ],
  ],
])('a runtime %s is UNSUPPORTED', async (_, limitRuntime, flags) => {
  const source = `import { createPool } from 'binary-curves/workers';
    ${limitRuntime};
    await createPool().catch((error) => console.log(error.code));`;
  expect(await runModule(source, flags)).toBe('UNSUPPORTED');
});
