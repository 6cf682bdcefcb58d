// `pool.computeSecretSync` against `curve.computeSecret`, by medians of single calls. A minimum would show only the
// calls that a worker happened to help.
import { getCurve } from 'binary-curves';
import { createPool } from 'binary-curves/workers';
import { OURS } from './libraries.js';
import { check, labelOf } from './measure.js';
import { createSpinner } from './spinner.js';
import { pairsOn } from './two-threads.js';

/** @import { Label, Result } from './measure.js' */

const PAUSE_MS = 3;
const ROUND_MS = 8;
const FEWEST_CALLS = 9;
const MIN_ROUNDS = 3;
/** Engines compile hot code again, better, while it runs, and each thread builds its own tables. */
const WARM_UP_MS = 200;
const CONTROL_STEPS = 2e6;

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * @param {(index: number) => unknown} run
 * @param {boolean} isLone
 */
async function medianCallMs(run, isLone) {
  const times = [];
  for (const deadline = performance.now() + ROUND_MS; times.length < FEWEST_CALLS || performance.now() < deadline; ) {
    if (isLone) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const start = performance.now();
    run(times.length);
    times.push(performance.now() - start);
  }
  return median(times);
}

/**
 * The machine's speed drifts, so the two-thread time is the one-thread median over the median of the rounds' gains.
 * @param {Label} label
 * @param {number[][]} rounds the times on one thread and on two
 * @returns {Result[]}
 */
function summarise(label, rounds) {
  const alone = 1e6 * median(rounds.map(([one]) => one));
  const gain = median(rounds.map(([one, two]) => one / two));
  return [
    { ...label, nanoseconds: Math.round(alone) },
    { ...label, threads: 2, nanoseconds: Math.round(alone / gain) },
  ];
}

/**
 * @param {string[]} curves
 * @param {string} condition 'sync-lone' pauses before each call; for 'sync-busy', the caller keeps the other cores busy
 * @param {number} seconds
 */
export async function measureSyncSplit(curves, condition, seconds) {
  const pool = await createPool();
  const spinners = [createSpinner(), createSpinner()];
  /** @param {number} threads */
  async function controlMs(threads) {
    const start = performance.now();
    await Promise.all(spinners.slice(0, threads).map((spinner) => spinner.spin(CONTROL_STEPS)));
    return (performance.now() - start) / threads;
  }

  const cases = curves.map((name) => {
    const curve = getCurve(name);
    const pairs = pairsOn(curve, 16);
    /** @param {number} i */
    const alone = (i) => curve.computeSecret(pairs[i % 16].secretKey, pairs[i % 16].publicKey);
    /** @param {number} i */
    const split = (i) => pool.computeSecretSync(curve, pairs[i % 16].secretKey, pairs[i % 16].publicKey);
    const deadline = performance.now() + Math.min(WARM_UP_MS, 1000 * seconds);
    for (let i = 0; i === 0 || performance.now() < deadline; i++) check('computeSecretSync', split(i), alone(i));
    return { name, alone, split, rounds: /** @type {number[][]} */ ([]) };
  });

  const control = [];
  const isLone = condition === 'sync-lone';
  const deadline = performance.now() + 1000 * seconds;
  for (let round = 0; round < MIN_ROUNDS || performance.now() < deadline; round++) {
    for (const { alone, split, rounds } of cases) {
      control.push([await controlMs(1), await controlMs(2)]);
      rounds.push([await medianCallMs(alone, isLone), await medianCallMs(split, isLone)]);
    }
  }
  await Promise.all([pool.close(), ...spinners.map((spinner) => spinner.stop())]);
  return [
    ...cases.flatMap(({ name, rounds }) => summarise(labelOf(OURS, name, 'ecdh', condition), rounds)),
    ...summarise(labelOf('control', '', 'loop', condition), control),
  ];
}
