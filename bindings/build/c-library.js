// Writes the static library into target/c/native or target/c/emscripten, and prints its path. For this machine it also
// writes a shared one, into target/c/shared: beside the other, a linker's -lbinary_curves would prefer it.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { buildRelease, libraryFile, platformNamed } from './release.js';
import { root } from './tools/shell.js';

const platform = platformNamed(process.argv[2]);
const built = buildRelease(platform, platform === 'native' ? ['--lib', '--example', 'binary_curves'] : ['--lib']);

const library = join('target/c', platform, libraryFile(platform, 'staticlib', 'binary_curves'));
cpSync(join(built, libraryFile(platform, 'staticlib', 'binary_curves_c')), join(root, library));
console.log(library);

if (platform === 'native') {
  const file = libraryFile(platform, 'cdylib', 'binary_curves');
  const shared = join('target/c/shared', file);
  cpSync(join(built, 'examples', file), join(root, shared));
  console.error(`Also wrote ${shared}`);
}
