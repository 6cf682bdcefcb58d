import { setUpBenchmark } from './benchmark/benchmark.js';
import { setUpExchange } from './exchange/exchange.js';
import { reloadIsolated } from './isolation.js';
import { find } from './shared/dom.js';
import { setUpSplit } from './split/split.js';
import { setUpWorkbench } from './workbench/workbench.js';

// The page is inert until now, since a reload would lose whatever was typed or started.
reloadIsolated().then((isReloading) => {
  if (isReloading) return;
  for (const setUp of [setUpSplit, setUpExchange, setUpBenchmark, setUpWorkbench]) setUp();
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
