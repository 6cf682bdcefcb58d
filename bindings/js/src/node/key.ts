// What stands behind a `KeyObject`.
import { typeOf } from '../boundary/arguments.js';
import { dataOf } from '../curve/curve-data.js';
import type { Bytes, Curve } from '../curve/types.js';

/** A validated key. */
export interface Key {
  readonly curve: Curve;
  /** Uncompressed. */
  readonly publicKey: Bytes;
  readonly secretKey?: Bytes;
  /** Its files spell out the curve's parameters, although the curve has an OID. */
  readonly isExplicit?: boolean;
  /** How the file that it was read from spells these, as it is written again so. A private key's may have no point. */
  readonly spelling?: { curveDer: Bytes; point?: Bytes };
}

/** As much of a `KeyObject` as is used of Node's own. */
export interface AnyKeyObject {
  readonly type: string;
  readonly asymmetricKeyType?: string;
  export(options: { type: 'pkcs8' | 'spki'; format: 'der' }): Uint8Array;
}

// A function under a symbol, for the reasons given in ecdh.ts.
export const KEY = Symbol('key');

/** What stands behind one of our own key objects. */
export function keyOf(value: unknown): Key | undefined {
  return (value as { [KEY]?: () => Key } | null | undefined)?.[KEY]?.();
}

/** True also for those of node:crypto, and of another copy of this package. */
export function isKeyObject(value: unknown): value is AnyKeyObject {
  return typeOf(value) === 'KeyObject';
}

export function isSameCurve(a: Curve, b: Curve): boolean {
  return a === b || dataOf(a).parameters.join() === dataOf(b).parameters.join();
}
