// Each bundler, set up as little as it allows. Each function builds into `outDir` and returns the warnings.
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { PACKED_MODULE } from '../../support/packed.js';
import { requireTool } from './tools.js';

/** How many WebAssembly modules the bundled files hold. */
export const modulesIn = (files) => files.join('').split(PACKED_MODULE).length - 1;

/** Settings under which Vite prints nothing, and adds its warnings and errors to `warnings`. */
export function viteSettings(root, warnings) {
  const record = (message) => warnings.push(message);
  const customLogger = { ...vite.createLogger('silent'), warn: record, warnOnce: record, error: record };
  return { root, configFile: false, logLevel: 'warn', customLogger };
}

export async function withVite(app, entry, outDir) {
  const warnings = [];
  const rolldownOptions = { input: join(app, entry), output: { entryFileNames: entry } };
  await vite.build({ ...viteSettings(app, warnings), build: { outDir, emptyOutDir: true, rolldownOptions } });
  return warnings;
}

export async function withWebpack(app, entry, outDir, options = {}) {
  const output = { path: outDir, filename: entry, chunkFilename: '[id].js', publicPath: '/' };
  const settings = { mode: 'production', context: app, entry: `./${entry}`, output, ...options };
  const stats = await promisify(requireTool('webpack'))(settings);
  const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
  return [...errors, ...warnings].map(({ message }) => message);
}

export async function withEsbuild(app, entry, outDir, options = {}) {
  // esbuild does not follow `new Worker(new URL(…))`, so the worker is an entry point too.
  const entryPoints = [entry, 'pool-worker.js'];
  const settings = { absWorkingDir: app, entryPoints, outdir: outDir, bundle: true, minify: true, format: 'esm' };
  const { warnings } = await esbuild.build({ ...settings, logLevel: 'silent', ...options });
  return warnings.map(({ text }) => text);
}
