// Builds dist/ from the Rust and TypeScript sources, and skips whatever is fresh.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { contentHash, root, run, write } from '../tools/shell.js';
import { compileModules, rustHash } from './compile-modules.js';
import { generateCurves } from './generate-curves.js';
import { generated, generateModules, importModulesAsFiles, writeGenerated } from './generate-modules.js';
import { generateNumbers } from './generate-numbers.js';

const sources = join(root, 'bindings/js/src');
const dist = join(root, 'dist');
/** For profilers and checks of the binaries: each module with its function names and swizzle offsets. */
const namedModules = join(root, 'target/modules');
const stampFile = join(generated, 'stamp');

function stamp() {
  return (
    rustHash() +
    contentHash(['bindings/js', 'bindings/build', 'bindings/tools', 'tsconfig.json', 'package.json'], ['generated'])
  );
}

/** The worker's script as one file that imports nothing. */
function bundleWorker() {
  const entryPoints = [join(sources, 'entries/worker.ts')];
  return buildSync({ entryPoints, bundle: true, minify: true, target: 'es2022', write: false }).outputFiles[0].text;
}

/**
 * An entry point that exports all of a source file, and also reaches all of another.
 * esbuild makes one chunk of the files that the same entry points reach, so this decides where it cuts.
 * @param {string} file
 * @param {string} reached
 * @param {string} out
 */
function entryPoint(file, reached, out) {
  const [exported, imported] = [file, reached].map((path) => JSON.stringify(join(sources, path)));
  const lines = [`import ${imported};`, `export * from ${exported};`];
  if (/^export default/m.test(readFileSync(join(sources, file), 'utf8'))) {
    lines.push(`export { default } from ${exported};`);
  }
  const wrapper = join(root, 'target/entries', file);
  write(wrapper, lines.join('\n'));
  return { in: wrapper, out };
}

/**
 * In few files, since Node and bare pages pay for each. But users' bundlers put off whole files only, so each module
 * that a page may want at first, or only later, is in a file of its own.
 */
function bundleEsm() {
  const entries = readdirSync(join(sources, 'entries')).filter((file) => file !== 'worker.ts');
  const fields = readdirSync(join(generated, 'curves')).map((file) => `generated/curves/${file}`);
  const keptApart = [...fields, 'keys/import-on-curve.ts', 'keys/encryption.ts'];
  const { outputFiles } = buildSync({
    absWorkingDir: sources,
    entryPoints: [
      { in: 'index.ts', out: 'index' },
      ...entries.map((file) => entryPoint(`entries/${file}`, 'index.ts', `entries/${basename(file, '.ts')}`)),
      ...keptApart.map((file, index) => entryPoint(file, 'curve.ts', `unshipped-${index}`)),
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
  const shipped = outputFiles.filter(({ path }) => !basename(path).startsWith('unshipped-'));
  // No chunk has side effects, so importing one for none of its names would only draw warnings from bundlers.
  for (const { path, text } of shipped) write(path, text.replace(/^import "[^"]+";\n/gm, ''));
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
  generateNumbers(modules);
  const worker = bundleWorker();
  writeGenerated('worker-source.ts', `export const workerSource: string = ${JSON.stringify(worker)};`);

  bundleEsm();
  compileTypeScript('workerd', ['--declarationDir', join(dist, 'esm')]);
  importModulesAsFiles(modules, join(dist, 'workerd/generated/modules'));
  compileTypeScript('cjs', ['--module', 'commonjs', '--moduleResolution', 'bundler', '--noCheck']);
  write(join(dist, 'cjs/package.json'), '{ "type": "commonjs", "sideEffects": ["./entries/worker.js"] }\n');
  for (const folder of ['esm', 'cjs', 'workerd']) write(join(dist, folder, 'entries/worker.js'), worker);

  cpSync(modules, namedModules, { recursive: true });
  write(stampFile, builtFrom);
}

const isFresh = [dist, namedModules, stampFile].every(existsSync) && readFileSync(stampFile, 'utf8') === stamp();
if (!isFresh) build();
