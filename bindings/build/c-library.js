// Writes libbinary_curves.a, or MSVC's binary_curves.lib, into target/c/native or target/c/emscripten.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../tools/shell.js';
import { buildRelease, platformNamed, staticLibraryFile } from './release.js';

const platform = platformNamed(process.argv[2]);
const built = join(buildRelease(platform, ['--lib']), staticLibraryFile(platform, 'binary_curves_c'));
const library = join('target/c', platform, staticLibraryFile(platform, 'binary_curves'));
cpSync(built, join(root, library));
console.log(library);
