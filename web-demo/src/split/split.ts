// Two workers: the controls, and what they show.
import { openingScene } from 'virtual:opening-scene';
import type { Algorithm } from 'binary-curves/lab';
import { ALGORITHM_NAMES } from '../shared/algorithms.js';
import { Background } from '../shared/background.js';
import { addCurveOptions, loadCurve, mainCurves } from '../shared/curves.js';
import { create, find, say } from '../shared/dom.js';
import { messageOf } from '../shared/errors.js';
import { fetched } from '../shared/fetched.js';
import { formatMs } from '../shared/timing.js';
import { drawCells, drawStems } from './digits.js';
import { FINE_TICK_MS, type Race, ROUNDS } from './protocol.js';
import type { Scene, Settings } from './scene.js';
import { drawTimeline } from './timeline.js';
import { judge } from './verdict.js';

export function setUpSplit(): void {
  const curveSelect = find('select', '#split-curve');
  const algorithmSelect = find('select', '#split-algorithm');
  const windowSelect = find('select', '#split-window');
  const slider = find('input', '#split-at');
  const runButton = find('button', '#split-run');
  const recoding = find('div', '.recoding');
  const racer = new Background<Scene, Race>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );

  let settings: Settings = openingScene;
  let scene = Promise.resolve(openingScene);

  function change(changes: Partial<Settings>): void {
    const own = { ...settings, ...changes };
    settings = own;
    recoding.ariaBusy = 'true';
    invite();
    const loading = Promise.all([fetched(import('./scene.js')), loadCurve(own.curveName)]);
    scene = loading.then(([{ sceneOn }, curve]) => sceneOn(curve, own));
    scene.then((shown) => own === settings && show(shown), fail);
  }

  /** Ends a run and clears its timeline, which no longer describes what is shown. */
  function invite(): void {
    racer.cancel();
    // Not `disabled`, which would take the keyboard's focus away.
    runButton.ariaDisabled = null;
    showWaiting(
      'Is it faster?',
      'Run it to time both halves on real Web Workers, against the fastest published algorithm on one thread.',
    );
  }

  function show(shown: Scene): void {
    const { algorithms, algorithm, windows, window, positions, splitAt } = shown;
    algorithmSelect.replaceChildren(
      ...algorithms.map((id) => new Option(ALGORITHM_NAMES[id], id, false, id === algorithm)),
    );
    windowSelect.replaceChildren(
      ...windows.map((width) => new Option(`${width}`, `${width}`, false, width === window)),
    );
    Object.assign(slider, { max: positions, value: splitAt });
    slider.style.setProperty('--cut', `${(100 * splitAt) / positions}%`);
    recoding.ariaBusy = null;
    showRecoding(shown);
  }

  async function run(): Promise<void> {
    if (runButton.ariaDisabled) return;
    runButton.ariaDisabled = 'true';
    showWaiting('Measuring…', `${ROUNDS} rounds, taking turns between one thread and two workers.`);
    find('div', '#split-outcome').scrollIntoView({ block: 'nearest' });
    const [own, shown] = [settings, await scene];
    if (own !== settings) return;
    showRace(await racer.run(shown), shown.halves);
    runButton.ariaDisabled = null;
  }

  function fail(error: unknown): void {
    invite();
    showWaiting('No result', '');
    say(find('p', '#split-error'), messageOf(error));
  }

  addCurveOptions(curveSelect, mainCurves);
  curveSelect.value = settings.curveName;
  curveSelect.addEventListener('change', () =>
    change({ curveName: curveSelect.value, algorithm: undefined, splitAt: undefined }),
  );
  algorithmSelect.addEventListener('change', () =>
    change({ algorithm: algorithmSelect.value as Algorithm, splitAt: undefined }),
  );
  windowSelect.addEventListener('change', () => change({ window: Number(windowSelect.value) }));
  slider.addEventListener('input', () => change({ splitAt: slider.valueAsNumber }));
  runButton.addEventListener('click', () => run().catch(fail));
  find('button', '#split-scalar').addEventListener('click', () => {
    change({ scalar: [...crypto.getRandomValues(new Uint8Array(settings.scalar.length))] });
  });
  invite();
  show(openingScene);
}

function showRecoding({ halves, positions, splitAt, window, recoding, steps }: Scene): void {
  const digits = halves.flat();
  for (const [index, half] of halves.entries()) {
    const work = ` ${half.length} digits by ${steps[index]}, ${half.filter(Boolean).length} of them non-zero`;
    const label = find('p', index === 0 ? '#split-low' : '#split-high');
    label.replaceChildren(create('strong', '', `Worker ${index + 1}`), work);
  }
  const plot = find('div', '#split-digits');
  plot.replaceChildren(drawStems(digits, positions, splitAt, window));
  plot.setAttribute('aria-label', `The ${digits.length} ${recoding} digits of the scalar, cut at digit ${splitAt}`);
  find('div', '#split-cells').replaceChildren(...drawCells(digits, splitAt));
  say(
    find('p', '#split-caption'),
    `The ${recoding} digits, lowest first. Drag the split point, now at digit ${splitAt}:`,
  );
}

function showWaiting(headline: string, text: string): void {
  find('div', '#split-timeline').replaceChildren(...drawTimeline());
  say(find('strong', '#split-headline'), headline);
  say(find('p', '#split-verdict'), text);
  say(find('p', '#split-check'), '');
  say(find('p', '#split-error'), '');
  say(find('span', '#split-method'), '');
}

function showRace(result: Race, halves: number[][]): void {
  const { headline, reason, tone } = judge(result, halves);
  find('div', '#split-timeline').replaceChildren(...drawTimeline(result));
  say(find('strong', '#split-headline'), headline, tone);
  say(find('p', '#split-verdict'), reason);
  if (result.agrees) say(find('p', '#split-check'), '✓ The same point as on one thread.', 'good');
  else say(find('p', '#split-check'), '✗ The points differ from one thread to two.', 'bad');
  const { algorithm, window } = result.oneThread.choice;
  say(
    find('span', '#split-method'),
    `Each bar is the mean of ${result.tickMs > FINE_TICK_MS ? 'all but the longest of' : 'the middle half of'} the runs in the median round, ` +
      `on a clock that ticks every ${formatMs(result.tickMs)}. One thread was fastest with “${ALGORITHM_NAMES[algorithm]}”` +
      `${window ? ` and window ${window}` : ''}. ` +
      'The hand-off is all but the busiest worker’s time: validation, passing the jobs, waiting for a core and the last addition.',
  );
}
