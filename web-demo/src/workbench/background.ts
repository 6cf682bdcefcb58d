// Slow work, such as hashing a large file, runs in a worker so that the page stays responsive.
import { messageOf } from '../shared/errors.js';

type Reply<Result> = { result: Result } | { failure: string };

/** The page's end. The worker and its code are fetched for the first task. */
export class Background<Task, Result> {
  readonly #start: () => Worker;
  #worker: Worker | undefined;
  #isBusy = false;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  /** A new task cancels the one before. */
  run(task: Task): Promise<Result> {
    this.cancel();
    this.#worker ??= this.#start();
    this.#isBusy = true;
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
        this.#isBusy = false;
        if ('result' in data) resolve(data.result);
        else reject(new Error(data.failure));
      };
      worker.onerror = ({ message }) => {
        this.cancel();
        reject(new Error(message || 'A worker did not load. Check the connection, and try again.'));
      };
      worker.postMessage(task);
    });
  }

  /** The promise of a cancelled task never settles. */
  cancel(): void {
    if (!this.#worker || !this.#isBusy) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}

/** The worker's end. */
export function serve<Task, Result>(perform: (task: Task) => Result | Promise<Result>): void {
  self.addEventListener('message', async ({ data }: MessageEvent<Task>) => {
    try {
      self.postMessage({ result: await perform(data) } satisfies Reply<Result>);
    } catch (error) {
      self.postMessage({ failure: messageOf(error) } satisfies Reply<Result>);
    }
  });
}
