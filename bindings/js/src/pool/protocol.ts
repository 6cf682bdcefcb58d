// What a pool and a worker say to each other. A worker has at most one job at a time.
import type { Bytes } from '../curve/types.js';
import type { Outcome } from '../runtime/instance.js';

/** The runtime and the worker's own script use the same channel, so each of our messages bears this mark. */
export const PROTOCOL = 'binary-curves 2';

/** The first message. The worker answers with `ready`. */
export interface Greeting {
  kind: 'greeting';
  shared: SharedArrayBuffer | undefined;
  /** The pool cannot wait on the mailbox, so the worker posts `doorbell` once a reply lies there. */
  needsDoorbell: boolean;
}

/** Teaches the worker a routine: an export of a module, under a number. It has no answer. */
export interface Lesson {
  kind: 'lesson';
  routine: number;
  moduleId: number;
  /** Sent with a module's first lesson only. The native add-on comes as a path. */
  module: WebAssembly.Module | string | undefined;
  operation: string;
}

/** A job for which there is no mailbox. The worker answers with `reply`. */
export interface Request {
  kind: 'request';
  routine: number;
  input: Bytes;
  options: readonly number[];
}

export interface Reply {
  outcome: Outcome;
  /** When the job began and finished, as `performance.timeOrigin + performance.now()`. */
  startMs: number;
  endMs: number;
}

/** Ids rise from 1. */
export type ToWorker = (Greeting | Lesson | Request) & { id: number };

/** An answer has the id of its question. `listening` is posted when the script starts, and asks for the greeting. */
export type ToPool =
  { kind: 'listening' | 'doorbell' } | { kind: 'ready'; id: number } | ({ kind: 'reply'; id: number } & Reply);

export function isOurs(data: unknown): boolean {
  return (data as { protocol?: unknown } | null | undefined)?.protocol === PROTOCOL;
}

/** Zeroes an array, unless it was transferred to another thread. */
export function wipe(bytes: Outcome | undefined): void {
  if (typeof bytes === 'object' && bytes.length > 0) bytes.fill(0);
}
