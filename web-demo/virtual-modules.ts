// Modules that the build writes from the package, so that the first load need not hold every curve, nor the lab.
import { createHash } from 'node:crypto';
import { curveNames, getCurve } from 'binary-curves';
import type { Plugin } from 'vite';
import { sceneOn } from './src/split/scene.js';

/** The largest curve, where a wide window is fastest. */
const OPENING = {
  curveName: 'sect571r1',
  window: 5,
  scalar: [...createHash('shake256', { outputLength: 72 }).update('binary-curves').digest()],
};

function sourceOf(name: string): string {
  if (name === 'opening-scene') {
    return `export const openingScene = ${JSON.stringify(sceneOn(getCurve(OPENING.curveName), OPENING))};`;
  }
  if (name !== 'curves') return `export { ${name.split('-').at(-1)} as default } from 'binary-curves';`;
  const rows = curveNames.map(
    (curve) => `'${curve}': { securityBits: ${getCurve(curve).securityBits}, load: () => import('virtual:${curve}') }`,
  );
  return `export const catalog = { ${rows.join()} };`;
}

/** `virtual:curves`, `virtual:opening-scene`, and for each curve one such as `virtual:sect283k1`. */
export const virtualModules: Plugin = {
  name: 'virtual-modules',
  resolveId(id, importer) {
    if (id.startsWith('virtual:')) return `\0${id}`;
    return importer?.startsWith('\0virtual:') ? this.resolve(id, import.meta.filename) : undefined;
  },
  load: (id) => (id.startsWith('\0virtual:') ? sourceOf(id.split(':')[1]) : undefined),
};
