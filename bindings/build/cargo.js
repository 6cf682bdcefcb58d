// Runs cargo with the project's toolchain: `node bindings/build/cargo.js test -p binary-curves`.
// After the word `wasm`, the command applies to the WebAssembly modules, with the flags they ship with.
import { wasmArguments, wasmEnvironment } from './compile-modules.js';
import { run } from './tools/shell.js';
import { rustEnvironment } from './tools/toolchain.js';

const args = process.argv.slice(2);
const env = rustEnvironment();
if (args[0] === 'wasm') {
  run('cargo', [args[1], ...wasmArguments, ...args.slice(2)], { env: wasmEnvironment(env), stdio: 'inherit' });
} else {
  run('cargo', args, { env, stdio: 'inherit' });
}
