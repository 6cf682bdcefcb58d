// `npm run bench:against`: this checkout's gain over another build of the package, such as the last release.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { fail } from '../../bindings/build/index.js';
import { median, OPERATIONS } from './alternate.js';

const USAGE = `Usage: npm run bench:against -- FOLDER [--curve LIST] [--operation LIST] [--targets] [--seconds N] [--processes N]

FOLDER is another checkout, already built. The operations are ${OPERATIONS.join(', ')}.
--targets takes the rows that have a goal against release 0.1.0. Only this checkout's keys are prepared.
A gain is the median, over processes, of the median ratio of short alternating rounds. Their range follows it.`;

/** @type {[curve: string, operation: string, goal?: number][]} */
const TARGETS = [
  ['sect233r1', 'verify', 1.25],
  ['sect409r1', 'verify', 1.25],
  ['sect283r1', 'verify', 1.22],
  ['dstu257', 'verify', 1.5],
  ['dstu257', 'verify-64k', 6],
  ['c2tnb239v1', 'ecdh', 1.2],
  ['sect283k1', 'sign', 1.04],
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    curve: { type: 'string', default: 'sect163r2,sect233k1,sect233r1,sect283k1,sect283r1,sect571k1' },
    operation: { type: 'string', default: OPERATIONS.filter((name) => name !== 'verify-64k').join() },
    targets: { type: 'boolean' },
    seconds: { type: 'string', default: '0.3' },
    processes: { type: 'string', default: '5' },
    help: { type: 'boolean' },
  },
});
const operations = values.operation.split(',');
const areKnown = operations.every((name) => OPERATIONS.includes(name));
if (values.help || positionals.length !== 1 || !areKnown || !(Number(values.processes) >= 1)) fail(USAGE);

/** @type {typeof TARGETS} */
const rows = values.targets
  ? TARGETS
  : values.curve
      .split(',')
      .flatMap((curve) => operations.map((name) => /** @type {[string, string]} */ ([curve, name])));
const plan = { folder: resolve(process.env.INIT_CWD ?? '.', positionals[0]), rows, seconds: Number(values.seconds) };

// The same code can differ by 8% between two places in one process's memory.
const script = `import { compareAll } from ${JSON.stringify(new URL('alternate.js', import.meta.url))};
  console.log(JSON.stringify(await compareAll(${JSON.stringify(plan)})));`;
/** @type {import('./alternate.js').Comparison[][]} */
const runs = Array.from({ length: Number(values.processes) }, () =>
  JSON.parse(execFileSync(process.execPath, ['--input-type=module'], { input: script, encoding: 'utf8' })),
);

for (const [index, [curve, operation, goal]] of rows.entries()) {
  /** @param {'before' | 'after' | 'gain'} key */
  const all = (key) => runs.map((run) => run[index][key]);
  const times = [all('before'), all('after')].map((side) => median(side).toFixed(1).padStart(8)).join(' →');
  const [gain, least, most] = [median(all('gain')), Math.min(...all('gain')), Math.max(...all('gain'))];
  const verdict = goal ? `  goal ${goal}: ${gain >= goal ? 'met' : 'missed'}` : '';
  const gains = `${gain.toFixed(2)}× (${least.toFixed(2)} to ${most.toFixed(2)})`;
  console.log(`${curve.padEnd(24)}${operation.padEnd(16)}${times} µs  ${gains}${verdict}`);
}
