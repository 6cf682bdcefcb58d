// The parts that are fetched when a key first needs them.
import { lazy } from '../../shared/lazy.js';

export const loadFiles = lazy(() => import('./files.js'));
export const loadDstu = lazy(() => import('./dstu.js'));
