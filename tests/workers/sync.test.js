// The synchronous split. Tests hold the caller back in its own half, so that no outcome depends on the machine's load.

import { curveNames, getCurve, sect283k1 } from 'binary-curves';
import { multiplySplitSyncVartime } from 'binary-curves/lab';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { hex, seededKeyPair } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import { opensslEcdh } from '../support/openssl.js';
import { isWiped, riggedWorker, watchedPool } from '../support/pool.js';
import { load } from '../support/replay.js';

const { dataOf } = load('curve/curve-data.js');
const { Pacer } = load('pool/pacer.js');

const { secretKey } = seededKeyPair(sect283k1, 'ours');
const { publicKey } = seededKeyPair(sect283k1, 'theirs');
const secret = hex(opensslEcdh('sect283k1', secretKey).computeSecret(publicKey));
const offCurve = publicKey.with(-1, publicKey.at(-1) ^ 1);

const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
function blockUntil(condition) {
  for (const deadline = Date.now() + 20_000; !condition(); sleep(1)) {
    if (Date.now() > deadline) throw new Error(`still not ${condition}`);
  }
}

/** One call on a new pool. `meanwhile` runs in the caller's half. Gives the operations and arrays of this thread. */
async function rigged() {
  const { pool, started, mailboxes } = await watchedPool({ start: () => riggedWorker() });
  function call(meanwhile, { curve = sect283k1, keys = [secretKey, publicKey], options } = {}) {
    // The curve's own module and that of the pool are of one class.
    const module = Object.getPrototypeOf(dataOf(curve).module);
    const original = module.call;
    const [operations, arrays] = [[], []];
    const spy = vi.spyOn(module, 'call').mockImplementation(function (operation, fields, ...numbers) {
      if (operations.push(operation) === 2) meanwhile();
      const outcome = original.call(this, operation, fields, ...numbers);
      if (/prepare|run/.test(operation) && typeof outcome !== 'number') arrays.push(outcome);
      if (operation === 'split_combine') arrays.push(...fields.slice(1));
      return outcome;
    });
    let outcome;
    try {
      outcome = hex(pool.computeSecretSync(curve, ...keys, options));
    } catch (error) {
      outcome = error.code ?? error;
    }
    spy.mockRestore();
    expect(arrays.filter((array) => array.some(Boolean))).toEqual([]);
    return { outcome, halvesHere: operations.filter((operation) => operation === 'split_run').length };
  }
  const isClean = () => mailboxes.every(isWiped) && started.every(({ scratch }) => !scratch.some(Boolean));
  return { pool, started, mailboxes, call, isClean };
}

// The first word of a mailbox.
const [EMPTY, DONE] = [0, 3];

test('the worker runs one half and the caller the other, on every curve, and all is wiped', async () => {
  const { mailboxes, call, isClean } = await rigged();
  for (const curve of curveNames.map(getCurve)) {
    const keys = [seededKeyPair(curve, 1).secretKey, seededKeyPair(curve, 2).publicKey];
    const options = { cofactor: curve.name.endsWith('1') };
    const result = call(() => blockUntil(() => mailboxes[0][0] === DONE), { curve, keys, options });
    expect(result, curve.name).toEqual({ outcome: hex(curve.computeSecret(...keys, options)), halvesHere: 1 });
    expect(isClean(), curve.name).toBe(true);
  }
});

test('the caller takes back a job that nobody has claimed', async () => {
  const { started, mailboxes, call, isClean } = await rigged();
  // The pool hears of it only when this thread next yields.
  const exited = started[0].terminate();
  const result = call(() => expect(isWiped(mailboxes[0])).toBe(false));
  expect(result).toEqual({ outcome: secret, halvesHere: 2 });
  expect(isClean()).toBe(true);
  await exited;
});

test('a worker that stalls with a job is passed over, and its late reply reaches no other call', async () => {
  const { pool, started, mailboxes, call, isClean } = await rigged();
  started[0].stall();
  expect(call(() => blockUntil(started[0].jobsStarted))).toEqual({ outcome: secret, halvesHere: 2 });
  expect([isWiped(mailboxes[0]), started[0].scratch.some(Boolean)]).toEqual([true, true]);

  sleep(150);
  expect(call(() => blockUntil(() => mailboxes[1][0] === DONE))).toEqual({ outcome: secret, halvesHere: 1 });
  const other = seededKeyPair(sect283k1, 'other');
  const queued = pool.computeSecret(sect283k1, other.secretKey, other.publicKey);
  started[0].release();
  expect(await queued).toEqual(sect283k1.computeSecret(other.secretKey, other.publicKey));
  expect([mailboxes[0][0], isClean()]).toEqual([EMPTY, true]);
});

test('a worker that stays silent is replaced', async () => {
  const { started, call } = await rigged();
  started[0].stall();
  call(() => blockUntil(started[0].jobsStarted));
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 31_000);
  onTestFinished(() => clock.mockRestore());
  for (let i = 0; i < 30; i++) expect(call(() => {}).outcome).toBe(secret);
  expect(started).toHaveLength(3);
});

test('a worker that dies with a job costs no call, and is replaced', async () => {
  const { started, mailboxes, call } = await rigged();
  started[0].dieInNextJob();
  expect(call(() => blockUntil(started[0].jobsStarted))).toEqual({ outcome: secret, halvesHere: 2 });
  expect(isWiped(mailboxes[0])).toBe(true);
  await vi.waitFor(() => expect([call(() => {}).outcome, started[2]?.jobsStarted() > 0]).toEqual([secret, true]), {
    timeout: 60_000,
    interval: 1,
  });
});

test("a bad public key is refused whatever the worker does, and the worker's half is wiped", async () => {
  const { started, mailboxes, call, isClean } = await rigged();
  const keys = [secretKey, offCurve];
  expect(call(() => blockUntil(() => mailboxes[0][0] === DONE), { keys }).outcome).toBe('INVALID_PUBLIC_KEY');
  expect(isClean()).toBe(true);
  for (const worker of started) worker.dieInNextJob();
  expect(call(() => blockUntil(() => started[0].jobsStarted() > 1), { keys }).outcome).toBe('INVALID_PUBLIC_KEY');
});

test('the caller does it all while the workers are busy, and bad arguments and a closed pool throw', async () => {
  const { pool, call } = await rigged();
  const batch = pool.computeSecrets(sect283k1, Array(4).fill({ secretKey, publicKey }));
  expect(call(() => {})).toEqual({ outcome: secret, halvesHere: 0 });
  expect((await batch).map(hex)).toEqual(Array(4).fill(secret));
  expectThrow(() => pool.computeSecretSync('sect283k1', secretKey, publicKey), 'INVALID_ARGUMENT', /getCurve/);
  expectThrow(() => pool.computeSecretSync(sect283k1, new Uint8Array(36), publicKey), 'INVALID_SECRET_KEY');
  expectThrow(() => pool.computeSecretSync(sect283k1, secretKey, secretKey), 'INVALID_PUBLIC_KEY');
  expectThrow(() => pool.computeSecretSync(sect283k1, secretKey, publicKey, { cofactor: 1 }), 'INVALID_ARGUMENT');
  await pool.close();
  expectThrow(() => pool.computeSecretSync(sect283k1, secretKey, publicKey), 'POOL_CLOSED');
});

test.each([
  ['sect233r1', 'double-halve'],
  ['sect283k1', 'tau-inverse-tau'],
  ['sect283k1', 'tau-tau'],
])('multiplySplitSyncVartime on %s, %s, gives the product with a worker and without', async (name, algorithm) => {
  const { pool, started } = await watchedPool({ workers: 1 });
  const curve = getCurve(name);
  const { secretKey: scalar, publicKey: point } = seededKeyPair(curve, 'lab');
  const expected = curve.Point.fromBytes(point).multiply(scalar).toBytes();
  function workersOfSplit(choice) {
    const result = multiplySplitSyncVartime(pool, curve, scalar, point, { algorithm, ...choice });
    expect(result.point).toEqual(expected);
    for (const { startMs, endMs } of result.halves) expect(endMs - startMs).toBeGreaterThan(0);
    return result.halves.map(({ worker }) => worker).join();
  }
  blockUntil(() => workersOfSplit({ multiplier: 'mulgfs' }) === '-1,0');
  workersOfSplit({ splitAt: 0 });
  await started[0].terminate();
  expect(workersOfSplit()).toBe('-1,-1');
  expectThrow(() => workersOfSplit({ algorithm: 'double-and-add' }), 'INVALID_ARGUMENT', /no halves/);
  await pool.close();
  expectThrow(workersOfSplit, 'POOL_CLOSED');
});

describe('the pacer', () => {
  const WHOLE_MS = 0.05;

  /** The share of 2000 calls that are split, on a clock of its own. */
  function shareSplit(pacer, clock, pauseMs, { callMs = 0.04, halfMs = 0.03, wasParallel = true }) {
    let splits = 0;
    for (let call = 0; call < 2000; call++) {
      clock.ms += pauseMs;
      if (pacer.skips()) continue;
      const isSplit = pacer.begin();
      clock.ms += isSplit ? callMs : WHOLE_MS;
      if (isSplit) pacer.endSplit(halfMs, wasParallel);
      else pacer.endWhole();
      splits += isSplit;
    }
    return splits / 2000;
  }

  describe.each([0, 3])('with pauses of %i ms', (pauseMs) => {
    test.each([
      ['the worker does not come', { wasParallel: false }],
      ['the hand-off outweighs a half', { halfMs: 0.015 }],
      ['the threads slow each other', { callMs: 0.07, halfMs: 0.06 }],
    ])('stops splitting while %s, and starts again', (_, trouble) => {
      const [pacer, clock] = [new Pacer(), { ms: 0 }];
      const spy = vi.spyOn(performance, 'now').mockImplementation(() => clock.ms);
      onTestFinished(() => spy.mockRestore());
      expect(shareSplit(pacer, clock, pauseMs, {})).toBeGreaterThan(0.9);
      expect(shareSplit(pacer, clock, pauseMs, trouble)).toBeLessThan(0.15);
      expect(shareSplit(pacer, clock, 0, {})).toBeGreaterThan(0.7);
    });
  });
});
