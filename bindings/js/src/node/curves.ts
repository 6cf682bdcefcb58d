// Curves by the names that Node takes.
import { curveNames, getCurve } from '../curve/get-curve.js';
import type { Curve } from '../curve/types.js';
import { nodeError, refusingAs } from './errors.js';

/** The binary curves that Node has too, by the names that it uses, in its order. */
export function getCurves(): string[] {
  return curveNames.filter((name) => getCurve(name).oid !== undefined).sort();
}

/** Node's key API also takes NIST's names, and its ECDH class does not. */
export function findCurve(name: string, takesNistNames = false): Curve {
  const failure = (cause?: unknown): Error =>
    nodeError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name', cause);
  const curve = refusingAs(failure, () => getCurve(name), ['UNKNOWN_CURVE', 'UNSUPPORTED']);
  const isKnown = curve.name === name || (takesNistNames && /^[BK]-\d+$/.test(name));
  if (!isKnown || curve.oid === undefined) throw failure();
  return curve;
}
