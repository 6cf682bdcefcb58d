// Key generation, signing and verifying on a pool, and how overlapping calls travel.
import { verify as opensslVerify } from 'node:crypto';
import { createRequire } from 'node:module';
import { sect283k1 as curve, curveNames, getCurve, sect163k1 } from 'binary-curves';
import { dstu163, dstu257, dstu431 } from 'binary-curves/dstu4145';
import { exportPublicKey } from 'binary-curves/keys';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { expectRejection, thrownBy } from '../support/errors.js';
import { isWiped, riggedWorker, TRANSPORTS, watchedPool } from '../support/pool.js';

const { secretKey, publicKey } = seededKeyPair(curve, 'signer');
const message = seededBytes('message', 40);
const signature = curve.sign(message, secretKey);
const offCurve = publicKey.with(-1, publicKey.at(-1) ^ 1);

/** No two pieces of it are alike. */
const longMessage = (length) => Uint8Array.from({ length }, (_, index) => Math.imul(index, 0x9e3779b1) >>> 24);

function keysOf(scheme) {
  const keys = seededKeyPair(scheme.curve ?? scheme, 'keys');
  return { secretKey: keys.secretKey, publicKey: scheme.getPublicKey(keys.secretKey) };
}

/** Signs and verifies on the pool, and expects one thread's results. */
async function expectSame(pool, scheme, bytes, options) {
  const keys = keysOf(scheme);
  const expected = scheme.sign(bytes, keys.secretKey, options);
  const results = await Promise.all([
    pool.sign(scheme, bytes, keys.secretKey, options),
    pool.verify(scheme, expected, bytes, keys.publicKey, options),
    pool.verify(scheme, expected.with(5, expected[5] ^ 1), bytes, keys.publicKey, options),
  ]);
  expect(results, `${scheme.name}, ${bytes.length} bytes`).toEqual([expected, true, false]);
}

afterEach(() => vi.unstubAllGlobals());

describe.each(Object.entries(TRANSPORTS))('with %s', (_, limitRuntime) => {
  test('calls with any options, all at once, equal one thread', async () => {
    limitRuntime();
    const { pool } = await watchedPool();
    const extraEntropy = seededBytes('entropy', 1024);
    const cases = [
      ...['sha1', 'sha224', 'sha256', 'sha384', 'sha512'].flatMap((hash) =>
        ['compact', 'der', 'field-width'].map((format) => [curve, message, { hash, format }]),
      ),
      ...[1, 2, 3, 4].flatMap((seed) => [true, false].map((lowS) => [curve, seededBytes(seed, 9), { lowS }])),
      ...Array(70).fill([sect163k1, message, { extraEntropy }]),
      [curve, message.subarray(8), { prehashed: true }],
      [curve, message, { hash: 'external', prehashed: true }],
      ...['gost34311', 'kupyna256', 'kupyna384', 'kupyna512'].map((hash) => [dstu257, message, { hash }]),
      [dstu163, message.subarray(8), { prehashed: true, extraEntropy }],
      [dstu431, message, undefined],
    ];
    await Promise.all(cases.map((each) => expectSame(pool, ...each)));
  });

  test('messages of any length, all at once, equal one thread', async () => {
    limitRuntime();
    const { pool, mailboxes } = await watchedPool();
    const bytes = longMessage(600_000);
    const lengths = [0, 1, 1024, ...Array(70).fill(1025), 32_700, 32_768, 2 ** 18, 2 ** 18 + 1, 2 ** 19, bytes.length];
    const schemes = [[sect163k1], [sect163k1, { hash: 'sha512' }], [dstu163], [dstu163, { hash: 'kupyna512' }]];
    await Promise.all(
      schemes.flatMap(([scheme, options]) =>
        lengths.map((length) => expectSame(pool, scheme, bytes.subarray(0, length), options)),
      ),
    );
    expect(mailboxes.every(isWiped)).toBe(true);
  });
});

test('every curve signs and verifies as on one thread, and gives key pairs', async () => {
  const { pool } = await watchedPool();
  for (const scheme of [...curveNames.map(getCurve), dstu163, dstu257]) {
    await expectSame(pool, scheme, message);
    const pairs = await Promise.all([1, 2, 3, 4].map(() => pool.keygen(scheme)));
    for (const pair of pairs) expect(pair.publicKey, scheme.name).toEqual(scheme.getPublicKey(pair.secretKey));
    expect(new Set(pairs.map((pair) => hex(pair.secretKey))).size).toBe(4);
  }
});

test('OpenSSL accepts a key and a hedged signature of a long message from the pool', async () => {
  const { pool } = await watchedPool();
  const [pair, bytes] = [await pool.keygen(curve, { format: 'compressed' }), longMessage(3_000_000)];
  expect(pair.publicKey).toHaveLength(37);
  const sign = () => pool.sign(curve, bytes, pair.secretKey, { format: 'der', extraEntropy: true });
  const signatures = await Promise.all([sign(), sign()]);
  expect(signatures[0]).not.toEqual(signatures[1]);
  for (const each of signatures) {
    expect(opensslVerify('sha256', bytes, exportPublicKey(curve, pair.publicKey), each)).toBe(true);
  }
});

test('a pool from import takes a scheme from require', async () => {
  const { pool } = await watchedPool();
  await expectSame(pool, createRequire(import.meta.url)('binary-curves/dstu4145').dstu257, message);
});

test('a prepared key gives the same results before its table is built on the workers, and after', async () => {
  const { pool } = await watchedPool();
  const prepared = curve.preparePublicKey(publicKey);
  const round = () =>
    Promise.all([
      pool.verify(curve, signature, message, prepared),
      pool.verify(curve, signature, signature, prepared),
      pool.computeSecret(curve, secretKey, prepared),
    ]);
  const expected = [true, false, curve.computeSecret(secretKey, publicKey)];
  expect(await Promise.all(Array.from({ length: 50 }, round))).toEqual(Array(50).fill(expected));
});

test('inputs are copied when the call is made, and are not changed', async () => {
  const { pool } = await watchedPool();
  for (const bytes of [message, longMessage(600_000)]) {
    const originals = [bytes, secretKey, seededBytes('entropy', 32), publicKey];
    const expected = curve.sign(bytes, secretKey, { extraEntropy: originals[2] });
    const copies = structuredClone([...originals, expected]);
    const calls = [1, 2, 3].flatMap(() => [
      pool.sign(curve, copies[0], copies[1], { extraEntropy: copies[2] }),
      pool.verify(curve, copies[4], copies[0], copies[3]),
    ]);
    expect(copies.map(hex)).toEqual([...originals, expected].map(hex));
    for (const copy of copies) copy.fill(0);
    expect(await Promise.all(calls)).toEqual([1, 2, 3].flatMap(() => [expected, true]));
  }
});

test("a bad input fails its own call only, with one thread's error", async () => {
  const { pool } = await watchedPool();
  const detached = secretKey.slice();
  structuredClone(detached, { transfer: [detached.buffer] });
  const zero = new Uint8Array(36);
  const bad = [
    [curve, 'keygen', { format: 'raw' }],
    [curve, 'keygen', { isCompressed: true }],
    [dstu257, 'keygen', { format: 'compressed' }],
    [curve, 'sign', message, zero],
    [curve, 'sign', longMessage(5000), zero],
    [curve, 'sign', message, publicKey.subarray(0, 3)],
    [curve, 'sign', 'text', secretKey],
    [curve, 'sign', detached, secretKey],
    [curve, 'sign', message, detached],
    [curve, 'sign', message, secretKey, { extraEntropy: detached }],
    [curve, 'sign', message, secretKey, { prehashed: true }],
    [curve, 'sign', message, secretKey, { signal: AbortSignal.abort() }],
    [curve, 'verify', signature, message, offCurve],
    [curve, 'verify', detached, message, publicKey],
    [curve, 'verify', signature, message, sect163k1.preparePublicKey(keysOf(sect163k1).publicKey)],
    [curve, 'verify', signature, message, publicKey, { hash: 'md5' }],
    [curve, 'computeSecret', zero, publicKey],
    [curve, 'computeSecret', zero, offCurve],
    [curve, 'computeSecret', secretKey, offCurve],
    [curve, 'computeSecret', secretKey, detached],
    [curve, 'computeSecret', secretKey, publicKey, { format: 'der' }],
    [dstu257, 'sign', message, zero],
    [dstu257, 'sign', message, keysOf(dstu257).secretKey, { lowS: true }],
    [dstu257, 'verify', signature, message, new Uint8Array(33)],
  ];
  const good = () => [
    pool.sign(curve, message, secretKey),
    pool.verify(curve, signature, message, publicKey),
    pool.computeSecret(curve, secretKey, publicKey),
  ];
  const describeError = ({ code, reason, message }) => ({ code, reason, message });
  const results = bad.map(([scheme, method, ...args]) =>
    Promise.all([...good(), pool[method](scheme, ...args).catch(describeError)]),
  );
  const secret = curve.computeSecret(secretKey, publicKey);
  expect(await Promise.all(results)).toEqual(
    bad.map(([scheme, method, ...args]) => [
      signature,
      true,
      secret,
      describeError(thrownBy(() => scheme[method](...args))),
    ]),
  );

  const empty = new Uint8Array(0);
  const batch = await pool.computeSecrets(
    curve,
    [empty, detached, empty].map((key) => ({ secretKey: key, publicKey })),
  );
  expect(batch.map(({ reason }) => reason)).toEqual(['SECRET_KEY_LENGTH', 'ARGUMENT_DETACHED', 'SECRET_KEY_LENGTH']);
  await expectRejection(pool.keygen('sect283k1'), 'INVALID_ARGUMENT', /getCurve/);
  await expectRejection(pool.sign(message, secretKey), 'INVALID_ARGUMENT', /curve must be/);
});

test('a source of random bytes that gives only zeros is refused', async () => {
  const { pool } = await watchedPool();
  vi.stubGlobal('crypto', { getRandomValues: (bytes) => bytes });
  await expectRejection(pool.keygen(curve), 'UNSUPPORTED', /stub/);
});

describe('calls', () => {
  /** Without a mailbox, each job shows as a message. */
  async function countingPool() {
    TRANSPORTS['messages alone']();
    const { pool, started } = await watchedPool();
    const jobs = () => started.map(({ messages }) => messages.filter((kind) => kind === 'request').length);
    return { pool, jobs };
  }
  const CALLS = {
    computeSecret: (pool) => pool.computeSecret(curve, secretKey, publicKey),
    keygen: (pool) => pool.keygen(curve),
    sign: (pool) => pool.sign(curve, message, secretKey),
    verify: (pool) => pool.verify(curve, signature, message, publicKey),
  };

  test.each(Object.entries(CALLS))(
    'to %s leave at once when alone, and together when they overlap',
    async (_, call) => {
      const { pool, jobs } = await countingPool();
      const lone = call(pool);
      expect(jobs()).toEqual([1, 0]);
      await lone;
      const results = await Promise.all(Array.from({ length: 256 }, () => call(pool)));
      expect(jobs()[0] + jobs()[1]).toBeLessThan(16);
      const arrays = results.flatMap((result) =>
        result.secretKey ? Object.values(result) : result.buffer ? [result] : [],
      );
      expect(arrays.filter((array) => array.buffer.byteLength !== array.length)).toEqual([]);
    },
  );

  test('of one kind, or on a long message, let another kind through, and close() settles them all', async () => {
    const { pool } = await watchedPool();
    const long = new Uint8Array(64 << 20);
    const waiting = [pool.sign(curve, long, secretKey), ...Array.from({ length: 20_000 }, () => CALLS.sign(pool))].map(
      (call) => call.catch(({ code }) => code),
    );
    expect(await CALLS.verify(pool)).toBe(true);
    await pool.close();
    const results = await Promise.all(waiting);
    expect([results[0], results.at(-1)]).toEqual(['POOL_CLOSED', 'POOL_CLOSED']);
    for (const call of Object.values(CALLS)) await expectRejection(call(pool), 'POOL_CLOSED');
  });
});

describe('no copy of a secret key is left', () => {
  const useKey = (pool) =>
    [message, message, message, longMessage(2000)].flatMap((bytes) => [
      pool.sign(curve, bytes, secretKey),
      pool.computeSecret(curve, secretKey, publicKey),
      pool.computeSecrets(curve, Array(3).fill({ secretKey, publicKey })),
    ]);

  test.each(Object.entries(TRANSPORTS))('on a worker, with %s', async (_, limitRuntime) => {
    limitRuntime();
    const { pool, started, mailboxes } = await watchedPool({
      workers: 1,
      start: () => riggedWorker({ sought: secretKey }),
    });
    await Promise.all(useKey(pool));
    await pool.sign(curve, message, secretKey);
    expect(started[0].sawSought()).toBe(true);
    await pool.verify(curve, signature, message, publicKey);
    expect([started[0].sawSought(), mailboxes.every(isWiped)]).toEqual([false, true]);
  });

  test.each([
    ['end', () => {}],
    ['are cut short by close()', (pool) => pool.close()],
  ])('on the calling thread, when calls %s', async (_, interrupt) => {
    const { pool } = await watchedPool();
    const [set, slice] = ['set', 'slice'].map((method) => vi.spyOn(Uint8Array.prototype, method));
    onTestFinished(() => vi.restoreAllMocks());
    const copies = () =>
      [...set.mock.contexts, ...slice.mock.results.map(({ value }) => value)].filter(
        (array) => array.length > 0 && Buffer.from(array.buffer).includes(secretKey),
      );
    const calls = Promise.allSettled([...useKey(pool), ...useKey(pool)]);
    expect(copies()).not.toEqual([]);
    await interrupt(pool);
    await calls;
    expect(copies().length).toBe(0);
  });
});
