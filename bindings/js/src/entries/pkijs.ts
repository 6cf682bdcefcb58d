// binary-curves/pkijs: these curves under PKI.js, which only this entry point needs installed.
import { type CryptoEngine, ECNamedCurves } from 'pkijs';
import { invalidArgument } from '../boundary/arguments.js';
import type { Curve } from '../curve/types.js';
import type { Dstu4145 } from '../dstu4145/types.js';
import { reportErrorsInChains } from '../pkijs/chains.js';
import { Engine } from '../pkijs/engine.js';
import { readCurveList } from '../webcrypto/given-curves.js';

const isScheme = (item: Curve | Dstu4145): item is Dstu4145 =>
  typeof (item as Dstu4145 | undefined)?.compressPublicKey === 'function';

/**
 * PKI.js's engine, with ECDSA on these curves and DSTU 4145 on these schemes. Any other binary curve is an error.
 * DSTU's hashes are `'GOST34311'`, `'Kupyna-256'`, `'Kupyna-384'` and `'Kupyna-512'`.
 * @example pkijs.setEngine('binary-curves', createEngine({ curves: [sect233r1, dstu257] }));
 */
export function createEngine(options: { curves: readonly (Curve | Dstu4145)[] }): CryptoEngine {
  const given = readCurveList(options);
  const [schemes, curves] = [given.filter(isScheme), given.filter((item): item is Curve => !isScheme(item))];
  if (schemes.some(({ oid }) => !oid)) throw invalidArgument('a DSTU 4145 scheme must be one of the ten named ones');
  const engine = new Engine(curves, schemes);
  // Without the width of a curve's coordinates, PKI.js cannot parse a PKCS#8 or PKCS#12 file that has a key on it.
  for (const { name, oid, lengths } of curves) if (oid) ECNamedCurves.register(name, oid, lengths.sharedSecret);
  reportErrorsInChains();
  return engine;
}
