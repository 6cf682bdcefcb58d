// The package's JavaScript, once for each way of loading it. The modules ship twice: as text and as .wasm files.
//
// | dist/   | For                         | JavaScript              | Modules                 |
// | esm     | Bundlers, bare pages, Deno  | A file for each source  | Text, in generated/code |
// | node    | `import` in Node and Bun    | A few large files       | Read from dist/wasm     |
// | cjs     | `require`                   | A file for each source  | Read from dist/wasm     |
// | workerd | Cloudflare                  | A file for each source  | Imported from dist/wasm |
import { appendFileSync, cpSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { writeGenerated } from './generate-modules.js';
import { root, run, write } from './tools/shell.js';

const sources = join(root, 'bindings/js/src');

/** The worker's script as one file that imports nothing. */
function bundleWorker() {
  const entryPoints = [join(sources, 'entries/worker.ts')];
  return buildSync({ entryPoints, bundle: true, minify: true, target: 'es2022', write: false }).outputFiles[0].text;
}

/**
 * @param {string} folder
 * @param {string[]} flags
 */
function compileTypeScript(folder, ...flags) {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  run(process.execPath, [tsc, '--project', 'bindings/js', '--outDir', folder, ...flags]);
}

/**
 * A function that reads a module's file, so that Node parses no text for the modules that it does not use. A bundler
 * that takes this path leaves the file behind, but follows the `require`.
 * @param {string} path an expression
 * @param {string} text the path of the module's text
 */
const reader = (path, text) => `() => {
  try {
    return globalThis.process.getBuiltinModule('node:fs').readFileSync(${path});
  } catch (error) {
    try {
      return require('${text}').source();
    } catch {
      throw error;
    }
  }
}`;

/**
 * In few files, since Node pays for each. All lie two folders below dist, so that one path leads to the modules.
 * @param {string} dist
 * @param {string[]} names
 */
function bundleForNode(dist, names) {
  const copy = join(dist, 'unbundled');
  cpSync(join(dist, 'esm'), copy, { recursive: true });
  // The readers have a file of their own, in the syntax of 2020. In any newer file, ncc copies a module as if it were text.
  const readers = names.map((name) => {
    write(join(copy, `generated/code/${name}.js`), `export { ${name} as source } from '../../node/chunks/modules.js';`);
    const path = `new URL('../../wasm/${name}.wasm', import.meta.url)`;
    return `export const ${name} = ${reader(path, `../../esm/generated/code/${name}.js`)};\n`;
  });
  write(join(dist, 'node/chunks/modules.js'), readers.join(''));
  /** @param {string[]} files in the folder of entries */
  const bundle = (...files) =>
    buildSync({
      absWorkingDir: copy,
      entryPoints: files.map((file) => ({ in: join('entries', file), out: `entries/${basename(file, '.js')}` })),
      logOverride: { 'ignored-bare-import': 'silent' },
      external: ['../../node/*', 'pkijs'],
      outdir: join(dist, 'node'),
      chunkNames: 'chunks/[hash]',
      bundle: true,
      splitting: true,
      format: 'esm',
      target: 'es2022',
      write: false,
    }).outputFiles;
  // Once every entry reaches all of the main one, esbuild puts that in a single chunk. /ecdh starts sooner without it.
  const entries = readdirSync(join(copy, 'entries')).filter((file) => /(?<!^worker|^ecdh)\.js$/.test(file));
  for (const file of entries) appendFileSync(join(copy, 'entries', file), "import '../index.js';\n");
  const outputFiles = [...bundle('../index.js', ...entries), ...bundle('ecdh.js')];
  // No chunk has side effects, so importing one for none of its names would only draw warnings from bundlers.
  for (const { path, text } of outputFiles) write(path, text.replace(/^import "[^"]+";\n/gm, ''));
  rmSync(copy, { recursive: true });
}

/**
 * @param {string} dist
 * @param {string[]} modules their paths
 * @param {string[][]} curveFiles each curve's name, the generated file that exports it, and any other name for its file
 */
export function writeDistributions(dist, modules, curveFiles) {
  const names = modules.map((path) => basename(path, '.wasm'));
  const worker = bundleWorker();
  writeGenerated('worker-source.ts', `export const workerSource: string = ${JSON.stringify(worker)};`);

  compileTypeScript(join(dist, 'esm'));
  compileTypeScript(join(dist, 'cjs'), '--module', 'commonjs', '--moduleResolution', 'bundler', '--noCheck');
  write(join(dist, 'cjs/package.json'), '{ "type": "commonjs", "sideEffects": ["./entries/worker.js"] }\n');
  cpSync(join(dist, 'esm'), join(dist, 'workerd'), { recursive: true, filter: (path) => !path.endsWith('.d.ts') });
  bundleForNode(dist, names);

  for (const [index, name] of names.entries()) {
    const file = `generated/code/${name}.js`;
    const wasm = `../../../wasm/${name}.wasm`;
    cpSync(modules[index], join(dist, `wasm/${name}.wasm`));
    write(join(dist, 'cjs', file), `exports.source = ${reader(`__dirname + '/${wasm}'`, `../../../esm/${file}`)};\n`);
    write(join(dist, 'workerd', file), `export { default as source } from '${wasm}';\n`);
  }
  // With no bundler, index.js would fetch every curve.
  for (const [name, file, page = name] of curveFiles) {
    write(join(dist, `esm/curves/${page}.js`), `export { ${name} } from '../generated/${file}';\n`);
  }
  for (const folder of ['esm', 'node', 'cjs', 'workerd']) write(join(dist, folder, 'entries/worker.js'), worker);
}
