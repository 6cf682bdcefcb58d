import { Background } from '../background.js';
import type { KeyFile } from '../keys/key.js';
import type { Task } from './worker.js';

export function createCiphers(): Background<Task, KeyFile> {
  return new Background(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
}
