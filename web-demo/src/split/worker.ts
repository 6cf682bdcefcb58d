// Runs each race that the page sends. The page cancels one by terminating this worker.
import { createPool, type Pool } from 'binary-curves/workers';
import { messageOf } from '../shared/errors.js';
import type { Answer, Task } from './protocol.js';
import { POOL_SIZE, race } from './race.js';

let pool: Pool | undefined;

async function answer(task: Task): Promise<Answer> {
  try {
    pool ??= await createPool({ workers: POOL_SIZE });
    return { race: await race(pool, task) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

self.addEventListener('message', async ({ data }: MessageEvent<Task>) => self.postMessage(await answer(data)));
