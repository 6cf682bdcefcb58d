// `npm run bench:against`: this checkout's gain over another build of the package, such as the last release.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import * as ours from 'binary-curves';
import { fail } from '../../bindings/build/index.js';
import { check } from './measure.js';

const OPERATIONS = ['ecdh', 'keygen', 'sign', 'verify', 'ecdh-prepared', 'verify-prepared'];
const USAGE = `Usage: npm run bench:against -- FOLDER [--curve LIST] [--operation LIST] [--seconds N]

FOLDER is another checkout, already built. The operations are ${OPERATIONS.join(', ')}.
A gain is the median ratio of short alternating rounds. Only this checkout's keys are prepared.`;

const KEYS = 16;
const ROUND_MS = 2;
/** Enough for every table to be built, and for the engine to optimise. */
const WARM_UP_MS = 100;
const WARM_UP_CALLS = 40;

/**
 * @typedef {(index: number) => Uint8Array | boolean} Run
 * @param {ours.Curve} curve
 * @param {string} operation
 * @param {ours.KeyPair[]} pairs
 * @param {boolean} prepares
 * @returns {Run}
 */
function runOf(curve, operation, pairs, prepares) {
  const message = new Uint8Array(64);
  const isPrepared = prepares && operation.endsWith('-prepared');
  const peers = pairs.map(({ publicKey }) => (isPrepared ? curve.preparePublicKey(publicKey) : publicKey));
  const signatures = pairs.map(({ secretKey }) => curve.sign(message, secretKey));
  /** @type {Record<string, Run>} */
  const runs = {
    ecdh: (index) => curve.computeSecret(pairs[(index + 1) % KEYS].secretKey, peers[index % KEYS]),
    keygen: (index) => curve.getPublicKey(pairs[index % KEYS].secretKey),
    sign: (index) => curve.sign(message, pairs[index % KEYS].secretKey),
    verify: (index) => curve.verify(signatures[index % KEYS], message, peers[index % KEYS]),
  };
  return runs[operation.replace('-prepared', '')];
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * The median times of two runs in microseconds, and the median of their ratios.
 * @param {Run[]} runs
 * @param {number} seconds
 */
function compare(runs, seconds) {
  let index = 0;
  /** @type {(run: Run, leastMs: number, leastCalls?: number) => number} */
  const time = (run, leastMs, leastCalls = 1) => {
    const [start, first] = [performance.now(), index];
    while (performance.now() - start < leastMs || index - first < leastCalls) run(index++);
    return (1000 * (performance.now() - start)) / (index - first);
  };
  for (const run of runs) time(run, WARM_UP_MS, WARM_UP_CALLS);
  /** @type {number[][]} */
  const rounds = [];
  const deadline = performance.now() + 1000 * seconds;
  do rounds.push(runs.map((run) => time(run, ROUND_MS)));
  while (performance.now() < deadline);
  const [before, after] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  return { before, after, gain: median(rounds.map(([theirs, mine]) => theirs / mine)) };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    curve: { type: 'string', default: 'sect163r2,sect233k1,sect233r1,sect283k1,sect283r1,sect571k1' },
    operation: { type: 'string', default: OPERATIONS.join() },
    seconds: { type: 'string', default: '0.5' },
  },
});
const operations = values.operation.split(',');
if (positionals.length !== 1 || !operations.every((name) => OPERATIONS.includes(name))) fail(USAGE);
const entry = resolve(process.env.INIT_CWD ?? '.', positionals[0], 'dist/esm/index.js');
/** @type {typeof ours} */
const theirs = await import(pathToFileURL(entry).href);

for (const name of values.curve.split(',')) {
  const pairs = Array.from({ length: KEYS }, () => ours.getCurve(name).keygen());
  for (const operation of operations) {
    const runs = [theirs, ours].map((side) => runOf(side.getCurve(name), operation, pairs, side === ours));
    const { before, after, gain } = compare(runs, Number(values.seconds));
    check(`${operation} on ${name}`, runs[1](0), runs[0](0));
    const times = [before, after].map((time) => time.toFixed(1).padStart(8)).join(' →');
    console.log(`${name.padEnd(24)}${operation.padEnd(16)}${times} µs  ${gain.toFixed(2)}×`);
  }
}
