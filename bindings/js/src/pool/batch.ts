// Many agreements for one promise. They travel as overlapping calls do, but from queues that an abort can empty.
import { wrongType } from '../boundary/arguments.js';
import type { BinaryCurvesError } from '../boundary/errors.js';
import { readFlag, readOptions } from '../boundary/options.js';
import type { CurveData } from '../curve/curve-data.js';
import { preparationOf } from '../curve/prepared.js';
import type { Bytes } from '../curve/types.js';
import type { Outcome } from '../runtime/instance.js';
import type { Carrier } from './carrier.js';
import { PairChecks } from './pair-checks.js';
import { wipe } from './protocol.js';
import { CALLS_PER_CHUNK, CallQueue } from './queue.js';
import type { BatchOptions } from './types.js';

type Result = Bytes | BinaryCurvesError;

export async function computeSecrets(
  carrier: Carrier,
  curve: CurveData,
  pairs: readonly unknown[],
  options: BatchOptions | undefined,
): Promise<Result[]> {
  carrier.checkOpen();
  const { cofactor, signal, onProgress } = readBatchOptions(options);
  if (!Array.isArray(pairs)) throw wrongType('pairs', 'an array', pairs);
  if (signal?.aborted) throw signal.reason;

  const results: Result[] = new Array(pairs.length);
  if (results.length === 0) return results;
  const checks = new PairChecks(curve);
  const plain = new CallQueue(curve, 'compute_secret', [cofactor]);
  const prepared = new CallQueue(curve, 'compute_secret_prepared', [cofactor]);
  let done = 0;
  let hasFailed = false;
  let onAbort = (): void => {};

  const finished = new Promise<Result[]>((resolve, reject) => {
    function fail(error: unknown): void {
      if (hasFailed) return;
      hasFailed = true;
      for (const queue of [plain, prepared]) queue.clear();
      for (const result of results) if (result instanceof Uint8Array) result.fill(0);
      reject(error);
    }

    function report(): void {
      try {
        onProgress?.(done, results.length);
        if (done === results.length) resolve(results);
      } catch (error) {
        fail(error);
      }
    }

    function receive(slot: number, outcome: Outcome): void {
      if (hasFailed) {
        wipe(outcome);
        return;
      }
      results[slot] = typeof outcome === 'number' ? checks.errorOf(outcome) : outcome;
      if (++done % CALLS_PER_CHUNK === 0 || done === results.length) report();
    }

    /** Each key is copied before the next is read, since a getter may reuse one buffer. */
    function enqueue(slot: number): BinaryCurvesError | undefined {
      const pair = (pairs[slot] ?? {}) as { secretKey?: unknown; publicKey?: unknown };
      const secretKey = checks.read('secretKey', pair.secretKey);
      if (!ArrayBuffer.isView(secretKey)) return secretKey;
      const copy = secretKey.slice();
      try {
        const given = pair.publicKey;
        const publicKey = checks.read('publicKey', given);
        if (!ArrayBuffer.isView(publicKey)) return publicKey;
        const queue = preparationOf(given) ? prepared : plain;
        queue.add([copy, publicKey], { resolve: (outcome) => receive(slot, outcome), reject: fail });
        return undefined;
      } finally {
        copy.fill(0);
      }
    }

    onAbort = () => fail(signal?.reason);
    try {
      for (let slot = 0; slot < results.length; slot++) {
        const refusal = enqueue(slot);
        if (!refusal) continue;
        results[slot] = refusal;
        done++;
      }
      // A pair's getter may have aborted it.
      if (signal?.aborted) throw signal.reason;
      signal?.addEventListener('abort', onAbort);
      if (done === results.length) report();
      for (const queue of [plain, prepared]) carrier.schedule(queue);
    } catch (error) {
      fail(error);
    }
  });
  return finished.finally(() => signal?.removeEventListener('abort', onAbort));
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
