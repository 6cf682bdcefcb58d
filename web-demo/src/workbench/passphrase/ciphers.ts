import { Background } from '../../shared/background.js';
import type { Task } from './worker.js';

export function createCiphers<Result>(): Background<Task, Result> {
  return new Background(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
}
