// Starts a worker and listens to it, in browsers and in runtimes that have node:worker_threads.
import type { Worker as NodeWorker } from 'node:worker_threads';
import { BinaryCurvesError } from '../boundary/errors.js';
import { workerSource } from '../generated/worker-source.js';
import { builtinModule } from '../runtime/builtin-module.js';
import type { WorkerLike } from './types.js';

let blobUrl: string | undefined;

/** How this runtime starts the inlined script. No file is fetched, so no bundler needs setting up. */
export function defaultSpawner(): () => WorkerLike {
  const hasWebWorkers = typeof Worker === 'function';
  // Electron's pages, and workerd with its Node APIs on, have a worker_threads that cannot start any.
  const isPage = hasWebWorkers && typeof document === 'object';
  const isWorkerd = globalThis.navigator?.userAgent === 'Cloudflare-Workers';
  const threads = isPage || isWorkerd ? undefined : builtinModule('node:worker_threads');
  if (threads?.Worker) return () => new threads.Worker(workerSource, { eval: true, execArgv: [] });
  if (!hasWebWorkers) throw noWorkers('this runtime has no workers');
  return () => {
    blobUrl ??= URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
    return new Worker(blobUrl);
  };
}

function noWorkers(reason: string, cause?: unknown): BinaryCurvesError {
  return new BinaryCurvesError('UNSUPPORTED', `${reason}: use the curve's own methods`, 'NO_WORKERS', cause);
}

export function workerFailed(cause: unknown, advice = ''): BinaryCurvesError {
  const reason = (cause as Error | undefined)?.message ?? cause;
  return new BinaryCurvesError('WORKER_FAILED', `a worker failed: ${reason}${advice}`, 'WORKER_FAILED', cause);
}

/** The error for what a `Worker` constructor threw. */
export function cannotSpawn(cause: unknown): BinaryCurvesError {
  const { code, name, message } = (cause ?? {}) as { code?: unknown; name?: unknown; message?: unknown };
  if (code === 'ERR_ACCESS_DENIED') return noWorkers('Node allows no workers without --allow-worker', cause);
  // Safari throws where the other browsers fire an error event.
  if (name === 'SecurityError') return workerFailed(cause, ` So ${whyNotLoaded()}`);
  const needsTrustedUrl = /TrustedScriptURL|Trusted ?Type/i.test(String(message));
  const advice = ' The page enforces Trusted Types: pass a createWorker that takes its URL from one of your policies';
  return workerFailed(cause, needsTrustedUrl ? advice : '');
}

/** A browser does not say why, so this names each thing that blocks a worker's script, the likeliest first. */
function whyNotLoaded(): string {
  const csp = "A Content Security Policy needs 'worker-src blob:', or createWorker and a script that it allows.";
  const coep =
    'On a page with a Cross-Origin-Embedder-Policy (COEP), the script of createWorker must be served with that header too.';
  const causes = globalThis.crossOriginIsolated ? [coep, csp] : [csp, coep];
  return `its script was blocked or not found. ${causes.join(' ')}`;
}

/** A message that cannot be read is somebody else's: ours hold only bytes and numbers. */
export function listen(
  worker: WorkerLike,
  onMessage: (data: unknown) => void,
  onFailure: (cause: unknown) => void,
): void {
  if ('on' in worker) {
    (worker as NodeWorker)
      .on('message', onMessage)
      .on('error', onFailure)
      .on('exit', (code) => onFailure(`it exited with code ${code}`));
    return;
  }
  const web = worker as Worker;
  web.addEventListener('message', ({ data }) => onMessage(data));
  web.addEventListener('error', (event) => {
    event.preventDefault();
    onFailure(event.message || whyNotLoaded());
  });
}

/** Says whether a worker or a timer holds the process open. Browsers have no such notion. */
export function keepAlive(handle: unknown, wanted: boolean): void {
  const { ref, unref } = handle as { ref?: () => void; unref?: () => void };
  (wanted ? ref : unref)?.call(handle);
}
