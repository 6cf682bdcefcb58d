// Batches on more than two workers.
import { sect233r1 } from 'binary-curves';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { hex, seededKeyPair } from '../support/bytes.js';
import { opensslEcdh } from '../support/openssl.js';
import { isWiped, riggedWorker, TRANSPORTS, watchedPool } from '../support/pool.js';

const keys = Array.from({ length: 19 }, (_, seed) => seededKeyPair(sect233r1, seed));

/** No two secrets are the same, so a result in the wrong slot shows. Some public keys are off the curve. */
const cases = keys
  .flatMap(({ secretKey }, own) => keys.slice(own).map(({ publicKey }) => ({ secretKey, publicKey })))
  .map(({ secretKey, publicKey }, index) =>
    index % 23 === 5
      ? { secretKey, publicKey: publicKey.with(-1, publicKey.at(-1) ^ 1), expected: 'INVALID_PUBLIC_KEY' }
      : { secretKey, publicKey, expected: hex(opensslEcdh('sect233r1', secretKey).computeSecret(publicKey)) },
  );

afterEach(() => vi.unstubAllGlobals());

describe.each(Object.entries(TRANSPORTS))('with %s', (_, limitRuntime) => {
  test('five workers run at once, and batches of any size keep their order', async () => {
    limitRuntime();
    const { pool, started, mailboxes } = await watchedPool({ workers: 5, start: () => riggedWorker() });
    async function check(pairs) {
      const results = await pool.computeSecrets(sect233r1, pairs);
      expect(results.map((result) => result.code ?? hex(result))).toEqual(pairs.map(({ expected }) => expected));
    }

    for (const worker of started) worker.stall();
    const first = check(cases);
    await expect
      .poll(() => started.map((worker) => worker.jobsStarted()), { timeout: 60_000 })
      .toEqual([1, 1, 1, 1, 1]);
    for (const worker of started.toReversed()) worker.release();
    await first;

    await Promise.all([1, 4, 5, 6, 11].map((size) => check(cases.slice(size, 2 * size))));
    await check([...cases, ...cases.toReversed()]);
    expect(mailboxes.every(isWiped)).toBe(true);
  });
});
