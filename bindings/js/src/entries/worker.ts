// The script of a pool's worker. The build makes it one self-contained file, which runs as a classic script or as a
// module, and also inlines it in binary-curves/workers. It knows nothing of curves: it runs the exports it is sent.
import { withinBound } from '../curve/prepared.js';
import { runCalls } from '../pool/chunk.js';
import { WorkerMailbox } from '../pool/mailbox.js';
import {
  isOurs,
  PROTOCOL,
  type Reply,
  type RoutineDefinition,
  type ToPool,
  type ToWorker,
  type Work,
} from '../pool/protocol.js';
import { type Instance, instantiate } from '../runtime/instance.js';
import { NativeHost } from '../runtime/native-host.js';

interface Parent {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  addEventListener(type: 'message', listener: (event: { data: ToWorker }) => void): void;
}

const nodeParent = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort;
const parent = (nodeParent ?? globalThis) as unknown as Parent;
const { timeOrigin } = performance;

type Code = NonNullable<RoutineDefinition['module']>;
type Runner = Pick<Instance, 'call'> & { memoryBytes?: number };

/** A module that this worker was sent. Its instance is let go when others need the room for prepared keys' tables. */
class ReceivedModule {
  readonly #code: Code;
  #runner: Runner | undefined;

  constructor(code: Code) {
    this.#code = code;
    this.#runner = start(code);
  }

  get runner(): Runner {
    this.#runner ??= start(this.#code);
    return this.#runner;
  }

  get memoryBytes(): number {
    return this.#runner?.memoryBytes ?? 0;
  }

  release(): void {
    this.#runner = undefined;
  }
}

const receivedModules: ReceivedModule[] = [];
const routines: { module: ReceivedModule; operation: string }[] = [];
let mailbox: WorkerMailbox | undefined;
let needsReplyNotice = false;
let lastId = 0;

function post(message: ToPool, transfer: ArrayBuffer[] = []): void {
  parent.postMessage({ protocol: PROTOCOL, ...message }, transfer);
}

function start(module: Code): Runner {
  if (typeof module !== 'string') return instantiate(module);
  const modules = globalThis.process?.getBuiltinModule?.('node:module');
  if (!modules) throw new Error('it cannot load binary-curves-native, as it has no Node APIs');
  return new NativeHost(modules.createRequire(module)(module));
}

/** An exception here ends the worker, and the pool replaces it. */
function perform(routine: number, work: Work): Reply {
  const { module, operation } = routines[routine];
  const { runner } = module;
  const startMs = timeOrigin + performance.now();
  try {
    const outcome = withinBound({ module }, () => runCalls(runner, operation, work));
    return { outcome, startMs, endMs: timeOrigin + performance.now() };
  } finally {
    work.input.fill(0);
  }
}

function postReplyNotice(): void {
  if (needsReplyNotice) post({ kind: 'replied' });
}

parent.addEventListener('message', ({ data }) => {
  // The greeting may come twice.
  if (!isOurs(data) || data.id <= lastId) return;
  const { id } = data;
  lastId = id;
  if (data.kind === 'greeting') {
    mailbox = data.shared && new WorkerMailbox(data.shared);
    needsReplyNotice = data.needsReplyNotice;
    post({ kind: 'ready', id });
    return;
  }
  if (data.kind === 'routine') {
    if (data.module) receivedModules[data.moduleId] = new ReceivedModule(data.module);
    routines[data.routine] = { module: receivedModules[data.moduleId], operation: data.operation };
  } else {
    const reply = perform(data.routine, data);
    // A transfer leaves no copy of a secret behind.
    post({ kind: 'reply', id, ...reply }, typeof reply.outcome === 'number' ? [] : [reply.outcome.buffer]);
  }
  mailbox?.serve(id, perform, postReplyNotice);
});

// A browser drops the greeting if it comes before this script is imported. A page that imports it has no pool to tell.
if (typeof document === 'undefined' && 'postMessage' in parent) post({ kind: 'listening' });
