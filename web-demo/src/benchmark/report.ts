// The JSON that this page and the command-line benchmarks write.
import { attempt } from '../shared/errors.js';

export const OURS = 'binary-curves';
/** One window for every algorithm, here and in a loaded file, so that like is charted beside like. */
export const WINDOW = 4;

export interface Label {
  library: string;
  curve: string;
  operation: string;
  variant: string;
  threads: number;
}

export interface Result extends Label {
  nanoseconds: number;
  /** Only on a figure from a run that ended before its last round. */
  cancelled?: true;
}

export interface Report {
  version: 1;
  environment: { cpu: string; runtime: string; backend: string };
  results: Result[];
}

/** A new figure replaces an old one of its case, unless the old one's run finished and its own has not. */
export function merged(old: readonly Result[], fresh: readonly Result[]): Result[] {
  const results = new Map<string, Result>();
  for (const result of [...old, ...fresh]) {
    const key = [result.library, result.curve, result.operation, result.variant, result.threads].join();
    if (!result.cancelled || !results.has(key) || results.get(key)?.cancelled) results.set(key, result);
  }
  return [...results.values()];
}

const MAX_FILE_BYTES = 8 * 2 ** 20;

/** Throws an error that says what is wrong with the file, to follow its name. */
export async function readReport(file: Blob): Promise<Report> {
  if (file.size > MAX_FILE_BYTES) throw new Error('it is over 8 MB, far more than any benchmark writes');
  const text = await file.text();
  // The engine's own message quotes the file, which might be a key.
  const report = attempt(() => JSON.parse(text));
  if (report === undefined) throw new Error('it is not JSON');
  if (report?.version === undefined) throw new Error('it is JSON, but has no "version" as a benchmark has');
  if (report.version !== 1) throw new Error('its "version" is not 1, the only one this page reads');
  checkTexts(report.environment, 'environment', ['cpu', 'runtime', 'backend']);
  demand(Array.isArray(report.results), 'results', 'a list');
  for (const [index, result] of report.results.entries()) {
    const path = `results[${index}]`;
    checkTexts(result, path, ['library', 'curve', 'operation', 'variant']);
    demand(Number.isInteger(result.threads) && result.threads > 0, `${path}.threads`, 'a positive integer');
    demand(Number.isFinite(result.nanoseconds) && result.nanoseconds > 0, `${path}.nanoseconds`, 'a positive number');
  }
  return report;
}

function checkTexts(value: Record<string, unknown>, path: string, keys: string[]): void {
  demand(value instanceof Object, path, 'an object');
  for (const key of keys) demand(typeof value[key] === 'string', `${path}.${key}`, 'text');
}

function demand(isMet: boolean, path: string, what: string): void {
  if (!isMet) throw new Error(`"${path}" must be ${what}`);
}
