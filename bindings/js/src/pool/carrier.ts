// Carries jobs to workers, first come first served. It knows nothing of what they compute.
import { invalidArgument, typeOf } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';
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

interface Task {
  job: Job;
  resolve(result: JobResult): void;
  reject(error: unknown): void;
  next?: Task;
}

interface WorkerSlot {
  readonly index: number;
  remote?: Remote;
  isBusy: boolean;
}

/** The rejection of a dropped job, which only the code that dropped it sees. */
const DROPPED = 'dropped';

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
  // A linked list, since shifting a long array takes time in proportion to its length.
  #first: Task | undefined;
  #last: Task | undefined;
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

  /** Jobs given in the same tick to an idle pool go to different workers. */
  run(job: Job): Promise<JobResult> {
    return new Promise<JobResult>((resolve, reject) => {
      if (this.#closed) {
        wipe(job.input);
        throw poolClosed();
      }
      const task = { job, resolve, reject };
      if (this.#last) this.#last.next = task;
      else this.#first = task;
      this.#last = task;
      const idle = this.#slots.find((slot) => !slot.isBusy);
      if (idle) this.#drain(idle);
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
    const error = poolClosed();
    this.#closed ??= stopAll(this.#slots).then(() => {});
    for (let task = this.#take(); task; task = this.#take()) {
      wipe(task.job.input);
      task.reject(error);
    }
    return this.#closed;
  }

  #take(): Task | undefined {
    const task = this.#first;
    this.#first = task?.next;
    if (!this.#first) this.#last = undefined;
    return task;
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
      try {
        if (!slot.remote?.isAlive && !task.job.isDropped) await this.#fill(slot);
        if (task.job.isDropped) throw DROPPED;
        const { outcome, startMs, endMs } = await (slot.remote as Remote).run(task.job);
        task.resolve({ outcome, startMs, endMs, worker: slot.index });
      } catch (error) {
        task.reject(error);
      }
      wipe(task.job.input);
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
