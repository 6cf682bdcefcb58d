// Which results each chart shows, and under what name. Results of one name share a row.
import { ALGORITHM_NAMES } from '../shared/algorithms.js';
import { mainCurves } from '../shared/curves.js';
import { OURS, type Report, type Result, WINDOW } from './report.js';

export interface Row {
  name: string;
  /** Another library's figure, shown for scale. */
  isReference: boolean;
  /** For each report, if it has this row. */
  nanoseconds: (number | undefined)[];
}

/** One report's bars. */
export interface Series {
  name: string;
  /** Into a row's `nanoseconds`. */
  index: number;
}

type Namer = (result: Result, curve: string) => string | undefined;

const MAX_ROWS = 60;
const MAX_NAME_LENGTH = 28;
const ONE_THREAD = 'One thread';
const REFERENCE_CURVES = ['P-256', 'X25519', 'GLS254'];

function isPlainEcdh({ operation, variant, threads }: Result): boolean {
  return operation === 'ecdh' && variant === 'default' && threads === 1;
}

export const CHARTS = {
  curves: (result) => (isPlainEcdh(result) && mainCurves.includes(result.curve) ? result.curve : undefined),

  algorithms: ({ curve, operation, variant, threads }, chosen) => {
    if (curve !== chosen || operation !== 'multiply' || threads !== 1) return undefined;
    return Object.entries(ALGORITHM_NAMES).find(([id]) => variant === id || variant === `${id}, w = ${WINDOW}`)?.[1];
  },

  workers: (result, chosen) => {
    const { curve, operation, variant, threads } = result;
    if (curve !== chosen || operation !== 'ecdh') return undefined;
    if (isPlainEcdh(result)) return ONE_THREAD;
    // The pool splits a call only where that pays, so these names do not say that it did.
    if (variant === 'split') return `Awaited call on ${threads}`;
    if (variant === 'sync' && threads === 2) return 'Sync call on 2';
    return variant === 'batch' ? `Batch on ${threads}` : undefined;
  },
} satisfies Record<string, Namer>;

export type ChartName = keyof typeof CHARTS;

/** No rows at all if this library has none, since references alone compare nothing. */
export function rowsOf(chart: ChartName, curve: string, reports: readonly (Report | undefined)[]): Row[] {
  const rows = new Map<string, Row>();
  for (const [index, report] of reports.entries()) {
    for (const result of report?.results ?? []) {
      const isReference = result.library !== OURS;
      const name = isReference ? referenceName(result, chart) : CHARTS[chart](result, curve);
      if (name === undefined || (rows.size >= MAX_ROWS && !rows.has(name))) continue;
      const row = rows.get(name) ?? { name, isReference, nanoseconds: reports.map(() => undefined) };
      row.nanoseconds[index] = Math.min(row.nanoseconds[index] ?? Number.POSITIVE_INFINITY, result.nanoseconds);
      rows.set(name, row);
    }
  }
  const ours = [...rows.values()].filter(({ isReference }) => !isReference);
  const references = [...rows.values()].filter(({ isReference }) => isReference);
  if (chart === 'workers') ours.sort((a, b) => workerRank(a) - workerRank(b));
  return ours.length > 0 ? [...ours, ...references] : [];
}

/** The curves on which a report has more than the one figure of the first chart. */
export function detailedCurves(report: Report | undefined): string[] {
  const rowsOn = (curve: string) => [...rowsOf('algorithms', curve, [report]), ...rowsOf('workers', curve, [report])];
  return mainCurves.filter((curve) =>
    rowsOn(curve).some(({ name, isReference }) => !isReference && name !== ONE_THREAD),
  );
}

/** A file's own words, cut to fit a legend or a column. */
export function shortened(name: string): string {
  return name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH - 1)}…` : name;
}

function workerRank({ name }: Row): number {
  return ['One', 'Awaited', 'Sync', 'Batch'].findIndex((word) => name.startsWith(word));
}

/** WebCrypto stands on every chart; a loaded file's other libraries on that of the curves. */
function referenceName(result: Result, chart: ChartName): string | undefined {
  const isWanted = REFERENCE_CURVES.includes(result.curve) && (chart === 'curves' || result.library === 'WebCrypto');
  return isWanted && isPlainEcdh(result) ? `${shortened(result.library)} ${result.curve}` : undefined;
}
