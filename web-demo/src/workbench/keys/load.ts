import { fetched } from '../../shared/fetched.js';

/** Finding a key's curve takes the code of them all, so this is fetched with the first key. */
export const loadKeys = () => fetched(import('./read-key.js'));
