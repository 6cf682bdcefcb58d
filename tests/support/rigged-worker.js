// A pool's worker that a test can watch, stall and kill in the middle of a job, through the words of `control`.
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';

const { control, scratch, script, isChatty, sought } = workerData;
const [STARTED, STALL, DIE, SEEN] = [0, 1, 2, 3];
const RIGGED = /split_run|compute_secret|generate_key|sign|verify|digest/;
/** Each has a `buffer`: the memories of modules and of the add-on, and the arrays that this thread makes or is sent. */
const memories = new Set();
const holdsSought = ({ buffer }) => buffer.byteLength > 0 && Buffer.from(buffer).includes(sought);

const rig =
  (operation) =>
  (...args) => {
    if (sought) control[SEEN] = [...memories].some(holdsSought);
    Atomics.add(control, STARTED, 1);
    if (control[DIE]) process.exit(1);
    Atomics.wait(control, STALL, 1);
    if (isChatty) chatter();
    return operation(...args);
  };

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const exports = Object.entries(new Instance(...args).exports);
    for (const [, value] of exports) if (value instanceof WebAssembly.Memory) memories.add(value);
    const rigged = exports.map(([name, value]) => [name, RIGGED.test(name) ? rig(value) : value]);
    return { exports: Object.fromEntries(rigged) };
  },
});

// The same for the native add-on.
process.dlopen = new Proxy(process.dlopen, {
  apply(dlopen, self, [module, ...rest]) {
    dlopen.call(self, module, ...rest);
    const { serve, operationNames } = module.exports;
    const serveOf = operationNames().map((name) => (RIGGED.test(name) ? rig(serve) : serve));
    module.exports.serve = (...args) => serveOf[args[1]](...args);
  },
});

// The worker's own copy of a job, put where the test can see it.
globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(Bytes, args) {
    const array = args[0] === scratch.length ? scratch : new Bytes(...args);
    if (sought) memories.add(array);
    return array;
  },
});
if (sought) parentPort.on('message', (data) => data.input && memories.add(data.input));

// Besides others' messages, it repeats its own earlier ones.
const strays = ['loaded', null, 7, { 'watch:import': [] }, { id: 3, kind: 'reply', outcome: new Uint8Array(36) }];
const post = parentPort.postMessage.bind(parentPort);
let count = 0;
function chatter() {
  post(strays[(count++ * 7) % strays.length]);
  post(strays.at(-1));
}
if (isChatty) {
  for (const stray of strays) post(stray);
  parentPort.postMessage = (message, transfer) => {
    strays.push(structuredClone(message));
    post(message, transfer);
  };
}

createRequire(import.meta.url)(script);
