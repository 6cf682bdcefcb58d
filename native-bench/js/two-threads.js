// Splits and batches on a pool of two workers, beside one thread and a control.
import { getCurve } from 'binary-curves';
import { createPool } from 'binary-curves/workers';
import { OURS } from './libraries.js';
import { check, labelOf, measure } from './measure.js';
import { createSpinner } from './spinner.js';

/** @import { Case, Result } from './measure.js' */

const BATCH_PAIRS = 512;
const LARGE_BATCHES = [10_000, 100_000];

/**
 * @param {string[]} curves
 * @param {string[]} operations
 * @param {number} seconds
 * @returns {Promise<Result[]>}
 */
export async function measureTwoThreads(curves, operations, seconds) {
  const pool = await createPool();
  const messagePool = await createPoolWithoutSharedMemory();
  const spinners = [createSpinner(), createSpinner()];

  /** @type {Case[]} */
  const cases = [1, 2].map((threads) => ({
    label: labelOf('control', '', 'loop', 'default', threads),
    run: () => Promise.all(spinners.slice(0, threads).map((spinner) => spinner.spin())),
    size: threads,
  }));
  for (const name of curves) {
    const curve = getCurve(name);
    const pairs = pairsOn(curve, BATCH_PAIRS);
    /** @param {number} index */
    const keys = (index) => /** @type {const} */ ([pairs[index % 16].secretKey, pairs[index % 16].publicKey]);
    const expected = curve.computeSecret(...keys(0));
    cases.push({ label: labelOf(OURS, name, 'ecdh', 'one-thread'), run: (i) => curve.computeSecret(...keys(i)) });

    if (operations.includes('split')) {
      for (const [variant, each] of Object.entries({ split: pool, 'split-by-messages': messagePool })) {
        check(variant, await each.computeSecret(curve, ...keys(0)), expected);
        cases.push({
          label: labelOf(OURS, name, 'ecdh', variant, 2),
          run: (i) => each.computeSecret(curve, ...keys(i)),
        });
      }
    }
    if (operations.includes('batch')) {
      const [first] = await pool.computeSecrets(curve, pairs.slice(0, 4));
      check('a batch', first instanceof Uint8Array && first, expected);
      // Fewer pairs on the slower curves, so that every sample is short.
      const some = pairs.slice(0, curve.lengths.sharedSecret > 40 ? BATCH_PAIRS / 4 : BATCH_PAIRS);
      const run = () => pool.computeSecrets(curve, some);
      cases.push({ label: labelOf(OURS, name, 'ecdh', 'batch', 2), run, size: some.length });
    }
  }

  const results = await measure(cases, seconds);
  if (operations.includes('large-batch')) results.push(...(await measureLargeBatches(pool, curves[0])));
  await Promise.all([pool.close(), messagePool.close(), ...spinners.map((spinner) => spinner.stop())]);
  return results;
}

/**
 * Once each: they are too long to repeat.
 * @param {import('binary-curves/workers').Pool} pool
 * @param {string} name
 */
async function measureLargeBatches(pool, name) {
  const curve = getCurve(name);
  const results = [];
  for (const size of LARGE_BATCHES) {
    const pairs = pairsOn(curve, size);
    const start = performance.now();
    await pool.computeSecrets(curve, pairs);
    const nanoseconds = Math.round((1e6 * (performance.now() - start)) / size);
    results.push({ ...labelOf(OURS, name, 'ecdh', `batch-of-${size}`, 2), nanoseconds });
  }
  return results;
}

/**
 * @param {import('binary-curves').Curve} curve
 * @param {number} count
 */
export function pairsOn(curve, count) {
  const keys = Array.from({ length: 33 }, () => curve.keygen());
  return Array.from({ length: count }, (_, i) => ({
    secretKey: keys[i % 33].secretKey,
    publicKey: keys[i % 32].publicKey,
  }));
}

/** The pool of a page that is not cross-origin isolated. */
async function createPoolWithoutSharedMemory() {
  const original = SharedArrayBuffer;
  Object.assign(globalThis, { SharedArrayBuffer: undefined });
  try {
    return await createPool();
  } finally {
    Object.assign(globalThis, { SharedArrayBuffer: original });
  }
}
