// `npm run bench:timing`: looks for what a JIT compiler may add to constant-time code, by the test of Reparaz,
// Balasch and Verbauwhede, "Dude, is my code constant time?". One fixed key is timed against random ones.
import { randomBytes } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { getCurve } from 'binary-curves';
import { multiplyVartime } from 'binary-curves/lab';
import { fail, findNode26, run } from '../../bindings/build/index.js';

/** @typedef {import('binary-curves').Curve} Curve */

/** The paper's levels: below the first there is no evidence, and above the second there is little doubt. */
const [SUSPECT, LEAK] = [4.5, 10];
/** Interruptions only ever add time, so the test is repeated on the fastest shares of the samples. */
const SHARES = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99];
const BATCH = 1000;
const CONTROL = 'lab';

/** @type {Record<string, (curve: Curve, peer: Uint8Array) => (key: Uint8Array) => unknown>} */
const OPERATIONS = {
  ecdh: (curve, peer) => (key) => curve.computeSecret(key, peer),
  keygen: (curve) => (key) => curve.getPublicKey(key),
  // Fresh entropy gives both kinds of key the same chance of a rejected nonce.
  sign: (curve, peer) => (key) => curve.sign(peer, key, { extraEntropy: true }),
  multiply(curve, peer) {
    const point = curve.Point.fromBytes(peer);
    return (key) => point.multiply(key);
  },
  [CONTROL]: (curve, peer) => (key) => multiplyVartime(curve, key, peer, { algorithm: 'double-and-add' }),
};

const USAGE = `Usage: npm run bench:timing -- [options]

Welch's t between the times for the key 1 and for random keys. Above ${SUSPECT}, run it for longer. Above ${LEAK} it
is a leak, which '${CONTROL}', a variable-time algorithm, must show. Lists are separated by commas.

  --curve LIST      by default sect163r2,sect283k1
  --operation LIST  ${Object.keys(OPERATIONS).join(', ')}
  --runtime NAME    node or node26
  --seconds N       for each row; by default 5`;

/**
 * Times in nanoseconds, for the fixed key and for the random ones. The two kinds come in random order.
 * @param {Curve} curve
 * @param {(key: Uint8Array) => unknown} operation
 * @param {number} seconds
 */
function measure(curve, operation, seconds) {
  const width = curve.lengths.secretKey;
  const one = curve.scalar.reduce(Uint8Array.of(1));
  const [keys, key, times] = [new Uint8Array(BATCH * width), new Uint8Array(width), new Float64Array(BATCH)];
  /** @type {number[][]} */
  const samples = [[], []];
  // The first batch only lets the compiler settle.
  for (let batch = 0, end = Infinity; batch < 2 || performance.now() < end; batch++) {
    const kinds = randomBytes(BATCH).map((byte) => byte & 1);
    for (let i = 0; i < BATCH; i++) keys.set(kinds[i] ? curve.scalar.reduce(randomBytes(width + 8)) : one, i * width);
    for (let i = 0; i < BATCH; i++) {
      key.set(keys.subarray(i * width, (i + 1) * width));
      const start = process.hrtime.bigint();
      operation(key);
      times[i] = Number(process.hrtime.bigint() - start);
    }
    if (batch === 0) end = performance.now() + 1000 * seconds;
    else for (let i = 0; i < BATCH; i++) samples[kinds[i]].push(times[i]);
  }
  return samples;
}

/** @param {number[]} values */
function meanAndError(values) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
  return { mean, squaredError: variance / values.length };
}

/**
 * The largest |t| over the shares.
 * @param {number[][]} samples
 */
function largestT(samples) {
  const sorted = Float64Array.from(samples.flat()).sort();
  const values = SHARES.map((share) => {
    const limit = sorted[Math.floor(share * sorted.length)];
    const [a, b] = samples.map((times) => meanAndError(times.filter((time) => time <= limit)));
    return Math.abs(a.mean - b.mean) / Math.sqrt(a.squaredError + b.squaredError);
  });
  // A share that holds one kind of key alone has no t.
  return Math.max(...values.filter(Number.isFinite));
}

function main() {
  const { values } = parseArgs({
    options: {
      curve: { type: 'string', default: 'sect163r2,sect283k1' },
      operation: { type: 'string', default: Object.keys(OPERATIONS).join() },
      runtime: { type: 'string', default: 'node' },
      seconds: { type: 'string', default: '5' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  const [curves, operations] = [values.curve.split(',').map(getCurve), values.operation.split(',')];
  const unknown = operations.find((name) => !Object.hasOwn(OPERATIONS, name));
  if (unknown !== undefined) fail(`--operation takes ${Object.keys(OPERATIONS).join(', ')}; got '${unknown}'`);
  const seconds = Number(values.seconds);
  if (!(seconds >= 0)) fail(`--seconds takes a number, got '${values.seconds}'`);
  if (values.runtime === 'node26') {
    const args = [fileURLToPath(import.meta.url), ...process.argv.slice(2), '--runtime', 'node'];
    return run(findNode26() ?? fail('node26 is not installed'), args, { stdio: 'inherit' });
  }
  if (values.runtime !== 'node') fail(`--runtime takes node or node26; got '${values.runtime}'`);

  /** @param {(string | number)[]} cells */
  const print = (...[curve, operation, count, t, verdict]) =>
    console.log(`${curve}`.padEnd(12), `${operation}`.padEnd(10), `${count}`.padStart(8), `${t}`.padStart(8), verdict);
  console.log(`Node ${process.versions.node}`);
  print('curve', 'operation', 'samples', '|t|', '');
  for (const curve of curves) {
    for (const name of operations) {
      const samples = measure(curve, OPERATIONS[name](curve, curve.keygen().publicKey), seconds);
      const t = largestT(samples);
      const verdict = t > LEAK ? 'leak' : t > SUSPECT ? 'suspect' : 'no leak seen';
      print(curve.name, name, samples.flat().length, t.toFixed(1), name === CONTROL ? `${verdict} (control)` : verdict);
      if (t > LEAK !== (name === CONTROL)) process.exitCode = 1;
    }
  }
}

try {
  main();
} catch (error) {
  fail(error instanceof Error ? error.message : String(error));
}
