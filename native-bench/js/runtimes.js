// Runs the suite in a Node process or a Chromium page of its own.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import {
  addOnFolder,
  buildAddOn,
  CROSS_ORIGIN_ISOLATED,
  chromiumPath,
  findNode26,
  launchChromium,
  serveFolder,
} from '../../bindings/build/index.js';
import { LIBSODIUM, OURS } from './libraries.js';
import { labelOf } from './measure.js';

/**
 * @typedef {object} Report
 * @property {1} version
 * @property {{ cpu: string, runtime: string, backend: string }} environment
 * @property {import('./measure.js').Result[]} results
 *
 * @typedef {object} Runtime
 * @property {string} name
 * @property {string} base the URL of this folder, as the runtime imports it
 * @property {string} [prelude] statements to run before the package is imported
 * @property {(body: string) => Promise<any>} evaluate runs the body of an async function in a fresh process or page
 * @property {() => Promise<void>} close
 */

const FIRST_CALLS = [
  labelOf(OURS, 'sect283k1', 'first-call'),
  labelOf(`${OURS}-ecdh`, 'sect283k1', 'first-call'),
  labelOf(LIBSODIUM, 'X25519', 'first-call'),
];
const FIRST_CALL_ROUNDS = 21;

/**
 * Each gives undefined if it is not installed.
 * @type {Record<string, () => Promise<Runtime | undefined>>}
 */
export const RUNTIMES = {
  node: async () => startNode(process.execPath),
  'node-native': async () => {
    buildAddOn();
    const node = startNode(process.execPath);
    return { ...node, name: `${node.name} with the add-on`, prelude: `require(${JSON.stringify(addOnFolder)});` };
  },
  node26: async () => {
    const node = findNode26();
    return node ? startNode(node) : undefined;
  },
  chromium: async () => (chromiumPath ? startChromium() : undefined),
};

/**
 * @param {string} node
 * @returns {Runtime}
 */
function startNode(node) {
  return {
    name: `Node ${execFileSync(node, ['--print', 'process.versions.node'], { encoding: 'utf8' }).trim()}`,
    base: new URL('.', import.meta.url).href,
    async evaluate(body) {
      const script = `(async () => { ${body} })().then((value) => console.log(JSON.stringify(value)))`;
      return JSON.parse(execFileSync(node, ['--eval', script], { encoding: 'utf8' }));
    },
    close: async () => {},
  };
}

/** @returns {Promise<Runtime>} */
async function startChromium() {
  const outdir = mkdtempSync(join(tmpdir(), 'binary-curves-bench-'));
  await build({
    absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
    entryPoints: ['suite.js', 'first-call/*.js'],
    external: ['node:*'],
    bundle: true,
    minify: true,
    format: 'esm',
    outdir,
  });
  // Isolation gives a finer clock, and shared memory.
  const server = await serveFolder(outdir, CROSS_ORIGIN_ISOLATED);
  const browser = await launchChromium();
  return {
    name: `Chromium ${browser.version()}`,
    base: server.url,
    async evaluate(body) {
      const page = await browser.newPage();
      // A page cannot tell how busy its own thread has been.
      const devTools = await page.context().newCDPSession(page);
      await devTools.send('Performance.enable');
      await page.exposeFunction('busyMs', async () => {
        const { metrics } = await devTools.send('Performance.getMetrics');
        return 1000 * Number(metrics.find(({ name }) => name === 'TaskDuration')?.value);
      });
      await page.goto(server.url);
      return page.evaluate(`(async () => { ${body} })()`).finally(() => page.close());
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(outdir, { recursive: true });
    },
  };
}

/**
 * @param {Runtime} runtime
 * @param {import('./suite.js').Plan} plan
 * @returns {Promise<Report>}
 */
export async function benchmark(runtime, plan) {
  /** @param {string[]} operations */
  const runSuite = (operations) =>
    runtime.evaluate(
      `${runtime.prelude ?? ''}
      return (await import("${runtime.base}suite.js")).runSuite(${JSON.stringify({ ...plan, operations })});`,
    );

  const { backend, results } = await runSuite(plan.operations.filter((operation) => operation !== 'sync-busy'));
  if (plan.operations.includes('sync-busy'))
    results.push(...(await withOneFreeCore(() => runSuite(['sync-busy']))).results);
  if (plan.operations.includes('first-call')) results.push(...(await measureFirstCalls(runtime)));
  return { version: 1, environment: { cpu: cpus()[0]?.model.trim(), runtime: runtime.name, backend }, results };
}

/**
 * Runs `action` while other processes take every core but one. Each also ends when its parent does.
 * @template Result
 * @param {() => Promise<Result>} action
 */
async function withOneFreeCore(action) {
  const loop = `(function spin() { for (let i = 0; i < 1e8; i++); if (process.connected) setImmediate(spin); })()`;
  const hogs = Array.from({ length: availableParallelism() - 1 }, () =>
    spawn(process.execPath, ['--eval', `process.on('disconnect', process.exit); ${loop}`], {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    }),
  );
  try {
    return await action();
  } finally {
    for (const hog of hogs) hog.kill();
  }
}

/**
 * From the import to the end of the first key agreement.
 * @param {Runtime} runtime
 */
async function measureFirstCalls(runtime) {
  const results = FIRST_CALLS.map((label) => ({ ...label, nanoseconds: Number.POSITIVE_INFINITY }));
  for (let round = 0; round < FIRST_CALL_ROUNDS; round++) {
    for (const result of results) {
      const milliseconds = await runtime.evaluate(`
        const start = performance.now();
        ${(result.library === OURS && runtime.prelude) || ''}
        await import("${runtime.base}first-call/${result.library}.js");
        return performance.now() - start;`);
      result.nanoseconds = Math.min(result.nanoseconds, Math.round(1e6 * milliseconds));
    }
  }
  return results;
}
