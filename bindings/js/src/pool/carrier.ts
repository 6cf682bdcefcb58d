// Carries jobs to workers, from each source in turn. It knows nothing of what they compute.
import { invalidArgument, typeOf } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
import { Fifo } from './fifo.js';
import type { Job } from './job.js';
import { type Reply, wipe } from './protocol.js';
import type { Remote } from './remote.js';
import type { Pool } from './types.js';

export interface JobResult extends Reply {
  /** The index of the worker that ran the job. */
  worker: number;
}

export interface Helper {
  remote: Remote;
  index: number;
}

export interface Task {
  job: Job;
  /** How many of its source's calls the job holds. */
  size: number;
  resolve(result: JobResult): void;
  reject(error: unknown): void;
}

/** Calls that wait for a worker. They are made into a job only when one is free, so that all that came meanwhile go too. */
export interface TaskSource {
  readonly size: number;
  /** Whether it awaits its turn. Only the carrier sets this. */
  isScheduled: boolean;
  /** From 1 to `limit` calls. */
  take(limit: number): Task;
}

interface WorkerSlot {
  readonly index: number;
  remote?: Remote;
  isBusy: boolean;
}

/** Synchronous calls do without a dead worker, so they try to replace it no more often than this. */
const RESTART_INTERVAL_MS = 1000;

/**
 * Ends the workers of a carrier that was dropped. A worker reaches its carrier only through a pending job,
 * so none is collected in the middle of a call.
 */
let finalizer: FinalizationRegistry<readonly WorkerSlot[]> | undefined;

function stopAll(slots: readonly WorkerSlot[]): Promise<unknown> {
  const error = poolClosed();
  return Promise.all(slots.map((slot) => slot.remote?.stop(error)));
}

export class Carrier {
  readonly #connect: () => Remote;
  readonly #slots: WorkerSlot[];
  readonly #sources = new Fifo<TaskSource>();
  #runningCalls = 0;
  #arrivals = 0;
  #closed: Promise<void> | undefined;
  #nextRestartMs = 0;

  constructor(size: number, connect: () => Remote) {
    this.#connect = connect;
    this.#slots = Array.from({ length: size }, (_, index) => ({ index, isBusy: false }));
    finalizer ??= new FinalizationRegistry(stopAll);
    finalizer.register(this, this.#slots);
  }

  get size(): number {
    return this.#slots.length;
  }

  get isIdle(): boolean {
    return this.#slots.every((slot) => !slot.isBusy);
  }

  /** Rises whenever work is given. */
  get arrivals(): number {
    return this.#arrivals;
  }

  /** Starts every worker. If one cannot start, none is left running. */
  async start(): Promise<void> {
    try {
      await Promise.all(this.#slots.map((slot) => this.#fill(slot)));
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  checkOpen(): void {
    if (this.#closed) throw poolClosed();
  }

  /** To be called when a source has gained calls. Idle workers take them at once. */
  schedule(source: TaskSource): void {
    this.#arrivals++;
    if (!source.isScheduled) this.#sources.push(source);
    source.isScheduled = true;
    if (this.#closed) this.#rejectWaiting();
    for (const slot of this.#slots) if (!slot.isBusy && this.#sources.first) this.#drain(slot);
  }

  /** Runs a job by itself. Jobs given in the same tick to an idle pool go to different workers. */
  run(job: Job): Promise<JobResult> {
    return new Promise((resolve, reject) => {
      const source = {
        size: 1,
        isScheduled: false,
        take() {
          source.size = 0;
          return { job, size: 1, resolve, reject };
        },
      };
      this.schedule(source);
    });
  }

  /** A worker for a synchronous call. Always the first that is idle and sound, so that only one spins. */
  findHelper(): Helper | undefined {
    for (const slot of this.#slots) {
      const { remote } = slot;
      if (slot.isBusy || remote?.sharesMemory === false) continue;
      if (!remote?.isAlive) {
        this.#restart(slot);
        continue;
      }
      const pace = remote.checkPace();
      if (pace === 'ready') return { remote, index: slot.index };
      if (pace === 'behind') break;
    }
    return undefined;
  }

  close(): Promise<void> {
    this.#closed ??= stopAll(this.#slots).then(() => {});
    this.#rejectWaiting();
    return this.#closed;
  }

  #rejectWaiting(): void {
    const error = poolClosed();
    for (let task = this.#take(); task; task = this.#take()) {
      wipe(task.job.input);
      task.reject(error);
    }
  }

  /** A worker takes no more than its share, so that the others do not wait for it with nothing to do. */
  #take(): Task | undefined {
    for (let source = this.#sources.shift(); source; source = this.#sources.shift()) {
      const share = Math.max(Math.floor((source.size + this.#runningCalls) / this.size), 1);
      const task = source.size > 0 ? source.take(share) : undefined;
      source.isScheduled = source.size > 0;
      if (source.isScheduled) this.#sources.push(source);
      if (task) return task;
    }
    return undefined;
  }

  async #fill(slot: WorkerSlot): Promise<void> {
    slot.remote = this.#connect();
    await slot.remote.greet();
    this.checkOpen();
  }

  #restart(slot: WorkerSlot): void {
    if (performance.now() < this.#nextRestartMs) return;
    this.#nextRestartMs = performance.now() + RESTART_INTERVAL_MS;
    slot.isBusy = true;
    const drain = () => this.#drain(slot);
    this.#fill(slot).then(drain, drain);
  }

  /** A worker that has failed is replaced when its slot next has a job, so a broken one is never restarted in a loop. */
  async #drain(slot: WorkerSlot): Promise<void> {
    slot.isBusy = true;
    for (let task = this.#take(); task; task = this.#take()) {
      this.#runningCalls += task.size;
      try {
        if (!slot.remote?.isAlive) await this.#fill(slot);
        const { outcome, startMs, endMs } = await (slot.remote as Remote).run(task.job);
        task.resolve({ outcome, startMs, endMs, worker: slot.index });
      } catch (error) {
        task.reject(error);
      }
      wipe(task.job.input);
      this.#runningCalls -= task.size;
    }
    slot.isBusy = false;
  }
}

function poolClosed(): BinaryCurvesError {
  return new BinaryCurvesError('POOL_CLOSED', 'the pool is closed', 'POOL_CLOSED');
}

// Registered, so that a pool from `require` works with an entry point from `import`.
export const CARRIER = Symbol.for('binary-curves.pool');

/** Checks that an argument is a pool, and returns its carrier. */
export function carrierOf(pool: Pool): Carrier {
  const carrier = (pool as { [CARRIER]?: Carrier } | undefined)?.[CARRIER];
  if (carrier) return carrier;
  const advice = typeOf(pool) === 'Promise' ? ': is an await missing?' : '';
  throw invalidArgument(`pool must come from createPool(), got ${typeOf(pool)}${advice}`, 'ARGUMENT_TYPE');
}
