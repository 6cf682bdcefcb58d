// An asynchronous agreement on an idle pool: whole on one worker, or split between two.
import { curveNames, getCurve, sect283k1 } from 'binary-curves';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fromHex, hex, seededKeyPair } from '../support/bytes.js';
import { isWiped, riggedWorker, TRANSPORTS, watchedPool } from '../support/pool.js';
import { load } from '../support/replay.js';
import { readOwnVectors } from '../support/vectors.js';

const { SplitTrials } = load('pool/split-trials.js');

/** A pool on a clock by which a call takes `ms.whole` on one worker, and `ms.split` if the second takes part. */
async function poolWithTimes(ms) {
  const { pool, started, mailboxes } = await watchedPool({ start: () => riggedWorker() });
  let readings = 0;
  const clock = vi.spyOn(performance, 'now');
  clock.mockImplementation(() => ms.whole * readings++ + (ms.split - ms.whole) * started[1].jobsStarted());
  onTestFinished(() => {
    clock.mockRestore();
    vi.unstubAllGlobals();
  });
  async function call(curve, { secretKey, publicKey }, options) {
    const before = started[1].jobsStarted();
    const outcome = await pool.computeSecret(curve, secretKey, publicKey, options).then(hex, ({ code }) => code);
    return { outcome, wasSplit: started[1].jobsStarted() > before };
  }
  async function splitOutcome(curve, keys, options) {
    const good = seededKeyPair(curve, 'good');
    for (let attempt = 0; attempt < 20; attempt++) {
      const { outcome, wasSplit } = await call(curve, keys, options);
      // A key of the wrong form is refused before there are halves.
      if (wasSplit || ((await call(curve, good)).wasSplit && outcome.startsWith('INVALID'))) return outcome;
    }
    throw new Error('the call was never split');
  }
  return { call, splitOutcome, mailboxes };
}

test.each([
  [0.7, (splits) => splits > 80],
  [1.5, (splits) => splits > 0 && splits < 15],
])('where a split takes %f of the time, the pool finds that out', async (split, isRight) => {
  const { call, mailboxes } = await poolWithTimes({ whole: 1, split });
  const keys = seededKeyPair(sect283k1, 'lone');
  // The first splits only warm up.
  for (let count = 0; count < 40; count++) await call(sect283k1, keys);
  const calls = [];
  while (calls.length < 120) calls.push(await call(sect283k1, keys));
  expect(new Set(calls.map(({ outcome }) => outcome))).toEqual(
    new Set([hex(sect283k1.computeSecret(keys.secretKey, keys.publicKey))]),
  );
  expect(calls.filter(({ wasSplit }) => wasSplit).length).toSatisfy(isRight);
  expect(mailboxes.map(isWiped)).toEqual([true, true]);
});

test('a split by messages equals one thread on every curve', async () => {
  TRANSPORTS['messages alone']();
  const { splitOutcome } = await poolWithTimes({ whole: 1, split: 0.5 });
  for (const curve of curveNames.map(getCurve)) {
    for (const cofactor of [false, true]) {
      const keys = seededKeyPair(curve, cofactor);
      const expected = curve.computeSecret(keys.secretKey, keys.publicKey, { cofactor });
      expect(await splitOutcome(curve, keys, { cofactor }), curve.name).toBe(hex(expected));
    }
  }
});

test('edge-cases.json passes through splits', async () => {
  const { splitOutcome } = await poolWithTimes({ whole: 1, split: 0.5 });
  for (const { curve, secretKey, publicKey, shared, error } of readOwnVectors('edge-cases.json').cases) {
    const keys = { secretKey: fromHex(secretKey), publicKey: fromHex(publicKey) };
    expect(await splitOutcome(getCurve(curve), keys), curve).toBe(error ?? shared);
  }
});

describe('the trials', () => {
  /** The share of 5000 calls that are split. `read` turns a true time into the one that is measured. */
  function shareSplit(trials, splitMs, read = (ms) => ms, wasJoined = false) {
    let splits = 0;
    for (let call = 0; call < 5000; call++) {
      const { splitsNext } = trials;
      trials.record(read(splitsNext ? splitMs : 1, call), wasJoined);
      splits += splitsNext;
    }
    return splits / 5000;
  }

  test.each([
    ['a fine clock', undefined],
    ['interruptions', (ms, call) => (call % 7 === 0 ? 20 * ms : ms)],
    ['a coarse clock', (ms, call) => Math.floor(2 * ms + ((call * 0.618) % 1)) / 2],
  ])('follow the machine as it changes, with %s', (_, read) => {
    const trials = new SplitTrials();
    expect(shareSplit(trials, 1.5, read)).toBeLessThan(0.03);
    expect(shareSplit(trials, 0.7, read)).toBeGreaterThan(0.85);
    expect(shareSplit(trials, 1.5, read)).toBeLessThan(0.15);
  });

  test('leave calls whole if that is as quick', () => {
    expect(shareSplit(new SplitTrials(), 0.98)).toBeLessThan(0.03);
  });

  test('leave calls whole while others join them, and remember that the split pays', () => {
    const trials = new SplitTrials();
    shareSplit(trials, 0.7);
    expect(shareSplit(trials, 0.7, undefined, true)).toBeLessThan(0.001);
    expect(shareSplit(trials, 0.7)).toBeGreaterThan(0.97);
  });
});
