// Builds dist/ from the Rust and TypeScript sources, and skips whatever is fresh.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { compileModules, rustHash } from './compile-modules.js';
import { generateCurves } from './generate-curves.js';
import { generateInterface } from './generate-interface.js';
import { generated, generateModules, importModulesAsFiles, writeGenerated } from './generate-modules.js';
import { contentHash, root, run, write } from './tools/shell.js';

const sources = join(root, 'bindings/js/src');
const dist = join(root, 'dist');
/** For profilers and checks of the binaries: each module with its function names and swizzle offsets. */
const namedModules = join(root, 'target/modules');
const stampFile = join(generated, 'stamp');

function stamp() {
  return rustHash() + contentHash(['bindings/js', 'bindings/build', 'tsconfig.json', 'package.json'], ['generated']);
}

/** The worker's script as one file that imports nothing. */
function bundleWorker() {
  const entryPoints = [join(sources, 'entries/worker.ts')];
  return buildSync({ entryPoints, bundle: true, minify: true, target: 'es2022', write: false }).outputFiles[0].text;
}

/** In few files, since Node and bare pages pay for each. */
function bundleEsm() {
  const entries = readdirSync(join(sources, 'entries')).filter((file) => file !== 'worker.ts');
  // Once every entry reaches all of the main one, esbuild puts that in a single chunk.
  const wrappers = join(root, 'target/entries');
  for (const file of entries) {
    const paths = [join(sources, 'index.ts'), join(sources, 'entries', file)];
    const [index, entry] = paths.map((path) => JSON.stringify(path));
    const lines = [`import ${index};`, `export * from ${entry};`];
    if (/^export default/m.test(readFileSync(paths[1], 'utf8'))) lines.push(`export { default } from ${entry};`);
    write(join(wrappers, file), lines.join('\n'));
  }
  const { outputFiles } = buildSync({
    absWorkingDir: sources,
    entryPoints: [
      { in: 'index.ts', out: 'index' },
      ...entries.map((file) => ({ in: join(wrappers, file), out: `entries/${basename(file, '.ts')}` })),
    ],
    logOverride: { 'ignored-bare-import': 'silent' },
    outdir: join(dist, 'esm'),
    chunkNames: 'chunks/[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });
  // No chunk has side effects, so importing one for none of its names would only draw warnings from bundlers.
  for (const { path, text } of outputFiles) write(path, text.replace(/^import "[^"]+";\n/gm, ''));
}

/**
 * @param {string} folder
 * @param {string[]} flags
 */
function compileTypeScript(folder, flags) {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  run(process.execPath, [tsc, '--project', 'bindings/js', '--outDir', join(dist, folder), ...flags]);
}

function build() {
  const modules = compileModules();
  const builtFrom = stamp();
  for (const folder of [generated, dist]) rmSync(folder, { recursive: true, force: true });

  generateModules(modules);
  generateCurves(modules);
  generateInterface(modules);
  const worker = bundleWorker();
  writeGenerated('worker-source.ts', `export const workerSource: string = ${JSON.stringify(worker)};`);

  bundleEsm();
  // Bundlers get a file for each source, as they split no file between the first download and a later one.
  compileTypeScript('bundler', ['--declarationDir', join(dist, 'esm')]);
  cpSync(join(dist, 'bundler'), join(dist, 'workerd'), { recursive: true });
  importModulesAsFiles(modules, join(dist, 'workerd/generated/modules'));
  compileTypeScript('cjs', ['--module', 'commonjs', '--moduleResolution', 'bundler', '--noCheck']);
  write(join(dist, 'cjs/package.json'), '{ "type": "commonjs", "sideEffects": ["./entries/worker.js"] }\n');
  for (const folder of ['esm', 'bundler', 'cjs', 'workerd']) write(join(dist, folder, 'entries/worker.js'), worker);

  cpSync(modules, namedModules, { recursive: true });
  write(stampFile, builtFrom);
}

const isFresh = [dist, namedModules, stampFile].every(existsSync) && readFileSync(stampFile, 'utf8') === stamp();
if (!isFresh) build();
