// Runs each race that the page sends. The page cancels one by terminating this worker.
import { createPool, type Pool } from 'binary-curves/workers';
import { serve } from '../shared/background.js';
import { loadCurve } from '../shared/curves.js';
import type { Race } from './protocol.js';
import { POOL_SIZE, race } from './race.js';
import type { Scene } from './scene.js';

let pool: Pool | undefined;

serve<Scene, Race>(async (scene) => {
  pool ??= await createPool({ workers: POOL_SIZE });
  return race(pool, await loadCurve(scene.curveName), scene);
});
