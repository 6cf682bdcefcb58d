// Installs the development dependencies, unless they are all there at their locked versions.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './shell.js';

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

const { packages } = readJson('package-lock.json');
const installed = Object.keys(readJson('package.json').devDependencies).every((name) => {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(join(root, manifest)) && readJson(manifest).version === packages[`node_modules/${name}`]?.version;
});

// Windows has npm only as a batch file, which needs a shell.
if (!installed) {
  // This may run within `npm pack --dry-run` or a global install, whose settings npm hands down.
  const flags = ['--no-save', '--ignore-scripts', '--include=dev', '--no-dry-run', '--no-global'];
  run('npm', ['install', ...flags], { shell: process.platform === 'win32' });
}
