// Builds dist/ from the Rust and TypeScript sources, unless it is fresh and whole.
import { cpSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { compileModules } from './compile-modules.js';
import { writeDistributions } from './distributions.js';
import { generateCurves } from './generate-curves.js';
import { generateInterface } from './generate-interface.js';
import { generated, generateModules } from './generate-modules.js';
import { alone } from './tools/lock.js';
import { contentHash, filesIn, root, run, write } from './tools/shell.js';

const dist = join(root, 'dist');
/** It becomes dist once it has given the known answers. */
const unchecked = join(root, 'dist.unchecked');
/** For profilers and checks of the binaries: each module with its function names. */
const namedModules = join(root, 'target/modules');
const stampFile = join(root, 'target/dist.stamp');

/** @param {string} modules */
const inputsHash = (modules) =>
  contentHash(['checksum'], modules) +
  contentHash(
    filesIn(['bindings/js', 'bindings/build', 'tsconfig.json', 'package.json', 'package-lock.json'], ['generated']),
  );

const outputsHash = () => contentHash(filesIn(['dist', 'bindings/js/src/generated', 'target/modules']));

alone('dist', () => {
  const modules = compileModules();
  const inputs = inputsHash(modules);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === inputs + outputsHash()) return;

  for (const folder of [generated, unchecked, namedModules]) rmSync(folder, { recursive: true, force: true });
  cpSync(modules, namedModules, { recursive: true });
  const shipped = generateModules(namedModules);
  const curveFiles = generateCurves(namedModules);
  generateInterface(namedModules);
  writeDistributions(unchecked, shipped, curveFiles);
  for (const swizzle of ['standard', 'relaxed']) {
    run(process.execPath, ['bindings/build/known-answers/check.js', unchecked, swizzle]);
  }

  rmSync(dist, { recursive: true, force: true });
  renameSync(unchecked, dist);
  write(stampFile, inputs + outputsHash());
});
