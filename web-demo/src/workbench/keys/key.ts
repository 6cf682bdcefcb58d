import type { Curve } from 'binary-curves';
import { sameBytes } from '../../shared/hex.js';

export interface Key {
  curve: Curve;
  publicKey: Uint8Array;
  secretKey?: Uint8Array;
  /** How it was read, to follow "Read as". */
  source: string;
  /** Whether it came in tiny-ECDH-c's layout. */
  isTiny?: boolean;
  warning?: string;
}

export interface Keys {
  own?: Key;
  peer?: Key;
}

export const LAYOUTS = {
  public: 'Public key, SEC 1',
  'bare-public': 'Public key, x then y',
  'tiny-public': 'Public key, tiny-ECDH-c',
  secret: 'Secret key, big-endian',
  'tiny-secret': 'Secret key, tiny-ECDH-c',
};

export type Layout = keyof typeof LAYOUTS;

export interface Hints {
  /** The visitor's choices, each detected if left out. */
  curve?: Curve;
  layout?: Layout;
  /** Whether the key is someone else's, so that a secret one would be a surprise. */
  isTheirs?: boolean;
}

/** Thrown in place of a guess. Only the visitor can say which of the readings is meant, if any is. */
export class Question extends Error {
  readonly readings: readonly Key[];

  constructor(doubt: string, readings: readonly Key[]) {
    super(doubt);
    this.readings = readings;
  }
}

export function secretOf({ secretKey }: Pick<Key, 'secretKey'>): Uint8Array {
  if (!secretKey) throw new Error('This needs a secret key, and that one is public.');
  return secretKey;
}

/** Names will not do: WTLS gave second ones to some curves, and custom curves have none. G and 2G fix the equation. */
export function sameCurve(a: Curve, b: Curve): boolean {
  const fingerprint = ({ Point }: Curve) => Uint8Array.of(...Point.BASE.toBytes(), ...Point.BASE.double().toBytes());
  return a === b || (a.order === b.order && sameBytes(fingerprint(a), fingerprint(b)));
}
