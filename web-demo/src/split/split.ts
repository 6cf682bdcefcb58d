// Two workers: the controls, and what they show.
import { getCurve } from 'binary-curves';
import { type Algorithm, algorithmsFor, optionsFor, recodeVartime } from 'binary-curves/lab';
import { ALGORITHM_NAMES } from '../shared/algorithms.js';
import { addCurveOptions, mainCurves } from '../shared/curves.js';
import { create, find, say } from '../shared/dom.js';
import { formatMs } from '../shared/timing.js';
import { drawCells, drawStems } from './digits.js';
import { METHODS, type Method } from './methods.js';
import { type Answer, FINE_TICK_MS, type Race, ROUNDS, type Task } from './protocol.js';
import { drawTimeline } from './timeline.js';
import { judge } from './verdict.js';

/** The page opens on the largest curve, where a wide window is fastest. */
const FIRST_CURVE = 'sect571r1';
const FIRST_WINDOW = 5;

export function setUpSplit(): void {
  const curveSelect = find('select', '#split-curve');
  const algorithmSelect = find('select', '#split-algorithm');
  const windowSelect = find('select', '#split-window');
  const slider = find('input', '#split-at');
  const runButton = find('button', '#split-run');

  const curve = () => getCurve(curveSelect.value);
  const algorithm = () => algorithmSelect.value as Algorithm;
  const method = () => METHODS[algorithm()] as Method;
  const choice = () => ({ algorithm: algorithm(), window: Number(windowSelect.value), splitAt: slider.valueAsNumber });

  let operands: Pick<Task, 'scalar' | 'point'>;
  let worker: Worker | undefined;
  let isRunning = false;
  let halves: number[][];

  function pickOperands(): void {
    operands = { scalar: curve().keygen().secretKey, point: curve().keygen().publicKey };
  }

  function changeCurve(): void {
    const available = algorithmsFor(curve());
    const names = (Object.keys(METHODS) as Algorithm[]).filter((name) => available.includes(name));
    algorithmSelect.replaceChildren(...names.map((name) => new Option(ALGORITHM_NAMES[name], name)));
    pickOperands();
    changeAlgorithm();
  }

  function changeAlgorithm(): void {
    const { windows, splitAt, defaults } = optionsFor(curve(), algorithm());
    const chosenWindow = windowSelect.value || String(FIRST_WINDOW);
    windowSelect.replaceChildren(...windows.map((width) => new Option(String(width))));
    windowSelect.value = chosenWindow;
    slider.max = String(splitAt?.max);
    slider.value = String(defaults.splitAt);
    redraw();
  }

  /** Any change also ends a run and clears its timeline, which no longer describes what is shown. */
  function redraw(): void {
    if (isRunning) stopWorker();
    const digits = recodeVartime(curve(), operands.scalar, choice());
    halves = [digits.slice(0, slider.valueAsNumber), digits.slice(slider.valueAsNumber)];
    showRecoding(halves, Number(slider.max), choice(), method());
    slider.style.setProperty('--cut', `${(100 * slider.valueAsNumber) / Number(slider.max)}%`);
    showWaiting(
      'Is it faster?',
      'Run it to time both halves on real Web Workers, against the fastest published algorithm on one thread.',
    );
  }

  function setRunning(value: boolean): void {
    isRunning = value;
    // Not `disabled`, which would take the keyboard's focus away.
    runButton.ariaDisabled = value ? 'true' : null;
  }

  function stopWorker(): void {
    worker?.terminate();
    worker = undefined;
    setRunning(false);
  }

  function startWorker(): Worker {
    const own = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    own.addEventListener('message', ({ data }) => own === worker && finish(data));
    own.addEventListener(
      'error',
      ({ message }) => own === worker && finish({ failure: message || 'The worker did not load.' }),
    );
    return own;
  }

  function run(): void {
    if (isRunning) return;
    const rivals = algorithmsFor(curve()).filter((name) => method().rivals.includes(name));
    const task: Task = { curveName: curve().name, ...operands, choice: choice(), rivals };
    worker ??= startWorker();
    worker.postMessage(task);
    setRunning(true);
    showWaiting('Measuring…', `${ROUNDS} rounds, taking turns between one thread and two workers.`);
    find('div', '#split-outcome').scrollIntoView({ block: 'nearest' });
  }

  function finish(answer: Answer): void {
    setRunning(false);
    if ('race' in answer) {
      showRace(answer.race, halves);
    } else {
      stopWorker();
      showWaiting('No result', '');
      say(find('p', '#split-error'), answer.failure);
    }
  }

  addCurveOptions(curveSelect, mainCurves);
  curveSelect.value = FIRST_CURVE;
  curveSelect.addEventListener('change', changeCurve);
  algorithmSelect.addEventListener('change', changeAlgorithm);
  windowSelect.addEventListener('change', redraw);
  slider.addEventListener('input', redraw);
  runButton.addEventListener('click', run);
  find('button', '#split-scalar').addEventListener('click', () => {
    pickOperands();
    redraw();
  });
  changeCurve();
}

function showRecoding(
  halves: number[][],
  positions: number,
  { splitAt, window }: { splitAt: number; window: number },
  { recoding, steps }: Method,
): void {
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
    `Each bar is the mean of ${result.tickMs > FINE_TICK_MS ? 'all' : 'the middle half of'} the runs in the median round, ` +
      `on a clock that ticks every ${formatMs(result.tickMs)}. One thread was fastest with “${ALGORITHM_NAMES[algorithm]}”` +
      `${window ? ` and window ${window}` : ''}. ` +
      'The hand-off is all but the longer half: validation, passing the jobs, waiting for a core and the last addition.',
  );
}
