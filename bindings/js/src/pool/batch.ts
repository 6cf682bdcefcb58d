import { wrongType } from '../boundary/arguments.js';
import { unwrap } from '../boundary/failures.js';
import { readFlag, readOptions } from '../boundary/options.js';
import type { CurveData } from '../curve/curve-data.js';
import type { Carrier } from './carrier.js';
import { Batch, type Result } from './chunks.js';
import { dropJob } from './job.js';
import type { BatchOptions } from './types.js';

/** Enough to hide a hand-off and to share an inversion; few enough to fit the mailbox and to abort promptly. */
const PAIRS_PER_CHUNK = 64;

export async function computeSecretBatch(
  carrier: Carrier,
  curve: CurveData,
  pairs: readonly unknown[],
  options: BatchOptions | undefined,
): Promise<Result[]> {
  carrier.checkOpen();
  const { cofactor, signal, onProgress } = readBatchOptions(options);
  if (!Array.isArray(pairs)) throw wrongType('pairs', 'an array', pairs);
  if (signal?.aborted) throw signal.reason;

  const batch = new Batch(curve, pairs.length);
  const { chunks, results } = batch;
  let done = 0;
  let next = 0;
  let hasFailed = false;
  function fail(): void {
    hasFailed = true;
    for (const { job } of chunks) dropJob(job);
  }

  // One lane to a worker, each with one chunk in the queue, so that other calls get their turn in between.
  async function runLane(): Promise<void> {
    while (next < chunks.length && !hasFailed) {
      const { job, slots } = chunks[next++];
      const output = unwrap((await carrier.run(job)).outcome, curve.name);
      if (!hasFailed) batch.readOutput(output, slots);
      output.fill(0);
      done += slots.length;
      if (!hasFailed) onProgress?.(done, results.length);
    }
  }

  let onAbort = (): void => {};
  try {
    batch.copyPairs(pairs, Math.min(PAIRS_PER_CHUNK, Math.ceil(results.length / carrier.size)), cofactor);
    done = results.length - chunks.reduce((sum, chunk) => sum + chunk.slots.length, 0);
    if (chunks.length === 0 && done > 0) onProgress?.(done, results.length);
    // A pair's getter may have aborted it.
    if (signal?.aborted) throw signal.reason;
    await new Promise((resolve, reject) => {
      onAbort = () => {
        fail();
        reject(signal?.reason);
      };
      signal?.addEventListener('abort', onAbort);
      Promise.all(Array.from({ length: carrier.size }, runLane)).then(resolve, reject);
    });
    return results;
  } catch (error) {
    fail();
    for (const result of results) if (result instanceof Uint8Array) result.fill(0);
    throw error;
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}

function readBatchOptions(options: BatchOptions | undefined): Omit<BatchOptions, 'cofactor'> & { cofactor: number } {
  const { cofactor, signal, onProgress } = readOptions(options, 'cofactor', 'signal', 'onProgress');
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
    throw wrongType('signal', 'an AbortSignal', signal);
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw wrongType('onProgress', 'a function', onProgress);
  }
  return { cofactor: readFlag(cofactor, 'cofactor'), signal, onProgress };
}
