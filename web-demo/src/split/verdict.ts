import type { Tone } from '../shared/dom.js';
import { formatMs } from '../shared/timing.js';
import { handOffMs, type Race, ROUNDS } from './protocol.js';

/** A smaller difference is within the noise of a page's measurements. */
const MARGIN = 1.05;
const LOPSIDED = 1.5;
/** Fastest rounds that gain this much more than the median one show a core that was slow for much of the race. */
const DISTURBED = 1.15;

const NOT_ISOLATED =
  'This page could not be cross-origin isolated, which takes HTTPS and a service worker. So its workers share no ' +
  'memory, and gain less: each half travels as a message, to a worker that must first wake.';

interface Verdict {
  headline: string;
  reason: string;
  tone?: Tone;
}

/** `digits` are those of each worker. */
export function judge(race: Race, digits: readonly number[][]): Verdict {
  const { oneThread, split, roundsWon, sharesMemory } = race;
  const idle = digits.findIndex((half) => !half.some(Boolean));
  if (idle >= 0) {
    const reason =
      `Worker ${idle + 1} has no ${digits[idle].length > 0 ? 'non-zero ' : ''}digits, so the other does all the work, ` +
      `and the hand-off adds ${formatMs(handOffMs(split))}. Move the split point towards the middle.`;
    return { headline: 'Nothing is split', reason, tone: 'warning' };
  }

  const gain = oneThread.totalMs / split.totalMs;
  const savedMs = oneThread.totalMs - (split.totalMs - handOffMs(split));
  const saving = savedMs > 0 ? `Splitting saves ${formatMs(savedMs)}` : 'One half alone outlasts one thread';
  const reason =
    `${saving}, and the hand-off costs ${formatMs(handOffMs(split))}. ` +
    `Two workers won ${roundsWon} of ${ROUNDS} rounds. ${sharesMemory ? adviceOn(race, gain) : NOT_ISOLATED}`;

  if (gain > MARGIN) return { headline: `${gain.toFixed(2)}× faster`, reason, tone: 'good' };
  if (gain > 1 / MARGIN) return { headline: 'About even', reason };
  return {
    headline: 'The split loses',
    reason: `It takes ${(1 / gain).toFixed(2)}× as long. ${reason}`,
    tone: 'warning',
  };
}

function adviceOn({ split, fastest }: Race, gain: number): string {
  const { halves, totalMs, calls, takenBack } = split;
  if (takenBack > calls / 2)
    return 'The second worker mostly came too late, so the first ran both halves: the cores are busy.';
  if (halves[0].durationMs + halves[1].durationMs < totalMs / 2)
    return 'Most of the time is spent waiting: the halves are too short, or the cores are busy.';
  // In any one round, a half may be long only because its core was slow.
  if (Math.max(...fastest.halvesMs) > LOPSIDED * Math.min(...fastest.halvesMs))
    return 'The halves are uneven: move the split point.';
  const bestGain = fastest.oneThreadMs / fastest.splitMs;
  return bestGain > DISTURBED * gain
    ? `Other work slowed a core in many rounds. Between the fastest rounds of each side, the gain is ${bestGain.toFixed(2)}×.`
    : '';
}
