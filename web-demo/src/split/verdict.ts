// Says what a race measured. It names no cause, and derives no saving: a page can see neither.
import type { Tone } from '../shared/dom.js';
import { formatMs } from '../shared/timing.js';
import { handOffMs, type Race, ROUNDS } from './protocol.js';

/** A smaller difference is within the noise of a page's measurements. */
const MARGIN = 1.05;
const UNFAIR = 1.15;
const LOPSIDED = 1.5;
/** Fastest rounds that gain this much more than the median one are worth telling of. */
const DISTURBED = 1.15;

const TRY_AGAIN = 'Try again while the machine is idle.';
const NOT_ISOLATED =
  'This page could not be cross-origin isolated, which takes HTTPS and a service worker. So its workers share no ' +
  'memory, and each half travels as a message.';

interface Verdict {
  headline: string;
  reason: string;
  tone?: Tone;
}

/** `digits` are those of each half. */
export function judge(race: Race, digits: readonly number[][]): Verdict {
  const { oneThread, split, roundsWon, sharesMemory, agrees } = race;
  if (!agrees) return { headline: 'A wrong result', reason: 'Its time means nothing.', tone: 'bad' };
  const idle = digits.findIndex((half) => !half.some(Boolean));
  if (idle >= 0) {
    const reason = `Worker ${idle + 1} has no ${digits[idle].length > 0 ? 'non-zero ' : ''}digits. Move the split point towards the middle.`;
    return { headline: 'Nothing is split', reason, tone: 'warning' };
  }

  const unshared = `One worker ran both halves in ${split.unshared} of that round's ${split.calls} runs.`;
  const sentences = (...all: (string | false)[]) => [...all, !sharesMemory && NOT_ISOLATED].filter(Boolean).join(' ');
  if (split.workers.length === 1) {
    const reason = sentences('The bars are of the median round.', unshared, TRY_AGAIN);
    return { headline: 'It was not split', reason, tone: 'warning' };
  }

  // One thread could have done the very same work in turn, so a time far above that is not the algorithm's.
  const workMs = split.totalMs + Math.min(...split.workers.map(({ durationMs }) => durationMs));
  if (oneThread.totalMs > UNFAIR * workMs) {
    const reason = sentences('One thread took longer than all the work of the split.', TRY_AGAIN);
    return { headline: 'No fair result', reason, tone: 'warning' };
  }

  const gain = oneThread.totalMs / split.totalMs;
  const reason = sentences(
    `Two workers won ${roundsWon} of ${ROUNDS} rounds. In the median one, the hand-off took ${formatMs(handOffMs(split))}.`,
    split.unshared > 0 && unshared,
    sharesMemory && remarkOn(race, gain),
  );
  if (gain > MARGIN) return { headline: `${gain.toFixed(2)}× faster`, reason, tone: 'good' };
  if (gain > 1 / MARGIN) return { headline: 'About even', reason };
  return {
    headline: 'The split loses',
    reason: `It takes ${(1 / gain).toFixed(2)}× as long. ${reason}`,
    tone: 'warning',
  };
}

function remarkOn({ split, fastest }: Race, gain: number): string | false {
  if (handOffMs(split) > split.totalMs / 2) return 'That is most of the time.';
  // In any one round, a half may be long only because its core was slow.
  if (Math.max(...fastest.halvesMs) > LOPSIDED * Math.min(...fastest.halvesMs))
    return 'The halves are uneven: move the split point.';
  const bestGain = fastest.oneThreadMs / fastest.splitMs;
  return (
    bestGain > DISTURBED * gain &&
    `The rounds varied: between each side's fastest, the gain is ${bestGain.toFixed(2)}×.`
  );
}
