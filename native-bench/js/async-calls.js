// A pool's asynchronous calls: many at a time against a loop on one thread, and a lone one against a pool of one worker.
import { getCurve } from 'binary-curves';
import { createPool } from 'binary-curves/workers';
import { OURS } from './libraries.js';
import { check, labelOf } from './measure.js';
import { MIN_ROUNDS, median, summarise, timeControl } from './rounds.js';
import { createSpinner } from './spinner.js';
import { pairsOn } from './two-threads.js';

/** @import { Curve } from 'binary-curves' */
/** @import { Pool } from 'binary-curves/workers' */
/** @import { Result } from './measure.js' */
/** @typedef {(index: number) => any} Call */
/** @typedef {{ round(): Promise<number[]>, results(rounds: number[][]): Result[] }} Comparison */

const CALLS_IN_FLIGHT = 256;
const CALLS_IN_A_ROUND = 4 * CALLS_IN_FLIGHT;
const LONE_ROUND_MS = 8;
/** Engines compile hot code again, each worker builds its own tables, and the pool learns whether to split. */
const WARM_UP_SHARE = 0.25;

/** How long this thread's event loop has been busy. runtimes.js gives a page `busyMs`. */
const busyMs = async () =>
  (await Reflect.get(globalThis, 'busyMs')?.()) ?? Reflect.get(performance, 'eventLoopUtilization')().active;

/** @type {Record<string, (call: Call) => Promise<unknown>>} */
const PATTERNS = {
  // As on a busy server: each call that ends makes way for another.
  'in-flight'(call) {
    let next = 0;
    const client = async () => {
      while (next < CALLS_IN_A_ROUND) await call(next++);
    };
    return Promise.all(Array.from({ length: CALLS_IN_FLIGHT }, client));
  },
  async 'at-once'(call) {
    for (let made = 0; made < CALLS_IN_A_ROUND; made += CALLS_IN_FLIGHT) {
      await Promise.all(Array.from({ length: CALLS_IN_FLIGHT }, (_, index) => call(index)));
    }
  },
};
export const MANY_CALLS = Object.keys(PATTERNS);

/**
 * For each operation, its call on this thread and on the pool.
 * @param {Curve} curve
 * @param {Pool} pool
 * @returns {Record<string, [Call, Call]>}
 */
function callsOn(curve, pool) {
  const cases = Array.from({ length: 16 }, (_, index) => {
    const [keys, message] = [curve.keygen(), new Uint8Array(32).fill(index)];
    return { ...keys, message, signature: curve.sign(message, keys.secretKey) };
  });
  /** @param {number} index */
  const at = (index) => cases[index % cases.length];
  return {
    ecdh: [
      (i) => curve.computeSecret(at(i).secretKey, at(i + 1).publicKey),
      (i) => pool.computeSecret(curve, at(i).secretKey, at(i + 1).publicKey),
    ],
    sign: [(i) => curve.sign(at(i).message, at(i).secretKey), (i) => pool.sign(curve, at(i).message, at(i).secretKey)],
    verify: [
      (i) => curve.verify(at(i).signature, at(i).message, at(i).publicKey),
      (i) => pool.verify(curve, at(i).signature, at(i).message, at(i).publicKey),
    ],
  };
}

/**
 * @param {Comparison[]} comparisons
 * @param {string} variant of the control
 * @param {number} seconds
 */
async function compare(comparisons, variant, seconds) {
  const spinner = createSpinner();
  const start = performance.now();
  const hasPassed = (share = 1) => performance.now() - start >= 1000 * seconds * share;
  do {
    for (const { round } of comparisons) await round();
  } while (!hasPassed(WARM_UP_SHARE));

  const rounds = comparisons.map(() => /** @type {number[][]} */ ([]));
  const controls = [];
  while (controls.length < MIN_ROUNDS || !hasPassed()) {
    controls.push(await timeControl(spinner));
    for (const [index, { round }] of comparisons.entries()) rounds[index].push(await round());
  }
  await spinner.stop();
  return [
    ...comparisons.flatMap(({ results }, index) => results(rounds[index])),
    ...summarise(labelOf('control', '', 'loop', variant), controls),
  ];
}

/**
 * Beside the times on one thread and on two workers, the variant `…-caller` is how long a call keeps its caller busy.
 * @param {string[]} curves
 * @param {string} pattern one of MANY_CALLS
 * @param {number} seconds
 */
export async function measureManyCalls(curves, pattern, seconds) {
  const pool = await createPool();
  /** @type {Comparison[]} */
  const comparisons = [];
  for (const name of curves) {
    for (const [operation, [here, there]] of Object.entries(callsOn(getCurve(name), pool))) {
      await Promise.all(
        Array.from({ length: 32 }, async (_, i) => check(`${operation} on a pool`, await there(i), here(i))),
      );
      comparisons.push({
        async round() {
          const loopStart = performance.now();
          for (let index = 0; index < CALLS_IN_A_ROUND; index++) here(index);
          const loopMs = performance.now() - loopStart;
          // A page counts a task's time when it ends.
          await new Promise((resolve) => setTimeout(resolve));
          const [busyBefore, poolStart] = [await busyMs(), performance.now()];
          await PATTERNS[pattern](there);
          const poolMs = performance.now() - poolStart;
          return [loopMs, poolMs, (await busyMs()) - busyBefore].map((ms) => ms / CALLS_IN_A_ROUND);
        },
        results(rounds) {
          const [one, two] = summarise(labelOf(OURS, name, operation, pattern), rounds);
          const share = median(rounds.map(([loopMs, , callerMs]) => callerMs / loopMs));
          return [one, two, { ...two, variant: `${pattern}-caller`, nanoseconds: Math.round(share * one.nanoseconds) }];
        },
      });
    }
  }
  return compare(comparisons, pattern, seconds).finally(pool.close);
}

/**
 * One `pool.computeSecret` after another, on a pool of one worker and on a pool of two.
 * @param {string[]} curves
 * @param {number} seconds
 */
export async function measureLoneCalls(curves, seconds) {
  const pools = [await createPool({ workers: 1 }), await createPool({ workers: 2 })];
  /** @type {Comparison[]} */
  const comparisons = [];
  for (const name of curves) {
    const curve = getCurve(name);
    const pairs = pairsOn(curve, 16);
    /** @type {(pool: Pool, index: number) => Promise<Uint8Array>} */
    const call = (pool, index) => pool.computeSecret(curve, pairs[index % 16].secretKey, pairs[index % 16].publicKey);
    const expected = curve.computeSecret(pairs[0].secretKey, pairs[0].publicKey);
    // Enough calls for the pool to have tried both ways.
    for (const pool of pools) for (let i = 0; i < 50; i++) check('a lone call', await call(pool, 0), expected);
    comparisons.push({
      async round() {
        const times = [];
        for (const pool of pools) {
          const start = performance.now();
          let count = 0;
          while (performance.now() - start < LONE_ROUND_MS) await call(pool, count++);
          times.push((performance.now() - start) / count);
        }
        return times;
      },
      results: (rounds) => summarise(labelOf(OURS, name, 'ecdh', 'lone'), rounds),
    });
  }
  return compare(comparisons, 'lone', seconds).finally(() => Promise.all(pools.map((pool) => pool.close())));
}
