// What a pool's calls take of memory, on the calling thread and on a worker.
import { Worker } from 'node:worker_threads';
import { sect163k1, sect283k1 } from 'binary-curves';
import { expect, test } from 'vitest';
import { seededKeyPair } from '../support/bytes.js';
import { runModule } from '../support/node.js';
import { watchedPool, workerScript } from '../support/pool.js';

test('memory is in proportion to the calls that wait', async () => {
  const output = await runModule(
    `import { sect163k1 as curve } from 'binary-curves';
    import { createPool } from 'binary-curves/workers';
    const [pool, { secretKey }, long] = [await createPool(), curve.keygen(), new Uint8Array(8e6)];
    async function used() {
      await new Promise(setImmediate);
      return usedNow();
    }
    function usedNow() {
      gc();
      gc();
      return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
    }
    async function bytesForEach(count, message) {
      const before = await used();
      const calls = Array.from({ length: count }, () => pool.sign(curve, message, secretKey));
      const waiting = usedNow() - before;
      await Promise.all(calls.splice(0));
      return [waiting / count, ((await used()) - before) / count];
    }
    await bytesForEach(100, long.subarray(0, 32));
    console.log(JSON.stringify([await bytesForEach(4000, long.subarray(0, 32)), await bytesForEach(2, long)]));`,
    ['--expose-gc'],
  );
  const [[short, afterShort], [long]] = JSON.parse(output);
  expect(short).toBeLessThan(2500);
  expect(afterShort).toBeLessThan(short / 5);
  // What a long message leaves is its last pieces, which are the worker's to collect.
  expect(long / 8e6).toSatisfy((copies) => copies > 0.9 && copies < 1.2);
});

test("a worker lets one field's tables go when another's would take it past 32 MiB", async () => {
  // Each instance's first agreement with a prepared key stands for 20 MiB of tables.
  const script = `
    const { workerData: starts } = require('node:worker_threads');
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, args) {
        const { exports } = new Instance(...args);
        if (!exports.compute_secret_prepared) return { exports };
        starts[0]++;
        let pages = 320;
        function compute_secret_prepared(...numbers) {
          exports.memory.grow(pages);
          pages = 0;
          return exports.compute_secret_prepared(...numbers);
        }
        return { exports: { ...exports, compute_secret_prepared } };
      },
    });
    require(${JSON.stringify(workerScript)});`;
  const starts = new Int32Array(new SharedArrayBuffer(4));
  const { pool } = await watchedPool({
    workers: 1,
    start: () => new Worker(script, { eval: true, workerData: starts }),
  });
  const counts = [];
  for (const curve of [sect163k1, sect163k1, sect283k1, sect283k1, sect163k1]) {
    const { secretKey, publicKey } = seededKeyPair(curve, 'tables');
    const secret = await pool.computeSecret(curve, secretKey, curve.preparePublicKey(publicKey));
    expect(secret).toEqual(curve.computeSecret(secretKey, publicKey));
    counts.push(starts[0]);
  }
  expect(counts).toEqual([1, 1, 2, 2, 3]);
});
