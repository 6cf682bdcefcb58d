import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { defineConfig } from 'vite';
import { CROSS_ORIGIN_ISOLATED } from '../bindings/build/index.js';
import { docsPages } from './docs-pages.js';
import { virtualModules } from './virtual-modules.js';

/**
 * Puts the script of src/isolation.ts beside the page, unbundled: a service worker serves only its own folder and below.
 * @type {import('vite').Plugin}
 */
const serviceWorker = {
  name: 'coi-serviceworker',
  generateBundle() {
    const source = readFileSync(createRequire(import.meta.url).resolve('coi-serviceworker/coi-serviceworker.min.js'));
    this.emitFile({ type: 'asset', fileName: 'coi-serviceworker.js', source });
  },
};

export default defineConfig({
  // Relative URLs, so that the built page works under any path.
  base: './',
  plugins: [serviceWorker, docsPages, virtualModules],
  worker: { format: 'es', plugins: () => [virtualModules] },
  server: { headers: CROSS_ORIGIN_ISOLATED },
  build: {
    // A chunk that holds a WebAssembly module cannot be divided.
    chunkSizeWarningLimit: 4000,
    modulePreload: false,
    rolldownOptions: { output: { comments: { legal: true } } },
  },
});
