// Runs the benchmark off the page's thread. The page ends it, finished or cancelled, by terminating this worker.
import { getCurve } from 'binary-curves';
import { mainCurves } from '../shared/curves.js';
import { messageOf } from '../shared/errors.js';
import { sample } from '../shared/timing.js';
import { algorithmCases, curveCase, WEB_CRYPTO_CURVES, webCryptoCase, workerCases } from './cases.js';
import type { Plan, Update } from './protocol.js';

const SAMPLE_MS = 5;

const post = (update: Update) => self.postMessage(update);

async function measure({ curve, rounds }: Plan): Promise<void> {
  const chosen = getCurve(curve);
  const cases = [...mainCurves.map(curveCase), ...algorithmCases(chosen), ...(await workerCases(chosen))];
  const notes = [];
  for (const [name, algorithm] of Object.entries(WEB_CRYPTO_CURVES)) {
    const found = await webCryptoCase(name, algorithm);
    if (found) cases.push(found);
    else notes.push(`WebCrypto offers no ${name} here.`);
  }

  // Interleaved, so that a busy moment favours no case.
  const results = cases.map(({ label }) => ({ ...label, nanoseconds: Number.POSITIVE_INFINITY }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, { run, size = 1 }] of cases.entries()) {
      const { meanMs } = await sample(run, SAMPLE_MS);
      results[index].nanoseconds = Math.min(results[index].nanoseconds, Math.round((1e6 * meanMs) / size));
      post({ type: 'progress', fraction: (round + (index + 1) / cases.length) / rounds });
    }
    post({ type: 'round', round: round + 1, results, notes });
  }
}

self.addEventListener('message', ({ data }: MessageEvent<Plan>) => {
  measure(data).catch((error) => post({ type: 'failure', message: messageOf(error) }));
});
