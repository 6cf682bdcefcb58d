// Workers share memory only on a cross-origin isolated page. Where the host does not send the two headers for that,
// coi-serviceworker adds them, after one reload. Its own page script may reload before it is active, or after the
// visitor has begun to type, so this one waits for it and the page waits for this.

const PATIENCE_MS = 3000;
/** In the history entry across our own reload, so that a browser that never lets the worker serve gets only one. */
const RELOADED = 'reloaded for isolation';

/** Whether the page is being reloaded. Otherwise it is isolated, or cannot be on this visit. */
export async function reloadIsolated(): Promise<boolean> {
  if (history.state === RELOADED) {
    history.replaceState(null, '');
    return false;
  }
  if (crossOriginIsolated) return false;
  try {
    const { serviceWorker } = navigator;
    const active = serviceWorker.register('./coi-serviceworker.js').then(() => serviceWorker.ready);
    if (!(await Promise.race([active, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]))) return false;
  } catch {
    // There are no service workers over plain HTTP, nor in some private windows.
    return false;
  }
  history.replaceState(RELOADED, '');
  location.reload();
  return true;
}
