import { Worker } from 'node:worker_threads';
import { check } from './check.js';
import * as entries from './entries.js';

const createWorker = () => new Worker(new URL('./pool-worker.js', import.meta.url));
check(entries, { createWorker }).then((outcomes) => console.log(JSON.stringify(outcomes)));
