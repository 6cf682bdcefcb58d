import { create } from '../shared/dom.js';
import { formatMs } from '../shared/timing.js';
import { handOffMs, type Race } from './protocol.js';

type Span = readonly [startMs: number, endMs: number];

/** Five lanes on one time scale; empty ones until there is a race. */
export function drawTimeline(race?: Race): HTMLElement[] {
  const scaleMs = race ? Math.max(race.oneThread.totalMs, race.split.totalMs) : 1;

  function lane(name: string, className: string, barClass: string, spans: readonly Span[] | undefined): HTMLElement {
    const bars = (spans ?? []).map(([startMs, endMs]) => {
      const bar = create('span', `bar ${barClass}`);
      bar.style.left = `${(100 * startMs) / scaleMs}%`;
      bar.style.width = `${(100 * (endMs - startMs)) / scaleMs}%`;
      return bar;
    });
    const time = spans ? formatMs(spans.reduce((sum, [startMs, endMs]) => sum + endMs - startMs, 0)) : '–';
    const cells = [create('span', '', name), create('span', 'track', ...bars), create('span', '', time)];
    return create('div', `lane ${className}`, ...cells);
  }

  const workers = ['low', 'high'].map((side, index) => {
    const busy = race?.split.workers[index];
    const spans = busy && [[busy.startMs, busy.startMs + busy.durationMs] as const];
    return lane(`Worker ${index + 1}`, side, '', spans);
  });
  return [
    lane('One thread', 'total', '', race && [[0, race.oneThread.totalMs]]),
    lane(
      race?.split.workers.length === 1 ? 'One worker' : 'Two workers',
      'total',
      'whole',
      race && [[0, race.split.totalMs]],
    ),
    ...workers,
    lane('Hand-off', '', 'hand-off', race && handOffSpans(race)),
  ];
}

/** The time before and after the busiest worker's. */
function handOffSpans({ split }: Race): Span[] {
  const [a, b = a] = split.workers;
  const { startMs } = a.durationMs > b.durationMs ? a : b;
  return [
    [0, startMs],
    [split.totalMs - (handOffMs(split) - startMs), split.totalMs],
  ];
}
