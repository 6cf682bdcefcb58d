// Slow work, such as hashing a large file, runs in a worker so that the page stays responsive.
import type { Reason } from 'binary-curves';
import { messageOf, reasonOf } from './errors.js';

type Reply<Result, Progress> = { result: Result } | { progress: Progress } | { failure: string; reason?: Reason };

/** The page's end. The worker and its code are fetched for the first task. */
export class Background<Task, Result, Progress = never> {
  readonly #start: () => Worker;
  #worker: Worker | undefined;
  #isBusy = false;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  /** A new task cancels the one before. After a failure, the next task has a new worker. */
  run(task: Task, onProgress?: (progress: Progress) => void): Promise<Result> {
    this.cancel();
    this.#worker ??= this.#start();
    this.#isBusy = true;
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      const fail = (message: string, reason?: Reason) => {
        this.cancel();
        reject(Object.assign(new Error(message), { reason }));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply<Result, Progress>>) => {
        if ('progress' in data) return onProgress?.(data.progress);
        if ('failure' in data) return fail(data.failure, data.reason);
        this.#isBusy = false;
        resolve(data.result);
      };
      worker.onerror = ({ message }) => fail(message || 'A worker did not load. Check the connection, and try again.');
      worker.postMessage(task);
    });
  }

  /** The promise of a cancelled task never settles. */
  cancel({ evenIfIdle = false } = {}): void {
    if (!this.#worker || !(this.#isBusy || evenIfIdle)) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}

/** The worker's end. */
export function serve<Task, Result, Progress = never>(
  perform: (task: Task, tell: (progress: Progress) => void) => Result | Promise<Result>,
): void {
  const reply = (message: Reply<Result, Progress>) => self.postMessage(message);
  self.addEventListener('message', async ({ data }: MessageEvent<Task>) => {
    try {
      reply({ result: await perform(data, (progress) => reply({ progress })) });
    } catch (error) {
      reply({ failure: messageOf(error), reason: reasonOf(error) });
    }
  });
}
