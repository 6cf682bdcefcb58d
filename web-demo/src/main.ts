import { setUpBenchmark } from './benchmark/benchmark.js';
import { setUpExchange } from './exchange.js';
import { reloadIsolated } from './isolation.js';
import { create, find } from './shared/dom.js';
import { messageOf } from './shared/errors.js';
import { setUpSplit } from './split/split.js';
import { setUpWorkbench } from './workbench/workbench.js';

const parts = { split: setUpSplit, exchange: setUpExchange, benchmark: setUpBenchmark, workbench: setUpWorkbench };

function setUpParts(): void {
  for (const [id, setUp] of Object.entries(parts)) {
    try {
      setUp();
    } catch (error) {
      // Such as a browser without WebAssembly SIMD: the library's message says what is missing.
      find('div', '.card', find('section', `#${id}`)).replaceChildren(create('p', 'error', messageOf(error)));
    }
  }
}

// The page is inert until now, since a reload would lose whatever was typed or started.
reloadIsolated().then((isReloading) => {
  if (isReloading) return;
  setUpParts();
  find('main').inert = false;
});

// A file dropped beside its target would replace the page, and put the file's path in the address bar.
for (const type of ['dragover', 'drop'] as const) {
  window.addEventListener(type, (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = 'none';
  });
}
