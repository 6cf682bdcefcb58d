// Thousands of overlapping calls of every kind, some bad and some aborted, while workers are killed, stalled and made to
// post stray messages.
import { BinaryCurvesError, getCurve } from 'binary-curves';
import { dstu163 } from 'binary-curves/dstu4145';
import { afterEach, expect, test, vi } from 'vitest';
import { hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { opensslEcdh } from '../support/openssl.js';
import { isWiped, riggedWorker, TRANSPORTS, watchedPool } from '../support/pool.js';

const CALLS = 3000;
const curves = ['sect163k1', 'sect163r2', 'sect233r1', 'sect283k1', 'c2pnb176v1'].map(getCurve);
const flipLastBit = (bytes) => bytes.with(-1, bytes.at(-1) ^ 1);

/** Every case has a secret of its own, by OpenSSL. One in eight has a public key that is off its curve. */
const agreements = curves.map((curve) =>
  Array.from({ length: 32 }, (_, seed) => {
    const { secretKey } = seededKeyPair(curve, seed);
    const { publicKey } = seededKeyPair(curve, `peer ${seed}`);
    if (seed % 8 === 0) return { curve, secretKey, publicKey: flipLastBit(publicKey), expected: 'INVALID_PUBLIC_KEY' };
    return { curve, secretKey, publicKey, expected: hex(opensslEcdh(curve.name, secretKey).computeSecret(publicKey)) };
  }),
);

/** Each is a method, its arguments and its result on one thread. Some messages are hashed on workers, in pieces. */
const signatures = [...curves, dstu163].flatMap((scheme) =>
  [0, 20, 33, 1000, 2000, 300_000].flatMap((length, seed) => {
    const { secretKey } = seededKeyPair(scheme.curve ?? scheme, seed);
    const [publicKey, message] = [scheme.getPublicKey(secretKey), new Uint8Array(length).fill(seed)];
    const signature = scheme.sign(message, secretKey);
    return [
      ['sign', [scheme, message, secretKey], hex(signature)],
      ['sign', [scheme, message, secretKey.map(() => 0)], 'INVALID_SECRET_KEY'],
      ['sign', [scheme, message, secretKey, { prehash: true }], 'INVALID_ARGUMENT'],
      ['verify', [scheme, signature, message, publicKey], true],
      ['verify', [scheme, flipLastBit(signature), message, publicKey], false],
      ['verify', [scheme, signature, message, flipLastBit(publicKey)], 'INVALID_PUBLIC_KEY'],
    ];
  }),
);

const summary = (outcome) =>
  outcome instanceof BinaryCurvesError ? outcome.code : outcome instanceof Uint8Array ? hex(outcome) : outcome;

afterEach(() => vi.unstubAllGlobals());

test.each(Object.entries(TRANSPORTS))(
  'with %s, each call gives its own result or a coded error',
  async (name, limitRuntime) => {
    let draws = 0;
    const below = (limit) => Buffer.from(seededBytes(`${name} ${draws++}`, 4)).readUInt32LE() % limit;
    const pick = (list) => list[below(list.length)];
    const some = (list) => Array.from({ length: 1 + below(6) }, () => pick(list));
    limitRuntime();
    const { pool, started, mailboxes } = await watchedPool({ start: () => riggedWorker({ isChatty: true }) });

    const counts = { failed: 0, aborted: 0 };
    const wrong = [];
    function judge(kind, outcome, expected) {
      if (summary(outcome) === expected) counts[kind] = (counts[kind] ?? 0) + 1;
      else if (kind !== 'sync' && summary(outcome) === 'WORKER_FAILED') counts.failed++;
      else wrong.push({ kind, outcome, expected });
    }
    const settled = (promise) => promise.catch((error) => error);

    async function sync({ curve, secretKey, publicKey, expected }) {
      judge('sync', await settled((async () => pool.computeSecretSync(curve, secretKey, publicKey))()), expected);
    }
    async function agree({ curve, secretKey, publicKey, expected }) {
      judge('computeSecret', await settled(pool.computeSecret(curve, secretKey, publicKey)), expected);
    }
    async function signOrVerify([method, args, expected]) {
      judge(method, await settled(pool[method](...args)), expected);
    }
    const drawn = new Set();
    async function keygen(scheme) {
      const isNewPair = ({ secretKey, publicKey }) =>
        hex(scheme.getPublicKey(secretKey)) === hex(publicKey) && drawn.size < drawn.add(hex(secretKey)).size;
      judge('keygen', await settled(pool.keygen(scheme).then(isNewPair)), true);
    }
    async function batch(pairs) {
      const controller = new AbortController();
      const pending = settled(pool.computeSecrets(pairs[0].curve, pairs, { signal: controller.signal }));
      if (below(3) === 0) pick([queueMicrotask, setImmediate])(() => controller.abort());
      const results = await pending;
      if (results === controller.signal.reason) return void counts.aborted++;
      for (const [slot, { expected }] of pairs.entries())
        judge('batch', Array.isArray(results) ? results[slot] : results, expected);
    }
    const kinds = [
      // In runs, so that the worker is awake for some.
      () => some(pick(agreements)).map(sync),
      () => some(pick(agreements)).map(agree),
      () => some(signatures).map(signOrVerify),
      () => some([pick([...curves, dstu163])]).map(keygen),
      () => [batch(some(pick(agreements)))],
    ];
    const mischief = [
      (worker) => worker.terminate(),
      (worker) => worker.dieInNextJob(),
      ...Array(4).fill((worker) => {
        worker.stall();
        setTimeout(worker.release, below(5));
      }),
      ...Array(4).fill((worker) => worker.postMessage(pick(['stray', 7, { kind: 'request', id: 1e6 }]))),
    ];

    const pending = [];
    for (let call = 0; call < CALLS; call++) {
      pending.push(...pick(kinds)());
      if (below(50) === 0) pick(mischief)(pick(started.filter(({ threadId }) => threadId >= 0).concat(started.at(-1))));
      if (below(4) === 0) await new Promise(setImmediate);
      if (below(10) > 0) continue;
      await Promise.all(pending.splice(0));
      // Only a call that is alone may be split.
      await agree(pick(pick(agreements)));
    }
    await Promise.all(pending);
    await pool.close();

    expect(wrong).toEqual([]);
    for (const kind of ['sync', 'computeSecret', 'batch', 'keygen', 'sign', 'verify']) {
      expect(counts[kind], kind).toBeGreaterThan(CALLS / 4);
    }
    expect(Math.min(counts.failed, counts.aborted)).toBeGreaterThan(0);
    expect(started.length).toBeGreaterThan(5);
    expect(mailboxes.filter((mailbox) => !isWiped(mailbox))).toEqual([]);
  },
);
