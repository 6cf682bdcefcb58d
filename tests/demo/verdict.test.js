import { expect, test } from 'vitest';
import { judge } from '../../web-demo/src/split/verdict.ts';

/** One thread takes 8 ms in every round, and the hand-off 1 ms. */
function verdictOn(medianBusyMs, fastestHalvesMs, { unshared = 0, ...changes } = {}) {
  const workers = medianBusyMs.map((durationMs) => ({ startMs: 0, durationMs }));
  const race = {
    oneThread: { totalMs: 8 },
    split: { totalMs: Math.max(...medianBusyMs) + 1, calls: 12, unshared, workers },
    fastest: { oneThreadMs: 8, splitMs: Math.max(...fastestHalvesMs) + 1, halvesMs: fastestHalvesMs },
    roundsWon: 13,
    sharesMemory: true,
    agrees: true,
  };
  return judge({ ...race, ...changes }, [[1], [1]]);
}

test('rounds that vary are told of, and the headline stays with the median', () => {
  const { headline, reason } = verdictOn([4, 7], [4, 4]);
  expect(headline).toBe('About even');
  expect(reason).toMatch(/rounds varied.*1\.60×/);
  expect(reason).not.toContain('uneven');
});

test('halves that are uneven in every round point to the split point', () => {
  expect(verdictOn([2, 7], [2, 7]).reason).toContain('The halves are uneven');
});

test('a quiet race gives its figures and no more', () => {
  expect(verdictOn([4, 4], [4, 4])).toEqual({
    headline: '1.60× faster',
    reason: 'Two workers won 13 of 25 rounds. In the median one, the hand-off took 1\u00a0ms.',
    tone: 'good',
  });
});

test('no gain is claimed for a wrong point, beyond the work that was moved, or where one worker ran both halves', () => {
  expect(verdictOn([4, 4], [4, 4], { agrees: false }).headline).toBe('A wrong result');
  expect(verdictOn([1, 1], [1, 1]).headline).toBe('No fair result');
  for (const sharesMemory of [true, false]) {
    const { headline, reason } = verdictOn([2], [4, 4], { unshared: 9, sharesMemory });
    expect(headline).toBe('It was not split');
    expect(reason).toMatch(/both halves in 9 of that round's 12 runs/);
    expect(reason).not.toMatch(/won|×/);
  }
  expect(verdictOn([4, 4], [4, 4], { unshared: 2 }).reason).toContain('both halves in 2 of');
});
