// `pool.computeSecretSync` against `curve.computeSecret`, by medians of single calls. A minimum would show only the
// calls that a worker happened to help.
import { getCurve } from 'binary-curves';
import { createPool } from 'binary-curves/workers';
import { OURS } from './libraries.js';
import { check, labelOf } from './measure.js';
import { MIN_ROUNDS, median, summarise, timeControl } from './rounds.js';
import { createSpinner } from './spinner.js';
import { pairsOn } from './two-threads.js';

/** @typedef {{ times: number[], controls: number[][] }} Round each pair is a time on one thread and on two */

const PAUSE_MS = 3;
const ROUND_MS = 8;
const FEWEST_CALLS = 9;
/** Engines compile hot code again, better, while it runs, and each thread builds its own tables. */
const WARM_UP_MS = 200;
/** What the control gains when a second core is free, and as fast as the first. */
const FREE_CORE_GAIN = 1.8;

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
 * The rounds that had a free second core, by the controls on both sides of them; or all, if too few did.
 * @param {Round[]} rounds
 */
function withFreeCore(rounds) {
  const free = rounds.filter(({ controls }) => controls.every(([one, two]) => one / two >= FREE_CORE_GAIN));
  return free.length >= MIN_ROUNDS ? free : rounds;
}

/**
 * @param {string[]} curves
 * @param {string} condition 'sync-lone' pauses before each call; for 'sync-busy', the caller keeps the other cores busy
 * @param {number} seconds
 */
export async function measureSyncSplit(curves, condition, seconds) {
  const pool = await createPool();
  const spinner = createSpinner();
  const cases = curves.map((name) => {
    const curve = getCurve(name);
    const pairs = pairsOn(curve, 16);
    /** @param {number} i */
    const alone = (i) => curve.computeSecret(pairs[i % 16].secretKey, pairs[i % 16].publicKey);
    /** @param {number} i */
    const split = (i) => pool.computeSecretSync(curve, pairs[i % 16].secretKey, pairs[i % 16].publicKey);
    const deadline = performance.now() + Math.min(WARM_UP_MS, 1000 * seconds);
    for (let i = 0; i === 0 || performance.now() < deadline; i++) check('computeSecretSync', split(i), alone(i));
    return { name, alone, split, rounds: /** @type {Round[]} */ ([]) };
  });

  const isLone = condition === 'sync-lone';
  const deadline = performance.now() + 1000 * seconds;
  let control = await timeControl(spinner);
  for (let round = 0; round < MIN_ROUNDS || performance.now() < deadline; round++) {
    for (const { alone, split, rounds } of cases) {
      const before = control;
      const times = [await medianCallMs(alone, isLone), await medianCallMs(split, isLone)];
      control = await timeControl(spinner);
      rounds.push({ times, controls: [before, control] });
    }
  }
  await Promise.all([pool.close(), spinner.stop()]);

  const kept = cases.map(({ rounds }) => (condition === 'sync-busy' ? rounds : withFreeCore(rounds)));
  const times = kept.map((rounds) => rounds.map((round) => round.times));
  const controls = kept.flat().flatMap((round) => round.controls);
  return [
    ...cases.flatMap(({ name }, index) => summarise(labelOf(OURS, name, 'ecdh', condition), times[index])),
    ...summarise(labelOf('control', '', 'loop', condition), controls),
  ];
}
