// Thousands of overlapping calls of every kind, while workers are killed, stalled and made to post stray messages.
import { BinaryCurvesError, getCurve } from 'binary-curves';
import { afterEach, expect, test, vi } from 'vitest';
import { hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { opensslEcdh } from '../support/openssl.js';
import { isWiped, riggedWorker, TRANSPORTS, watchedPool } from '../support/pool.js';

const CALLS = 3000;

/** Every case has a secret of its own, by OpenSSL. One in eight has a public key that is off its curve. */
const cases = ['sect163k1', 'sect163r2', 'sect233r1', 'sect283k1', 'c2pnb176v1'].map((name) => {
  const curve = getCurve(name);
  return Array.from({ length: 32 }, (_, seed) => {
    const { secretKey } = seededKeyPair(curve, seed);
    const { publicKey } = seededKeyPair(curve, `peer ${seed}`);
    if (seed % 8 > 0)
      return { curve, secretKey, publicKey, expected: hex(opensslEcdh(name, secretKey).computeSecret(publicKey)) };
    return { curve, secretKey, publicKey: publicKey.with(-1, publicKey.at(-1) ^ 1), expected: 'INVALID_PUBLIC_KEY' };
  });
});

const summary = (outcome) =>
  outcome instanceof BinaryCurvesError ? outcome.code : outcome instanceof Uint8Array ? hex(outcome) : outcome;

afterEach(() => vi.unstubAllGlobals());

test.each(Object.entries(TRANSPORTS))(
  'with %s, each call gives its own secret or a coded error',
  async (name, limitRuntime) => {
    let draws = 0;
    const below = (limit) => Buffer.from(seededBytes(`${name} ${draws++}`, 4)).readUInt32LE() % limit;
    const pick = (list) => list[below(list.length)];
    limitRuntime();
    const { pool, started, mailboxes } = await watchedPool({ start: () => riggedWorker({ isChatty: true }) });

    const counts = { right: 0, failed: 0 };
    const wrong = [];
    function judge(kind, outcome, { expected }) {
      if (summary(outcome) === expected) counts.right++;
      else if (kind !== 'sync' && summary(outcome) === 'WORKER_FAILED') counts.failed++;
      else wrong.push({ kind, outcome, expected });
    }
    const settled = (promise) => promise.catch((error) => error);

    const kinds = {
      async sync(onCurve) {
        // In runs, so that the worker is awake for some.
        for (const each of Array.from({ length: 1 + below(6) }, () => pick(onCurve))) {
          const call = async () => pool.computeSecretSync(each.curve, each.secretKey, each.publicKey);
          settled(call()).then((outcome) => judge('sync', outcome, each));
        }
      },
      async split(onCurve) {
        const each = pick(onCurve);
        judge('split', await settled(pool.computeSecret(each.curve, each.secretKey, each.publicKey)), each);
      },
      async batch(onCurve) {
        const pairs = Array.from({ length: 1 + below(6) }, () => pick(onCurve));
        const results = await settled(pool.computeSecrets(pairs[0].curve, pairs));
        for (const [slot, each] of pairs.entries())
          judge('batch', Array.isArray(results) ? results[slot] : results, each);
      },
    };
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
      pending.push(pick(Object.values(kinds))(pick(cases)));
      if (below(50) === 0) pick(mischief)(pick(started.filter(({ threadId }) => threadId >= 0).concat(started.at(-1))));
      if (below(4) === 0) await new Promise(setImmediate);
      if (below(10) === 0) await Promise.all(pending.splice(0));
    }
    await Promise.all(pending);
    await pool.close();

    expect(wrong).toEqual([]);
    expect(counts.right).toBeGreaterThan(2 * CALLS);
    expect(counts.failed).toBeGreaterThan(0);
    expect(started.length).toBeGreaterThan(5);
    expect(mailboxes.filter((mailbox) => !isWiped(mailbox))).toEqual([]);
  },
);
