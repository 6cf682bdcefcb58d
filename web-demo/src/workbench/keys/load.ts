// Fetched when a key first needs it.
import { lazy } from '../../shared/lazy.js';

export const loadFiles = lazy(() => import('./files.js'));
