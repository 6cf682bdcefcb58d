// Times two builds of the package in one process, in short alternating rounds, with another key on each call.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { check } from './measure.js';

/**
 * @import { Curve, KeyPair } from 'binary-curves'
 * @typedef {(index: number) => Uint8Array | boolean} Run
 * @typedef {{ before: number, after: number, gain: number }} Comparison times in microseconds, and their median ratio
 */

export const OPERATIONS = ['ecdh', 'keygen', 'sign', 'verify', 'verify-64k', 'ecdh-prepared', 'verify-prepared'];

const KEYS = 16;
const ROUND_MS = 2;
/** Enough for every table to be built, and for the engine to optimise. */
const WARM_UP_MS = 100;
const WARM_UP_CALLS = 40;

/** @param {number[]} values */
export const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * @param {Curve} curve or a DSTU 4145 scheme, which has what signatures need of one
 * @param {string} operation
 * @param {KeyPair[]} pairs
 * @param {boolean} prepares
 * @returns {Run}
 */
function runOf(curve, operation, pairs, prepares) {
  const [name, variant] = operation.split('-');
  const message = new Uint8Array(createHash('shake256', { outputLength: variant === '64k' ? 1 << 16 : 32 }).digest());
  const isPrepared = prepares && variant === 'prepared';
  const peers = pairs.map(({ publicKey }) => (isPrepared ? curve.preparePublicKey(publicKey) : publicKey));
  const signatures = pairs.map(({ secretKey }) => curve.sign(message, secretKey));
  /** @type {Record<string, Run>} */
  const runs = {
    ecdh: (index) => curve.computeSecret(pairs[(index + 1) % KEYS].secretKey, peers[index % KEYS]),
    keygen: (index) => curve.getPublicKey(pairs[index % KEYS].secretKey),
    sign: (index) => curve.sign(message, pairs[index % KEYS].secretKey),
    verify: (index) => curve.verify(signatures[index % KEYS], message, peers[index % KEYS]),
  };
  return runs[name];
}

/**
 * @param {Run[]} runs
 * @param {number} seconds
 * @returns {Comparison}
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

/** @param {{ folder: string, rows: [curve: string, operation: string][], seconds: number }} plan */
export async function compareAll({ folder, rows, seconds }) {
  /** @param {string} file */
  const theirs = (file) => import(pathToFileURL(join(folder, 'dist/esm', file)).href);
  const sides = [
    [await theirs('index.js'), await theirs('entries/dstu4145.js')],
    [await import('binary-curves'), await import('binary-curves/dstu4145')],
  ];
  return rows.map(([name, operation]) => {
    const curves = sides.map(([main, dstu4145]) => dstu4145[name] ?? main.getCurve(name));
    const pairs = Array.from({ length: KEYS }, () => curves[1].keygen());
    const runs = curves.map((curve, side) => runOf(curve, operation, pairs, side === 1));
    const comparison = compare(runs, seconds);
    check(`${operation} on ${name}`, runs[1](0), operation.startsWith('verify') || runs[0](0));
    return comparison;
  });
}
