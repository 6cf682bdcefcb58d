import type { Curve } from 'binary-curves';
import { sameBytes } from '../../shared/hex.js';

export type KeyFile = string | Uint8Array;

export interface Key {
  curve: Curve;
  publicKey: Uint8Array;
  secretKey?: Uint8Array;
  /** How it was read, to follow "Read as". */
  source: string;
  /** Whether it came in tiny-ECDH-c's layout. */
  isTiny?: boolean;
  isDstu?: boolean;
  /** The file that it came in, decrypted. */
  file?: KeyFile;
  warning?: string;
}

export interface Keys {
  own?: Key;
  peer?: Key;
}

export const CUSTOM_CURVE =
  'The file brings a curve of its own. That passes every check, but whoever chose it may have chosen a weak one.';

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
  /** Asks for the passphrase, and gives the plain file. */
  decrypt?(file: KeyFile): Promise<KeyFile>;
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

/** A DSTU 4145 public key is −d·G, so ECDH, ECDSA and their files would all make the wrong thing of it. */
export function ordinary(key: Key): Key {
  if (key.isDstu) throw new Error('A DSTU 4145 key is not for ECDH or ECDSA. Here it only checks certificates.');
  return key;
}

/** Names will not do: WTLS gave second ones to some curves, and custom curves have none. G and 2G fix the equation. */
export function sameCurve(a: Curve, b: Curve): boolean {
  const fingerprint = ({ Point }: Curve) => Uint8Array.of(...Point.BASE.toBytes(), ...Point.BASE.double().toBytes());
  return a === b || (a.order === b.order && sameBytes(fingerprint(a), fingerprint(b)));
}
