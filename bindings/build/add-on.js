// Assembles the package binary-curves-native for this machine.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildRelease, libraryFile } from './release.js';
import { alone } from './tools/lock.js';
import { root, run, write } from './tools/shell.js';

export const addOnFolder = join(root, 'target/add-on');

const sources = join(root, 'bindings/native');

function manifest() {
  const { version, license, engines } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return {
    name: 'binary-curves-native',
    version,
    description: 'The native core of binary-curves, for Node, Bun and Deno',
    license,
    engines,
    os: [process.platform],
    cpu: [process.arch],
    type: 'commonjs',
    main: './index.js',
    types: './index.d.ts',
    exports: { '.': { types: './index.d.ts', default: './index.js' }, './package.json': './package.json' },
    peerDependencies: { 'binary-curves': version },
    // Otherwise npm would ask its registry for the peer, which comes as a tarball or from git.
    peerDependenciesMeta: { 'binary-curves': { optional: true } },
  };
}

export function buildAddOn() {
  // The add-on bears the id of the main package's core, so that package must be fresh.
  run(process.execPath, ['bindings/build/npm-package.js']);
  alone('add-on', () => {
    assemble();
    run(process.execPath, ['bindings/build/known-answers/check.js', join(root, 'dist'), 'native', addOnFolder]);
  });
}

function assemble() {
  const binary = join(buildRelease('native', ['--lib']), libraryFile('native', 'cdylib', 'binary_curves_native'));

  rmSync(addOnFolder, { recursive: true, force: true });
  cpSync(binary, join(addOnFolder, 'core.node'));
  // Not imported, as it may have been installed only just now.
  createRequire(import.meta.url)('esbuild').buildSync({
    entryPoints: [join(sources, 'js/index.ts')],
    outdir: addOnFolder,
    external: ['./package.json', './core.node'],
    bundle: true,
    platform: 'node',
    target: 'es2022',
  });
  write(join(addOnFolder, 'index.d.ts'), 'export {};\n');
  write(join(addOnFolder, 'package.json'), `${JSON.stringify(manifest(), undefined, 2)}\n`);
  cpSync(join(sources, 'README.md'), join(addOnFolder, 'README.md'));
  for (const file of ['LICENSE-APACHE', 'LICENSE-MIT']) cpSync(join(root, file), join(addOnFolder, file));
}
