import { expect, test } from 'vitest';
import { judge } from '../../web-demo/src/split/verdict.ts';

/** One thread takes 8 ms in every round, and the hand-off 1 ms. */
function verdictOn(medianHalvesMs, fastestHalvesMs) {
  const halves = medianHalvesMs.map((durationMs) => ({ startMs: 0, durationMs }));
  const race = {
    oneThread: { totalMs: 8 },
    split: { totalMs: Math.max(...medianHalvesMs) + 1, calls: 12, takenBack: 0, halves },
    fastest: { oneThreadMs: 8, splitMs: Math.max(...fastestHalvesMs) + 1, halvesMs: fastestHalvesMs },
    roundsWon: 13,
    sharesMemory: true,
  };
  return judge(race, [[1], [1]]);
}

test('a slow core is named as the cause, and the headline stays with the median', () => {
  const { headline, reason } = verdictOn([4, 7], [4, 4]);
  expect(headline).toBe('About even');
  expect(reason).toMatch(/slowed a core.*1\.60×/);
  expect(reason).not.toContain('uneven');
});

test('halves that are uneven in every round point to the split point', () => {
  expect(verdictOn([2, 7], [2, 7]).reason).toMatch(/rounds\. The halves are uneven/);
});

test('a quiet race needs no advice', () => {
  const { headline, reason } = verdictOn([4, 4], [4, 4]);
  expect(headline).toBe('1.60× faster');
  expect(reason).toMatch(/of 25 rounds\. $/);
});
