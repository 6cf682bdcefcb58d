// binary-curves/webcrypto: these curves behind `crypto.subtle`.
import type { Curve } from '../curve/types.js';
import { ecKeyMaker } from '../webcrypto/ec-keys.js';
import { curveFinder, readCurveList } from '../webcrypto/given-curves.js';
import { createProvider } from '../webcrypto/provider.js';

/**
 * The platform's `Crypto`, with these curves added to ECDH and ECDSA under every name that `getCurve` knows.
 * Its keys cannot be cloned, and `extractable: false` binds only this API: the secret is in JavaScript's memory.
 * @example
 * const { subtle } = createCrypto({ curves: [sect283k1] });
 * await subtle.generateKey({ name: 'ECDH', namedCurve: 'K-283' }, false, ['deriveKey']);
 */
export function createCrypto(options: { curves: readonly Curve[] }): typeof globalThis.crypto {
  const findCurve = curveFinder(readCurveList(options), 'createCrypto');
  return createProvider((algorithm) => ecKeyMaker(findCurve, algorithm));
}
