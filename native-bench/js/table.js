// Prints a report as tables. A ratio above 1 means that this package is the faster.

import { MANY_CALLS } from './async-calls.js';
import { LIBSODIUM, OPENSSL, OURS } from './libraries.js';
import { ONE_THREAD, SYNC_SPLIT } from './suite.js';

/** @import { Label, Result } from './measure.js' */

/** @param {Result | undefined} result */
const microseconds = (result) => (result ? (result.nanoseconds / 1000).toFixed(1) : '');

/**
 * @param {Result | undefined} rival
 * @param {Result | undefined} ours
 */
const ratio = (rival, ours) => (rival && ours ? `${(rival.nanoseconds / ours.nanoseconds).toFixed(2)}×` : '');

/**
 * Leaves out the columns that are empty.
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function printTable(headings, rows) {
  if (rows.length === 0) return;
  const columns = [...headings.keys()].filter((column) => rows.some((row) => row[column]));
  const widths = headings.map((heading, column) => Math.max(heading.length, ...rows.map((row) => row[column].length)));
  console.log();
  for (const row of [headings, ...rows]) {
    const cells = columns.map((column) => row[column][column === 0 ? 'padEnd' : 'padStart'](widths[column]));
    console.log(cells.join('  ').trimEnd());
  }
}

/** @param {import('./runtimes.js').Report} report */
export function printReport({ environment, results }) {
  /** @param {Partial<Label>} wanted */
  const all = (wanted) =>
    results.filter((result) => Object.entries(wanted).every(([key, value]) => Reflect.get(result, key) === value));
  console.log(`\n== ${environment.runtime}, ${environment.backend}, ${environment.cpu}`);

  for (const operation of [...ONE_THREAD, 'first-call']) {
    const [libsodium] = all({ operation, library: LIBSODIUM });
    const rows = all({ operation, variant: 'default' }).flatMap((result) => {
      const { library, curve } = result;
      if (library === OPENSSL && all({ operation, curve, library: OURS }).length > 0) return [];
      if (library !== OURS) return [[`${curve} (${library})`, microseconds(result), '', '', '']];
      const [openssl] = all({ operation, curve, library: OPENSSL });
      return [[curve, microseconds(result), microseconds(openssl), ratio(openssl, result), ratio(libsodium, result)]];
    });
    printTable([operation, 'µs', 'node:crypto µs', 'vs node:crypto', 'vs libsodium'], rows);
  }

  const variants = [...new Set(all({ library: OURS, threads: 2 }).map(({ variant }) => variant))].filter((variant) =>
    /^(split|batch)/.test(variant),
  );
  const rows = all({ variant: 'one-thread' }).map((alone) => [
    alone.curve,
    microseconds(alone),
    ...variants.map((variant) => ratio(alone, all({ curve: alone.curve, variant })[0])),
  ]);
  printTable(['ecdh on two workers', 'one thread µs', ...variants], rows);
  const [one, two] = all({ library: 'control', variant: 'default' });
  if (one) console.log(`control: a plain loop on two threads gains ${ratio(one, two)}`);

  /** @param {Result} result on one thread */
  const gainOver = (result) =>
    ratio(result, all({ curve: result.curve, operation: result.operation, variant: result.variant, threads: 2 })[0]);
  for (const variant of MANY_CALLS) {
    const rows = all({ variant, threads: 1 }).map((loop) => {
      const { curve, operation } = loop;
      const [caller] = all({ curve, operation, variant: `${variant}-caller` });
      return [
        curve ? `${curve} ${operation}` : 'control',
        curve && microseconds(loop),
        gainOver(loop),
        ratio(caller, loop),
      ];
    });
    printTable([`256 calls ${variant}`, 'one thread µs', 'on two workers', 'caller busy'], rows);
  }
  printTable(
    ['a lone computeSecret', 'one worker µs', 'on two workers'],
    all({ variant: 'lone', threads: 1 }).map((one) => [
      one.curve || 'control',
      one.curve && microseconds(one),
      gainOver(one),
    ]),
  );

  /** @param {string} curve */
  const syncRow = (curve) => [
    curve || 'control',
    microseconds(curve ? all({ curve, variant: 'sync', threads: 1 })[0] : undefined),
    ...SYNC_SPLIT.map((variant) =>
      ratio(all({ curve, variant, threads: 1 })[0], all({ curve, variant, threads: 2 })[0]),
    ),
  ];
  const syncCurves = new Set(SYNC_SPLIT.flatMap((variant) => all({ variant })).map(({ curve }) => curve));
  printTable(
    ['computeSecretSync', 'one thread µs', 'back to back', 'after 3 ms', 'one free core'],
    [...syncCurves].map(syncRow),
  );
}
