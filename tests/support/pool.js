import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { createPool } from 'binary-curves/workers';
import { onTestFinished, vi } from 'vitest';

export const workerScript = createRequire(import.meta.url).resolve('binary-curves/worker');

/** A pool that closes when the test ends, with the workers it has started and the mailboxes it has given them. */
export async function watchedPool({ workers = 2, start = () => new Worker(workerScript) } = {}) {
  const started = [];
  const mailboxes = [];
  const pool = await createPool({
    workers,
    createWorker() {
      const worker = start(started.length);
      const post = worker.postMessage.bind(worker);
      worker.messages = [];
      worker.postMessage = (message, transfer) => {
        if (worker.messages.push(message.kind) === 1 && message.shared) mailboxes.push(Buffer.from(message.shared));
        post(message, transfer);
      };
      started.push(worker);
      return worker;
    },
  });
  onTestFinished(pool.close);
  return { pool, started, mailboxes };
}

// Kept, since a test may hide it from the pool.
const Shared = SharedArrayBuffer;
const shared = (Type, length) => new Type(new Shared(length * Type.BYTES_PER_ELEMENT));

/**
 * A worker of rigged-worker.js, with its controls. A chatty one posts stray messages at its start and in each job.
 * `sawSought` says whether the bytes `sought` were anywhere in its memory when its last job began.
 */
export function riggedWorker({ isChatty = false, sought } = {}) {
  const [control, scratch] = [shared(Int32Array, 4), shared(Uint8Array, 32 * 1024)];
  const workerData = { control, scratch, script: workerScript, isChatty, sought };
  const set = (word, value) => {
    Atomics.store(control, word, value);
    Atomics.notify(control, word);
  };
  return Object.assign(new Worker(new URL('rigged-worker.js', import.meta.url), { workerData }), {
    scratch,
    jobsStarted: () => Atomics.load(control, 0),
    sawSought: () => Atomics.load(control, 3) === 1,
    stall: () => set(1, 1),
    release: () => set(1, 0),
    dieInNextJob: () => set(2, 1),
  });
}

/** Past its header, which holds lengths and times. */
export const isWiped = (mailbox) => mailbox.subarray(80).every((byte) => byte === 0);

/** Each limits the runtime, until `vi.unstubAllGlobals`, so that a new worker must use that transport. */
export const TRANSPORTS = {
  'a mailbox': () => {},
  'a mailbox and no Atomics.waitAsync': () => vi.stubGlobal('Atomics', Object.create(Atomics, { waitAsync: {} })),
  'messages alone': () => vi.stubGlobal('SharedArrayBuffer', undefined),
};
