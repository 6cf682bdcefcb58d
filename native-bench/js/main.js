// `npm run bench`: this package beside node:crypto, libsodium and noble, in each runtime.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { getCurve } from 'binary-curves';
import { fail, write } from '../../bindings/build/index.js';
import { dstuScheme } from './libraries.js';
import { benchmark, RUNTIMES } from './runtimes.js';
import { ASYNC_CALLS, ONE_THREAD, SYNC_SPLIT, TWO_THREADS } from './suite.js';
import { printReport } from './table.js';

const CHOICES = {
  operation: [...ONE_THREAD, ...TWO_THREADS, ...ASYNC_CALLS, ...SYNC_SPLIT, 'first-call'],
  runtime: Object.keys(RUNTIMES),
  library: ['binary-curves', 'node:crypto', 'libsodium', 'noble'],
};

const USAGE = `Usage: npm run bench -- [options]

Times are minima over interleaved rounds, and medians from in-flight to sync-busy. Lists are separated by commas.

  --curve LIST      by default, ECDH on every curve and the rest on the main sect curves and dstu257
  --operation LIST  ${CHOICES.operation.join(', ')}
  --runtime LIST    ${CHOICES.runtime.join(', ')}
  --library LIST    ${CHOICES.library.join(', ')}
  --seconds N       how long to repeat each group of cases
  --json FILE       also write the results as JSON; with several runtimes, a file for each, named after it`;

function readArguments() {
  const list = /** @type {const} */ ({ type: 'string', multiple: true });
  const { values } = parseArgs({
    options: {
      curve: list,
      operation: list,
      runtime: list,
      library: list,
      seconds: { type: 'string' },
      json: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  /** @param {keyof typeof CHOICES} name */
  const chosen = (name) => {
    const items = values[name]?.flatMap((value) => value.split(','));
    const unknown = items?.find((item) => !CHOICES[name].includes(item));
    if (unknown !== undefined) throw new Error(`--${name} takes ${CHOICES[name].join(', ')}; got '${unknown}'`);
    return items;
  };
  const seconds = values.seconds === undefined ? undefined : Number(values.seconds);
  if (seconds !== undefined && !(seconds >= 0)) throw new Error(`--seconds takes a number, got '${values.seconds}'`);

  const curves = values.curve
    ?.flatMap((value) => value.split(','))
    .map((name) => (dstuScheme(name) ?? getCurve(name)).name);
  const plan = { curves, operations: chosen('operation') ?? CHOICES.operation, libraries: chosen('library'), seconds };
  return { plan, runtimes: chosen('runtime'), json: values.json, help: values.help };
}

/**
 * @param {import('./runtimes.js').Report} report
 * @param {string} file relative to where npm was run
 */
function save(report, file) {
  write(resolve(process.env.INIT_CWD ?? '.', file), `${JSON.stringify(report, undefined, 1)}\n`);
  console.error(`Wrote ${file}`);
}

/** @param {ReturnType<typeof readArguments>} options */
async function main({ plan, runtimes, json, help }) {
  if (help) return console.log(USAGE);
  const done = new Set();
  for (const name of runtimes ?? CHOICES.runtime) {
    const runtime = await RUNTIMES[name]();
    if (!runtime) {
      if (runtimes) throw new Error(`${name} is not installed`);
      console.error(`Skipping ${name}, which is not installed.`);
    } else if (!done.has(runtime.name)) {
      done.add(runtime.name);
      console.error(`Measuring in ${runtime.name}…`);
      const report = await benchmark(runtime, plan).finally(runtime.close);
      printReport(report);
      if (json) save(report, runtimes?.length === 1 ? json : json.replace(/(\.json)?$/, `.${name}.json`));
    }
  }
}

try {
  await main(readArguments());
} catch (error) {
  fail(error instanceof Error ? error.message : String(error));
}
