// Keeps two builds in one checkout from writing the same files.
import { linkSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root, write } from './shell.js';

const PAUSE_MS = 100;

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(Number(readFileSync(lock, 'utf8')), 0);
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}

/**
 * Runs `work` once no other process is running work of this name.
 * @param {string} name
 * @param {() => void} work
 */
export function alone(name, work, folder = join(root, 'target')) {
  const lock = join(folder, `${name}.lock`);
  // A link appears with its content, so no one reads a lock that is still empty.
  const claim = `${lock}.${process.pid}`;
  write(claim, `${process.pid}`);
  for (let tries = 0; ; tries++) {
    try {
      linkSync(claim, lock);
      break;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    else if (tries === 0) console.error(`Waiting for the build that holds ${lock}`);
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
  }
  rmSync(claim);
  const release = () => rmSync(lock, { force: true });
  process.once('exit', release);
  try {
    work();
  } finally {
    process.off('exit', release);
    release();
  }
}
