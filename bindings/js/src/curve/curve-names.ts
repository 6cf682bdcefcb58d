import { curveKeys } from '../generated/curve-keys.js';

/** A named curve's own name, from any of its names or its OID, in any letter case. It brings no curve into a bundle. */
export function standardName(name: string): string | undefined {
  const key = name.length <= 64 ? name.toLowerCase() : '';
  return curveKeys.find((keys) => keys.includes(key))?.[0];
}
