// What runs inside each runtime, browser or not.
import { curveNames, sect283k1 } from 'binary-curves';
import { MANY_CALLS, measureLoneCalls, measureManyCalls } from './async-calls.js';
import { binaryContenders, primeContenders } from './libraries.js';
import { measure } from './measure.js';
import { oneThreadCases } from './one-thread.js';
import { measureSyncSplit } from './sync-split.js';
import { measureTwoThreads } from './two-threads.js';

/**
 * @typedef {object} Plan
 * @property {string[]} [curves] by default, a choice for each operation
 * @property {string[]} operations
 * @property {string[]} [libraries] by default, all of them
 * @property {number} [seconds] for each group of interleaved cases; by default, in proportion to its size
 */

export const ONE_THREAD = ['ecdh', 'keygen', 'sign', 'verify'];
export const TWO_THREADS = ['split', 'batch', 'large-batch'];
export const ASYNC_CALLS = [...MANY_CALLS, 'lone'];
export const SYNC_SPLIT = ['sync', 'sync-lone', 'sync-busy'];

const SECT_CURVES = curveNames.filter((name) => /^sect(?!113|131)/.test(name));
const POOL_CURVES = SECT_CURVES.filter((name) => /163k1|233|283|409|571/.test(name));

/** @param {Plan} plan */
export async function runSuite({ curves, operations, libraries, seconds }) {
  const oneThread = operations.filter((operation) => ONE_THREAD.includes(operation));
  const twoThreads = operations.filter((operation) => TWO_THREADS.includes(operation));
  const chosen = curves?.filter((name) => curveNames.includes(name)) ?? POOL_CURVES;
  const results = [];

  if (oneThread.length > 0) {
    const cases = [...(curves ?? [...curveNames, 'dstu257']).flatMap(binaryContenders), ...(await primeContenders())]
      .filter(({ library }) => !libraries || libraries.some((name) => library.includes(name)))
      .flatMap((contender) => {
        const isEcdhOnly = !curves && curveNames.includes(contender.curve) && !SECT_CURVES.includes(contender.curve);
        const wanted = isEcdhOnly ? oneThread.filter((operation) => operation === 'ecdh') : oneThread;
        return wanted.length > 0 ? oneThreadCases(contender, wanted) : [];
      });
    results.push(...(await measure(cases, seconds ?? 2 + cases.length / 10)));
  }
  if (twoThreads.length > 0) {
    results.push(...(await measureTwoThreads(chosen, twoThreads, seconds ?? 2 + 1.4 * chosen.length)));
  }
  for (const pattern of operations.filter((operation) => MANY_CALLS.includes(operation))) {
    const chosen = curves ?? ['sect283k1'];
    results.push(...(await measureManyCalls(chosen, pattern, seconds ?? 5 * chosen.length)));
  }
  if (operations.includes('lone')) {
    const chosen = curves ?? [...curveNames];
    results.push(...(await measureLoneCalls(chosen, seconds ?? 1 + chosen.length / 2.5)));
  }
  for (const condition of operations.filter((operation) => SYNC_SPLIT.includes(operation))) {
    results.push(...(await measureSyncSplit(chosen, condition, seconds ?? chosen.length)));
  }
  return { backend: sect283k1.backend, results };
}
