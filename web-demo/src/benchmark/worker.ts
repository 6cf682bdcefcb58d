// Runs the benchmark off the page's thread. The page ends it, finished or cancelled, by terminating this worker.
import { serve } from '../shared/background.js';
import { loadCurve, mainCurves } from '../shared/curves.js';
import { sample } from '../shared/timing.js';
import { algorithmCases, curveCase, WEB_CRYPTO_CURVES, webCryptoCase, workerCases } from './cases.js';
import type { Result } from './report.js';

export interface Plan {
  /** For the algorithms and the workers. */
  curve: string;
  rounds: number;
}

export interface Progress {
  roundsDone: number;
  /** At the end of a round. Before the last, they are marked as cancelling would leave them. */
  results?: Result[];
}

const SAMPLE_MS = 5;

/** Its result is notes on what it could not time. */
serve<Plan, string[], Progress>(async ({ curve, rounds }, tell) => {
  const [chosen, ...curves] = await Promise.all([curve, ...mainCurves].map(loadCurve));
  const cases = [...curves.map(curveCase), ...algorithmCases(chosen), ...(await workerCases(chosen))];
  const notes = [];
  for (const [name, algorithm] of Object.entries(WEB_CRYPTO_CURVES)) {
    const found = await webCryptoCase(name, algorithm);
    if (found) cases.push(found);
    else notes.push(`WebCrypto offers no ${name} here.`);
  }

  // Interleaved, so that a busy moment favours no case.
  const results = cases.map(({ label }) => ({ ...label, nanoseconds: Number.POSITIVE_INFINITY }));
  for (let round = 1; round <= rounds; round++) {
    for (const [index, { run, size = 1 }] of cases.entries()) {
      tell({ roundsDone: round - 1 + index / cases.length });
      const { meanMs } = await sample(run, SAMPLE_MS);
      results[index].nanoseconds = Math.min(results[index].nanoseconds, Math.round((1e6 * meanMs) / size));
    }
    tell({
      roundsDone: round,
      results: results.map((result) => ({ ...result, cancelled: round < rounds || undefined })),
    });
  }
  return notes;
});
