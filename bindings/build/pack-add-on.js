// Writes the tarball of binary-curves-native in the repository's root, and prints its name.

import { addOnFolder, buildAddOn } from './add-on.js';
import { root, run } from './tools/shell.js';

buildAddOn();
// Windows has npm only as a batch file, which needs a shell.
const options = { cwd: addOnFolder, shell: process.platform === 'win32' };
const env = { ...process.env, npm_config_pack_destination: root };
run('npm', ['pack', '--loglevel=warn'], { ...options, env, stdio: 'inherit' });
