// The benchmark: its controls, its worker and its charts.
import { Background } from '../shared/background.js';
import { addCurveOptions, mainCurves } from '../shared/curves.js';
import { find } from '../shared/dom.js';
import { messageOf } from '../shared/errors.js';
import { acceptFiles, download } from '../shared/transfer.js';
import { BarChart } from './bar-chart.js';
import { merged, type Report, type Result, readReport, WINDOW } from './report.js';
import { CHARTS, type ChartName, detailedCurves, rowsOf, shortened } from './rows.js';
import type { Plan, Progress } from './worker.js';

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

  /** The figures of all runs, so that one on another curve adds to them. */
  let measured: Report | undefined;
  let loaded: Report | undefined;
  let isRunning = false;
  const background = new Background<Plan, string[], Progress>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );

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
    downloadButton.disabled = !measured || isRunning;
    curveSelect.disabled = isRunning;
    runButton.textContent = isRunning ? 'Cancel' : 'Run benchmark';
  }

  function showError(failure: unknown): void {
    error.textContent = messageOf(failure);
  }

  async function run(): Promise<void> {
    const rounds = Number(find('select', '#benchmark-rounds').value);
    progress.value = 0;
    setRunning(true, 'Checking every answer before timing it…');
    const notes = await background.run({ curve: curveSelect.value, rounds }, ({ roundsDone, results }) => {
      progress.value = roundsDone / rounds;
      if (!results) return;
      measured = reportOf(merged(measured?.results ?? [], results));
      setRunning(true, `Round ${Math.min(roundsDone + 1, rounds)} of ${rounds}…`);
    });
    setRunning(false, `Done: the fastest of ${rounds} interleaved rounds. Shorter bars are better. ${notes.join(' ')}`);
  }

  function setRunning(value: boolean, text: string): void {
    if (value !== isRunning) error.textContent = '';
    if (!value) background.cancel({ evenIfIdle: true });
    [isRunning, status.textContent] = [value, text];
    redraw();
  }

  function stop(how: string): void {
    setRunning(false, isPartial(measured) ? `${how} Some figures are from the rounds that finished.` : how);
  }

  async function load(file: File): Promise<void> {
    const report = await readReport(file);
    const curves = detailedCurves(report);
    if (curves.length === 0 && rowsOf('curves', '', [report]).length === 0) {
      throw new Error('it has no ECDH or multiplication by binary-curves for these charts');
    }
    const { cpu, runtime, backend } = report.environment;
    const detail = curves.length > 0 ? ` It has detail on ${curves.join(', ')}.` : '';
    const caution = isPartial(report) ? ' Its run was cancelled before the last round.' : '';
    setLoaded(report, `Loaded ${file.name}: ${runtime}, ${backend}, on ${cpu}.${detail}${caution}`);
  }

  function setLoaded(report: Report | undefined, description: string): void {
    loaded = report;
    find('p', '#benchmark-loaded').textContent = description;
    error.textContent = '';
    redraw();
  }

  addCurveOptions(curveSelect, mainCurves);
  curveSelect.value = 'sect409k1';
  curveSelect.addEventListener('change', redraw);
  runButton.addEventListener('click', ({ detail: clicks }) => {
    // The second click of a double click would undo the first.
    if (clicks > 1) return;
    if (isRunning) return stop('Cancelled.');
    run().catch((failure) => {
      stop('Stopped.');
      showError(failure);
    });
  });
  removeButton.addEventListener('click', () => {
    setLoaded(undefined, '');
    loadButton.focus();
  });
  downloadButton.addEventListener('click', () => {
    download('binary-curves-browser.json', `${JSON.stringify(measured, null, 2)}\n`);
  });
  acceptFiles(find('section', '#benchmark'), load, (message) => {
    error.textContent = `${message} Write a file with: npm run bench:native -- --json FILE`;
  });
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
  redraw();
}

function isPartial(report: Report | undefined): boolean {
  return Boolean(report?.results.some(({ cancelled }) => cancelled));
}

/** A page cannot learn its processor's name. */
function reportOf(results: Result[]): Report {
  const cpu = `${navigator.hardwareConcurrency} logical cores`;
  const runtime =
    /(Firefox|Chrome|Version)\/\d+/.exec(navigator.userAgent)?.[0].replace('Version', 'Safari').replace('/', ' ') ??
    'A browser';
  return { version: 1, environment: { cpu, runtime, backend: 'WebAssembly SIMD' }, results };
}
