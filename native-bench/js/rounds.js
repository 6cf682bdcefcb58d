// Compares one thread with two by alternating rounds, beside a control that shows whether a second core was free.
import { loop } from './spinner.js';

/** @import { Label, Result } from './measure.js' */

export const MIN_ROUNDS = 3;
const CONTROL_STEPS = 2e6;

/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * The machine's speed drifts, so the two-thread time is the one-thread median over the median of the rounds' gains.
 * @param {Label} label
 * @param {number[][]} rounds the times on one thread and on two
 * @returns {Result[]}
 */
export function summarise(label, rounds) {
  const alone = 1e6 * median(rounds.map(([one]) => one));
  const gain = median(rounds.map(([one, two]) => one / two));
  return [
    { ...label, nanoseconds: Math.round(alone) },
    { ...label, threads: 2, nanoseconds: Math.round(alone / gain) },
  ];
}

/**
 * A loop's time on this thread alone, and with a worker that runs another. Like a split, it waits for the slower core.
 * @param {ReturnType<typeof import('./spinner.js').createSpinner>} spinner
 */
export async function timeControl(spinner) {
  const start = performance.now();
  const expected = loop(CONTROL_STEPS);
  const middle = performance.now();
  const results = await Promise.all([spinner.spin(CONTROL_STEPS), loop(CONTROL_STEPS)]);
  const end = performance.now();
  if (results.some((result) => result !== expected)) throw new Error('the control gave a wrong result');
  return [middle - start, (end - middle) / 2];
}
