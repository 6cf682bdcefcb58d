// What a pool and a worker say to each other. A worker has at most one job at a time.
import type { Compiled, Outcome } from '../runtime/instance.js';

const PROTOCOL_NAME = 'binary-curves';
/**
 * The runtime and the worker's own script use the same channel, so each of our messages bears this mark.
 * Its number rises whenever a message or the mailbox changes, since users keep copies of the worker's script.
 */
export const PROTOCOL = `${PROTOCOL_NAME} 3`;

/** The first message. The worker answers with `ready`. */
export interface Greeting {
  kind: 'greeting';
  shared: SharedArrayBuffer | undefined;
  /** The pool cannot wait on the mailbox, so the worker posts `replied` once a reply lies there. */
  needsReplyNotice: boolean;
}

/** Gives a number to a routine, which is an export of a module. It has no answer. */
export interface RoutineDefinition {
  kind: 'routine';
  routine: number;
  moduleId: number;
  /** Sent with a module's first routine only. The native add-on comes as a path. */
  module: Compiled | string | undefined;
  operation: string;
}

/** What a routine is to do. The outcome of more than one call is a list: see chunk.ts. */
export interface Work {
  /** Fields, joined: first those that every call starts with, and then each call's own. */
  readonly input: Uint8Array<ArrayBuffer>;
  readonly sharedFields: number;
  readonly calls: number;
  readonly options: readonly number[];
}

/** A job that no mailbox can take. The worker answers with `reply`. */
export interface Request extends Work {
  kind: 'request';
  routine: number;
}

export interface Reply {
  outcome: Outcome;
  /** When the job began and finished, as `performance.timeOrigin + performance.now()`. */
  startMs: number;
  endMs: number;
}

/** Ids rise from 1. */
export type ToWorker = (Greeting | RoutineDefinition | Request) & { id: number };

/** An answer has the id of its question. `listening` is posted when the script starts, and asks for the greeting. */
export type ToPool =
  { kind: 'listening' | 'replied' } | { kind: 'ready'; id: number } | ({ kind: 'reply'; id: number } & Reply);

const markOf = (data: unknown): unknown => (data as { protocol?: unknown } | null | undefined)?.protocol;

export function isOurs(data: unknown): boolean {
  return markOf(data) === PROTOCOL;
}

export function isOfAnotherVersion(data: unknown): boolean {
  const mark = markOf(data);
  return typeof mark === 'string' && mark.startsWith(`${PROTOCOL_NAME} `) && mark !== PROTOCOL;
}

/** Zeroes an array, unless it was transferred to another thread. */
export function wipe(bytes: Outcome | undefined): void {
  if (typeof bytes === 'object' && bytes.length > 0) bytes.fill(0);
}
