// Times one multiplication on two workers against one thread. It runs in a worker, so the page stays responsive.
import type { Curve } from 'binary-curves';
import {
  type Choice,
  multiplySplitSyncVartime,
  multiplySplitVartime,
  multiplyVartime,
  optionsFor,
  type SplitResult,
} from 'binary-curves/lab';
import type { Pool } from 'binary-curves/workers';
import { sameBytes } from '../shared/hex.js';
import { breathe, clockTickMs, sample } from '../shared/timing.js';
import { FINE_TICK_MS, type Race, ROUNDS, type SplitTiming } from './protocol.js';
import type { Scene } from './scene.js';

/** Not counted: engines compile hot code again, better, while it runs. */
const WARM_UP_ROUNDS = 8;
const SAMPLE_MS = 10;
/** A half is read off the clock once a call, so its mean needs many calls however long they take. */
const FEWEST_CALLS = 12;

/**
 * While other programs run, the system may wake the second worker on the first one's core. It parts them only when both
 * have had work for a while, which a split by a slow multiplier gives them.
 */
const SETTLE_MS = 20;

const TRIAL_ROUNDS = 4;
const TRIAL_MS = 2;
/** So many of the trials' fastest run in every round, since short trials may rank close rivals wrongly. */
const FINALISTS = 2;

/** With shared memory this worker runs one half and the pool's the other. Without, it only hands them out. */
export const POOL_SIZE = crossOriginIsolated ? 1 : 2;

export async function race(pool: Pool, curve: Curve, scene: Scene): Promise<Race> {
  const choice = { algorithm: scene.algorithm, window: scene.window, splitAt: scene.splitAt };
  const scalar = curve.scalar.reduce(Uint8Array.from(scene.scalar));
  const point = curve.keygen().publicKey;
  const alone = (rival: Choice) => multiplyVartime(curve, scalar, point, rival);
  const split = () =>
    (crossOriginIsolated ? multiplySplitSyncVartime : multiplySplitVartime)(pool, curve, scalar, point, choice);

  const slowSplit = () => multiplySplitSyncVartime(pool, curve, scalar, point, { ...choice, multiplier: 'mulgfs' });

  const candidates = scene.rivals.flatMap((algorithm): Choice[] => {
    const { windows } = optionsFor(curve, algorithm);
    return windows.length > 0 ? windows.map((window) => ({ algorithm, window })) : [{ algorithm }];
  });
  candidates.push(choice);

  const expected = curve.Point.fromBytes(point).multiply(scalar).toBytes();
  let agrees = candidates.every((rival) => sameBytes(alone(rival), expected));
  const check = (product: Uint8Array) => {
    agrees &&= sameBytes(product, expected);
  };

  for (let round = 0; round < WARM_UP_ROUNDS; round++) await timeSplit(split, check);
  const finalists = await fastestOf(candidates, alone);
  const rounds: { aloneMs: number[]; split: SplitTiming }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await breathe();
    const aloneMs = [];
    for (const rival of finalists) aloneMs.push(mean(typical(await timeCalls(() => alone(rival))), ({ ms }) => ms));
    if (crossOriginIsolated && (await tookTurns(split))) await sample(slowSplit, SETTLE_MS);
    rounds.push({ aloneMs, split: await timeSplit(split, check) });
  }

  // The machine's speed drifts, so times are compared within a round. The rival that leaves the least gain is shown.
  const races = finalists.map((rival, index) => {
    const gain = (round: (typeof rounds)[number]) => round.aloneMs[index] / round.split.totalMs;
    const median = sortedBy(rounds, gain)[ROUNDS >> 1];
    const roundsWon = rounds.filter((round) => round.split.workers.length === 2 && gain(round) > 1).length;
    return { oneThread: { choice: rival, totalMs: median.aloneMs[index] }, split: median.split, roundsWon };
  });
  const [closest] = sortedBy(races, ({ oneThread, split }) => oneThread.totalMs / split.totalMs);
  const least = (of: (round: (typeof rounds)[number]) => number) => Math.min(...rounds.map(of));
  const fastest = {
    oneThreadMs: least(({ aloneMs }) => Math.min(...aloneMs)),
    splitMs: least(({ split }) => (split.workers[1] ? split.totalMs : Infinity)),
    halvesMs: [0, 1].map((side) =>
      least(({ split }) => (split.workers[1] ? split.workers[side].durationMs : Infinity)),
    ),
  };
  return { ...closest, fastest, agrees, sharesMemory: crossOriginIsolated, tickMs: clockTickMs() };
}

/** Whether a call takes as long as its two halves, one after the other. */
async function tookTurns(split: () => SplitResult | Promise<SplitResult>): Promise<boolean> {
  const calls = await timeCalls(split);
  const halvesMs = ({ result }: Call<SplitResult>) => 2 * mean(result.halves, ({ startMs, endMs }) => endMs - startMs);
  return calls.filter((call) => call.ms > halvesMs(call)).length > calls.length / 2;
}

async function fastestOf(candidates: Choice[], run: (choice: Choice) => unknown): Promise<Choice[]> {
  const trials = candidates.map((choice) => ({ choice, bestMs: Number.POSITIVE_INFINITY }));
  for (let round = 0; round < TRIAL_ROUNDS; round++) {
    for (const trial of trials) {
      trial.bestMs = Math.min(trial.bestMs, (await sample(() => run(trial.choice), TRIAL_MS)).meanMs);
    }
  }
  return sortedBy(trials, ({ bestMs }) => bestMs)
    .slice(0, FINALISTS)
    .map(({ choice }) => choice);
}

async function timeSplit(
  split: () => SplitResult | Promise<SplitResult>,
  check: (point: Uint8Array) => void,
): Promise<SplitTiming> {
  const all = await timeCalls(split);
  for (const { result } of all) check(result.point);
  const isShared = ({ result: { halves } }: Call<SplitResult>) => halves[0].worker !== halves[1].worker;
  const calls = typical(all);
  const totalMs = mean(calls, ({ ms }) => ms);
  // The total counts both kinds of call, but a worker's bar comes only from those in which it ran as drawn.
  const unshared = all.filter((call) => !isShared(call)).length;
  const isSplit = unshared < all.length / 2 && calls.some(isShared);
  const drawn = isSplit ? calls.filter(isShared) : all.filter((call) => !isShared(call));
  const workers = (isSplit ? [[0], [1]] : [[0, 1]]).map((sides) => {
    const busyMs = ({ halves }: SplitResult) =>
      sides.reduce((sum, side) => sum + halves[side].endMs - halves[side].startMs, 0);
    const delayMs = mean(drawn, ({ result, startMs }) => result.halves[sides[0]].startMs - startMs);
    // A start compares two threads' clocks, which may disagree; but a half cannot lie outside its call.
    const durationMs = Math.min(
      mean(drawn, ({ result }) => busyMs(result)),
      totalMs,
    );
    return { startMs: Math.max(0, Math.min(delayMs, totalMs - durationMs)), durationMs };
  });
  return { totalMs, calls: all.length, unshared, workers };
}

interface Call<Result> {
  result: Result;
  startMs: number;
  ms: number;
}

async function timeCalls<Result>(run: () => Result | Promise<Result>): Promise<Call<Result>[]> {
  const calls: Call<Result>[] = [];
  async function timeCall(): Promise<void> {
    const start = performance.now();
    const result = await run();
    calls.push({ result, ms: performance.now() - start, startMs: performance.timeOrigin + start });
  }
  await sample(timeCall, SAMPLE_MS, FEWEST_CALLS);
  return calls;
}

/**
 * The middle half by time, which leaves out the calls that the system interrupted. A coarse clock cannot rank calls
 * that finely, so then only those far above the median go: that clock rounds up as often as down, and their mean is
 * finer than a tick.
 */
function typical<Result>(calls: Call<Result>[]): Call<Result>[] {
  const [sorted, quarter] = [sortedBy(calls, ({ ms }) => ms), calls.length >> 2];
  if (clockTickMs() <= FINE_TICK_MS) return sorted.slice(quarter, -quarter);
  return sorted.filter(({ ms }) => ms <= 2 * (sorted[2 * quarter].ms + clockTickMs()));
}

function mean<Item>(items: readonly Item[], of: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + of(item), 0) / items.length;
}

function sortedBy<Item>(items: readonly Item[], key: (item: Item) => number): Item[] {
  return [...items].sort((a, b) => key(a) - key(b));
}
