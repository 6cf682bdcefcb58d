import { lazy } from '../../shared/lazy.js';

export const loadDstu = lazy(() => import('./dstu.js'));
