import type { BinaryCurvesError } from '../boundary/errors.js';
import { fieldsLength } from '../runtime/fields.js';
import type { Job, Routine } from './job.js';
import { allocateMailbox, PoolMailbox } from './mailbox.js';
import {
  type Greeting,
  isOfAnotherVersion,
  isOurs,
  PROTOCOL,
  type Reply,
  type Request,
  type RoutineDefinition,
  type ToPool,
} from './protocol.js';
import { keepAlive, listen, workerFailed } from './spawn.js';
import type { WorkerLike } from './types.js';

/** Browsers report nothing when a worker is killed, so silence counts as death. A job takes well under a second. */
const PATIENCE_SECONDS = 30;
/** A worker that has owed an answer to synchronous calls for this long is passed over for another. */
const STALLED_MS = 100;

const GREETING_ID = 1;

interface Pending {
  /** Of the message that awaits an answer; undefined for a job in the mailbox. */
  id: number | undefined;
  resolve(reply: Reply): void;
  reject(error: unknown): void;
  seconds: number;
}

/** One worker, as its pool sees it. It takes one job at a time. Once it has failed, it stays stopped. */
export class Remote {
  readonly #worker: WorkerLike;
  readonly #shared = allocateMailbox();
  readonly #mailbox = this.#shared && new PoolMailbox(this.#shared);
  readonly #needsReplyNotice = typeof Atomics !== 'object' || typeof Atomics.waitAsync !== 'function';
  readonly #modules = new Map<Routine['module'], { id: number; routines: Map<string, number> }>();
  #routineCount = 0;
  #lastId = GREETING_ID;
  #pending: Pending | undefined;
  #watchdog: ReturnType<typeof setInterval> | undefined;
  /** When a synchronous call first went without the worker's reply, if the worker has not caught up since. */
  #behindSinceMs: number | undefined;
  #stopped: Promise<void> | undefined;

  constructor(worker: WorkerLike) {
    this.#worker = worker;
    listen(
      worker,
      (data) => this.#receive(data),
      (cause) => this.stop(workerFailed(cause)),
    );
  }

  get isAlive(): boolean {
    return this.#stopped === undefined;
  }

  get sharesMemory(): boolean {
    return this.#mailbox !== undefined;
  }

  get isAwake(): boolean {
    return this.#mailbox?.isWorkerAwake ?? false;
  }

  /** Settles once the worker's script runs. */
  async greet(): Promise<void> {
    await this.#ask(() => this.#sendGreeting());
  }

  run(job: Job): Promise<Reply> {
    const { input, sharedFields, calls, options } = job;
    const routine = this.#numberOf(job);
    const mailbox = this.#mailbox;
    return this.#ask(() => {
      if (!mailbox?.takes(input.length, options.length)) {
        return this.#send({ kind: 'request', routine, input, sharedFields, calls, options }, [input.buffer]);
      }
      mailbox.post(routine, job);
      if (!this.#needsReplyNotice) mailbox.replied().then(() => this.#settle(mailbox.takeReply()));
      return undefined;
    });
  }

  /** Leaves a job for the worker to claim, if the mailbox is free. `collect` must follow in the same tick. */
  offer(routine: Routine, fields: readonly Uint8Array[]): boolean {
    if (!this.#mailbox?.takes(fieldsLength(fields), 0)) return false;
    const number = this.#numberOf(routine);
    if (this.isAlive) this.#mailbox.postPolled(number, fields);
    return this.isAlive;
  }

  /** The reply to the job on offer; or undefined if it was unclaimed, or unfinished at the deadline. */
  collect(deadlineMs: number): Reply | undefined {
    const reply = this.#mailbox?.collect(deadlineMs);
    if (!reply) this.#behindSinceMs = performance.now();
    return reply;
  }

  /**
   * Whether the worker has caught up since a synchronous call went without it. One that stays silent is stopped here,
   * since no timer may get to run between such calls.
   */
  checkPace(): 'ready' | 'behind' | 'stalled' {
    if (this.#behindSinceMs !== undefined && !this.#mailbox?.isWorkerBehind) this.#behindSinceMs = undefined;
    if (this.#behindSinceMs === undefined) return 'ready';
    const silentMs = performance.now() - this.#behindSinceMs;
    if (silentMs > 1000 * PATIENCE_SECONDS) this.#giveUp();
    return silentMs > STALLED_MS ? 'stalled' : 'behind';
  }

  /** Rejects the pending request with `error`, and ends the worker. */
  stop(error: BinaryCurvesError): Promise<void> {
    this.#stopped ??= this.#terminate();
    this.#pending?.reject(error);
    this.#pending = undefined;
    return this.#stopped;
  }

  async #terminate(): Promise<void> {
    clearInterval(this.#watchdog);
    this.#mailbox?.close();
    try {
      keepAlive(this.#worker, true);
      await this.#worker.terminate();
    } catch {
      // It is already gone.
    }
    this.#mailbox?.close();
  }

  /** A routine's number. The worker is sent its definition the first time. */
  #numberOf({ module, operation }: Routine): number {
    const known = this.#modules.get(module);
    const knownRoutine = known?.routines.get(operation);
    if (knownRoutine !== undefined) return knownRoutine;

    const compiled = known ? undefined : module.compiled();
    const { id, routines } = known ?? { id: this.#modules.size, routines: new Map<string, number>() };
    const routine = this.#routineCount++;
    this.#modules.set(module, { id, routines: routines.set(operation, routine) });
    this.#send({ kind: 'routine', routine, moduleId: id, module: compiled, operation });
    return routine;
  }

  #sendGreeting(): number {
    return this.#post(
      { kind: 'greeting', shared: this.#shared, needsReplyNotice: this.#needsReplyNotice },
      GREETING_ID,
      [],
    );
  }

  #send(message: RoutineDefinition | Request, transfer: ArrayBuffer[] = []): number {
    const id = ++this.#lastId;
    this.#mailbox?.announce(id);
    return this.#post(message, id, transfer);
  }

  #post(message: Greeting | RoutineDefinition | Request, id: number, transfer: ArrayBuffer[]): number {
    try {
      this.#worker.postMessage({ protocol: PROTOCOL, id, ...message }, transfer);
    } catch (cause) {
      this.stop(workerFailed(cause));
    }
    return id;
  }

  /** `send` returns the id that the answer must have. */
  #ask(send: () => number | undefined): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (!this.isAlive) throw workerFailed('it stopped before its job began');
      const pending: Pending = { id: undefined, resolve, reject, seconds: 0 };
      this.#pending = pending;
      keepAlive(this.#worker, true);
      this.#watch();
      pending.id = send();
    });
  }

  #receive(data: unknown): void {
    const pending = this.#pending;
    if (!pending) return;
    const isGreeting = pending.id === GREETING_ID;
    if (isGreeting && isOfAnotherVersion(data)) {
      this.stop(workerFailed('its script is from another version of binary-curves: copy binary-curves/worker again'));
    }
    if (!isOurs(data)) return;
    const message = data as ToPool;
    if (message.kind === 'listening' && isGreeting) this.#sendGreeting();
    else if (message.kind === 'replied' && pending.id === undefined) this.#settle(this.#mailbox?.takeReply());
    else if ('id' in message && message.id === pending.id) this.#settle(message as Reply);
  }

  #settle(reply: Reply | undefined): void {
    if (!reply || !this.#pending) return;
    keepAlive(this.#worker, false);
    this.#pending.resolve(reply);
    this.#pending = undefined;
  }

  /** One timer serves a run of requests, and ends when the worker is idle. It counts ticks, so sleep does not trip it. */
  #watch(): void {
    if (this.#watchdog !== undefined) return;
    this.#watchdog = setInterval(() => {
      if (!this.#pending) {
        clearInterval(this.#watchdog);
        this.#watchdog = undefined;
      } else if (++this.#pending.seconds > PATIENCE_SECONDS) {
        this.#giveUp();
      }
    }, 1000);
    keepAlive(this.#watchdog, false);
  }

  #giveUp(): void {
    this.stop(workerFailed(`it did not answer for ${PATIENCE_SECONDS} seconds`));
  }
}
