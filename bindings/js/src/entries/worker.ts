// The script of a pool's worker. The build makes it one self-contained file, which runs as a classic script or as a
// module, and also inlines it in binary-curves/workers. It knows nothing of curves: it runs the exports it is sent.
import { WorkerMailbox } from '../pool/mailbox.js';
import { isOurs, PROTOCOL, type Reply, type ToPool, type ToWorker } from '../pool/protocol.js';
import { splitFields } from '../runtime/fields.js';
import { type Compiled, type Instance, instantiate } from '../runtime/instance.js';
import { NativeHost } from '../runtime/native-host.js';

interface Parent {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  addEventListener(type: 'message', listener: (event: { data: ToWorker }) => void): void;
}

const nodeParent = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort;
const parent = (nodeParent ?? globalThis) as unknown as Parent;
const { timeOrigin } = performance;

type Runner = Pick<Instance, 'call'>;

const instances: Runner[] = [];
const routines: { instance: Runner; operation: string }[] = [];
let mailbox: WorkerMailbox | undefined;
let needsReplyNotice = false;
let lastId = 0;

function post(message: ToPool, transfer: ArrayBuffer[] = []): void {
  parent.postMessage({ protocol: PROTOCOL, ...message }, transfer);
}

function start(module: Compiled | string): Runner {
  if (typeof module !== 'string') return instantiate(module);
  const modules = globalThis.process?.getBuiltinModule?.('node:module');
  if (!modules) throw new Error('it cannot load binary-curves-native, as it has no Node APIs');
  return new NativeHost(modules.createRequire(module)(module));
}

/** An exception here ends the worker, and the pool replaces it. */
function perform(routine: number, input: Uint8Array, options: readonly number[]): Reply {
  const { instance, operation } = routines[routine];
  const startMs = timeOrigin + performance.now();
  try {
    const outcome = instance.call(operation, splitFields(input), options);
    return { outcome, startMs, endMs: timeOrigin + performance.now() };
  } finally {
    input.fill(0);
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
    if (data.module) instances[data.moduleId] = start(data.module);
    routines[data.routine] = { instance: instances[data.moduleId], operation: data.operation };
  } else {
    const reply = perform(data.routine, data.input, data.options);
    // A transfer leaves no copy of a secret behind.
    post({ kind: 'reply', id, ...reply }, typeof reply.outcome === 'number' ? [] : [reply.outcome.buffer]);
  }
  mailbox?.serve(id, perform, postReplyNotice);
});

// A browser drops the greeting if it comes before this script is imported. A page that imports it has no pool to tell.
if (typeof document === 'undefined' && 'postMessage' in parent) post({ kind: 'listening' });
