// The installed tarball outside browsers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { findNode26 } from '../../bindings/build/index.js';
import { withEsbuild, withWebpack } from './support/bundlers.js';
import { requireTool, runTool, runtimes, toolBinary, toolScript } from './support/tools.js';

const { app, expected } = inject('installed');

async function expectSuccess(program, args) {
  const { stdout, stderr } = await runTool(program, args, app);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual(expected);
}

for (const [name, program, flags] of runtimes()) {
  describe.skipIf(!program)(`in ${name}`, () => {
    test('every entry point works by import', () => expectSuccess(program, [...flags, 'import.js']));

    test('every entry point works by require', () => expectSuccess(program, [...flags, 'require.cjs']));

    test('a pool keeps the process alive for its calls, and no longer', async () => {
      expect(await runTool(program, [...flags, 'idle-pool.js'], app)).toEqual({ stdout: 'done\n', stderr: '' });
    });
  });
}

test.skipIf(!findNode26())("a pool ignores the messages that Node 26's --watch makes its workers post", async () => {
  const watcher = spawn(findNode26(), ['--watch', 'own-worker.js'], { cwd: app, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => watcher.kill());
  const [line] = await once(createInterface(watcher.stdout), 'line');
  expect(JSON.parse(line)).toEqual(expected);
});

test.each([
  ['esbuild', withEsbuild, { platform: 'node', format: 'cjs' }],
  ['webpack', withWebpack, { target: 'node', optimization: { minimize: false } }],
])('every entry point works in a bundle for Node by %s', async (name, bundle, options) => {
  // Beside the app, where its node_modules is out of reach.
  const folder = join(app, '..', name);
  expect(await bundle(app, 'import.js', folder, options)).toEqual([]);
  await expectSuccess(process.execPath, [join(folder, 'import.js')]);
});

test.each(['forks', 'vmThreads'])("every entry point works in Vitest with jsdom, in its pool '%s'", async (pool) => {
  const file = join(app, `${pool}.json`);
  const args = [toolScript('vitest'), 'run', '--environment', 'jsdom', '--pool', pool, 'jsdom.spec.js'];
  await runTool(process.execPath, args, app, { OUTCOMES: file });
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(expected);
});

test("every entry point works in Jest's jsdom, with no polyfill", async () => {
  const folder = join(app, 'jest');
  const options = { entryPoints: ['jest.spec.js'], format: 'cjs', packages: 'external', platform: 'node' };
  expect(await withEsbuild(app, '', folder, options)).toEqual([]);
  const config = { testEnvironment: requireTool.resolve('jest-environment-jsdom'), cacheDirectory: 'cache' };
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ jest: config }));
  const file = join(folder, 'outcomes.json');
  await runTool(process.execPath, [toolScript('jest'), '--no-watchman'], folder, { OUTCOMES: file });
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(expected);
});

test.each([
  ['without', '2024-01-01', []],
  ['with', '2026-01-01', ['nodejs_compat', 'enable_nodejs_worker_threads_module']],
])('in workerd %s its Node APIs, all works but the pool, which says why', async (_, date, flags) => {
  const folder = join(app, `workerd-${date}`);
  // As Wrangler bundles.
  const options = { conditions: ['workerd', 'worker', 'browser'], loader: { '.wasm': 'copy' } };
  expect(await withEsbuild(app, 'workerd.js', folder, options)).toEqual([]);
  const modules = readdirSync(folder)
    .filter((file) => file.endsWith('.wasm'))
    .map((file) => `(name = "${file}", wasm = embed "${file}")`);
  const config = `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [
      (name = "app", worker = (
        modules = [(name = "workerd.js", esModule = embed "workerd.js"), ${modules}],
        compatibilityDate = "${date}",
        compatibilityFlags = ${JSON.stringify(flags)},
      )),
      (name = "internet", network = (allow = [])),
    ]);`;
  writeFileSync(join(folder, 'config.capnp'), config);
  const { stdout } = await runTool(toolBinary('@cloudflare', 'bin/workerd'), ['test', 'config.capnp'], folder);
  const pool = 'BinaryCurvesError UNSUPPORTED: this runtime has no workers';
  expect(JSON.parse(stdout)).toEqual({ ...expected, pool: expect.stringContaining(pool) });
});
