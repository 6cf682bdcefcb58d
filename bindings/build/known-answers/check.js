// Fails unless a built package gives the known answers: `node check.js DIST standard`, `relaxed` or `native ADD_ON`.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { sha256 } from '../tools/shell.js';
import { askAll } from './questions.js';

const [dist, mode, addOn] = process.argv.slice(2);

/** Between them, the two swizzles cover both forms in which the modules ship. */
function load(entry = 'index') {
  const asText = entry === 'index' ? 'esm/index.js' : `esm/entries/${entry}.js`;
  return import(`${pathToFileURL(join(dist, mode === 'standard' ? asText : `node/entries/${entry}.js`))}`);
}

const compiled = new Set();
if (mode === 'standard') {
  const { validate, Module } = WebAssembly;
  WebAssembly.validate = (bytes) =>
    !Buffer.from(/** @type {Uint8Array} */ (bytes)).includes('fd8002', 0, 'hex') && validate(bytes);
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      compiled.add(sha256(bytes));
      return new Module(bytes);
    },
  });
} else if (mode === 'relaxed') {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
} else {
  createRequire(import.meta.url)(addOn);
}

const { backend } = (await load()).sect283k1;
assert.match(backend, { standard: /^wasm-simd128$/, relaxed: /^wasm-relaxed-simd$/ }[mode] ?? /^(?!wasm)/);
await askAll(dist, load);

if (mode === 'standard') {
  const wasRun = (/** @type {string} */ file) => compiled.has(sha256(readFileSync(join(dist, 'wasm', file))));
  const missed = readdirSync(join(dist, 'wasm')).filter((file) => !wasRun(file));
  assert(missed.length === 0, `no known answer ran on ${missed}: add one to bindings/build/known-answers/questions.js`);
}
