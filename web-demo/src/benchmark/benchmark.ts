// The benchmark: its controls, its worker and its charts.
import { addCurveOptions, mainCurves } from '../shared/curves.js';
import { find } from '../shared/dom.js';
import { messageOf } from '../shared/errors.js';
import { acceptDrops, download, openOnClick } from '../shared/transfer.js';
import { BarChart } from './bar-chart.js';
import { type Plan, type Update, WINDOW } from './protocol.js';
import { type Report, type Result, readReport } from './report.js';
import { CHARTS, type ChartName, detailedCurves, rowsOf, shortened } from './rows.js';

export function setUpBenchmark(): void {
  const curveSelect = find('select', '#benchmark-curve');
  const runButton = find('button', '#benchmark-run');
  const downloadButton = find('button', '#benchmark-download');
  const loadButton = find('button', '#benchmark-load');
  const removeButton = find('button', '#benchmark-remove');
  const progress = find('progress', '#benchmark-progress');
  const status = find('p', '#benchmark-status');
  const error = find('p', '#benchmark-error');
  const chartNames = Object.keys(CHARTS) as ChartName[];
  const charts = chartNames.map((name) => ({ name, chart: new BarChart(find('figure', `#chart-${name}`)) }));

  let measured: Report | undefined;
  /** The last run that went through all its rounds. It comes back if a later one does not. */
  let finished: Report | undefined;
  let loaded: Report | undefined;
  let worker: Worker | undefined;

  function redraw(): void {
    const curve = curveSelect.value;
    const titles = {
      curves: 'Curves',
      algorithms: `Algorithms on ${curve}, w = ${WINDOW}`,
      workers: `Workers on ${curve}`,
    };
    const origin = loaded ? [loaded.environment.runtime, loaded.environment.backend] : [];
    const series = ['This browser', shortened(origin.join(', '))];
    for (const { name, chart } of charts) {
      const whenEmpty = `Run the benchmark to time ${name === 'curves' ? `${mainCurves.length} curves` : curve} here.`;
      chart.show(titles[name], rowsOf(name, curve, [measured, loaded]), series, whenEmpty).catch(showError);
    }
    removeButton.hidden = !loaded;
    downloadButton.disabled = !measured;
  }

  function showError(failure: unknown): void {
    error.textContent = messageOf(failure);
  }

  function start(): void {
    const plan: Plan = { curve: curveSelect.value, rounds: Number(find('select', '#benchmark-rounds').value) };
    const own = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    own.addEventListener('message', ({ data }) => own === worker && receive(data, plan));
    own.addEventListener('error', (event) => own === worker && fail(event.message || 'its worker did not load'));
    own.postMessage(plan);
    worker = own;
    progress.value = 0;
    runButton.textContent = 'Cancel';
    curveSelect.disabled = true;
    status.textContent = 'Checking every answer before timing it…';
    error.textContent = '';
  }

  function receive(update: Update, { rounds }: Plan): void {
    if (update.type === 'failure') {
      fail(update.message);
    } else if (update.type === 'progress') {
      progress.value = update.fraction;
    } else {
      measured = reportOf(update.results);
      if (update.round < rounds) {
        status.textContent = `Round ${update.round + 1} of ${rounds}…`;
        redraw();
      } else {
        finished = measured;
        const done = `Done: the fastest of ${rounds} interleaved rounds. Shorter bars are better.`;
        stop([done, ...update.notes].join(' '));
      }
    }
  }

  function stop(text: string): void {
    worker?.terminate();
    worker = undefined;
    runButton.textContent = 'Run benchmark';
    curveSelect.disabled = false;
    status.textContent = text;
    measured = finished ?? measured;
    redraw();
  }

  function cancel(): void {
    const shown = finished ? 'the last complete run' : 'the rounds that finished';
    stop(measured ? `Cancelled. The charts show ${shown}.` : 'Cancelled.');
  }

  function fail(reason: string): void {
    stop('');
    error.textContent = `The benchmark stopped: ${reason}`;
  }

  async function load(file: File): Promise<void> {
    try {
      const report = await readReport(file);
      const hasRows = mainCurves.some(({ name }) => chartNames.some((chart) => rowsOf(chart, name, [report]).length));
      if (!hasRows) throw new Error('it has no ECDH or multiplication by binary-curves for these charts');
      const curves = detailedCurves(report);
      if (!worker && curves.length > 0 && !curves.includes(curveSelect.value)) curveSelect.value = curves[0];
      const { cpu, runtime, backend } = report.environment;
      const detail = curves.length > 0 ? ` It has detail on ${curves.join(', ')}.` : '';
      setLoaded(report, `Loaded ${file.name}: ${runtime}, ${backend}, on ${cpu}.${detail}`);
    } catch (failure) {
      error.textContent = `Could not use ${file.name}: ${messageOf(failure)}. Write a file with: npm run bench:native -- --json FILE`;
    }
  }

  function setLoaded(report: Report | undefined, description: string): void {
    loaded = report;
    find('p', '#benchmark-loaded').textContent = description;
    error.textContent = '';
    redraw();
  }

  addCurveOptions(curveSelect, mainCurves);
  curveSelect.value = 'sect409k1';
  curveSelect.addEventListener('change', () => {
    error.textContent = '';
    redraw();
  });
  runButton.addEventListener('click', ({ detail: clicks }) => {
    // The second click of a double click would undo the first.
    if (clicks > 1) return;
    if (worker) cancel();
    else start();
  });
  removeButton.addEventListener('click', () => {
    setLoaded(undefined, '');
    loadButton.focus();
  });
  downloadButton.addEventListener('click', () => {
    download('binary-curves-browser.json', `${JSON.stringify(measured, null, 2)}\n`);
  });
  openOnClick(loadButton, find('input', '#benchmark-file'), load);
  acceptDrops(find('section', '#benchmark'), load, showError);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
  redraw();
}

/** A page cannot learn its processor's name. */
function reportOf(results: Result[]): Report {
  const cpu = `${navigator.hardwareConcurrency} logical cores`;
  const runtime =
    /(Firefox|Chrome|Version)\/\d+/.exec(navigator.userAgent)?.[0].replace('Version', 'Safari').replace('/', ' ') ??
    'A browser';
  return { version: 1, environment: { cpu, runtime, backend: 'WebAssembly SIMD' }, results };
}
