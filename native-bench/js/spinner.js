/**
 * A plain loop. Two at once show how much of a second core there is to be had.
 * @param {number} steps
 */
export function loop(steps) {
  let a = 1;
  let b = 2;
  let c = 3;
  let d = 4;
  for (let i = 0; i < steps; i++) {
    a = ((a ^ i) + 1) | 0;
    b = ((b ^ i) + 3) | 0;
    c = ((c ^ i) + 5) | 0;
    d = ((d ^ i) + 7) | 0;
  }
  return a ^ b ^ c ^ d;
}

/** A worker that runs the loop. */
export function createSpinner() {
  const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');
  const source = `const port = globalThis.process?.getBuiltinModule('node:worker_threads').parentPort ?? self;
    const loop = ${loop};
    port.onmessage = ({ data }) => port.postMessage(loop(data));`;
  const worker = threads
    ? new threads.Worker(source, { eval: true })
    : new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  return {
    spin: (steps = 1e7) =>
      new Promise((resolve) => {
        if ('once' in worker) worker.once('message', resolve);
        else worker.onmessage = ({ data }) => resolve(data);
        worker.postMessage(steps);
      }),
    stop: () => worker.terminate(),
  };
}
