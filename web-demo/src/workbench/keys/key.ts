import type { Curve } from 'binary-curves';
import type { Entry } from 'binary-curves/keys';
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
  /** What a DSTU 4145 key does in its own way. */
  dstu?: {
    hasSigned(certificate: Uint8Array): boolean;
    write(type: 'spki' | 'pkcs8', format: 'pem' | 'der'): KeyFile;
  };
  /** All those of its file. */
  certificates?: readonly Certificate[];
  warning?: string;
}

/** Or a request for one. */
export interface Certificate {
  der: Uint8Array;
  subject: Name;
  issuer: Name;
  key?: Key;
}

export interface Name {
  title: string;
  /** For comparing. */
  id: string | symbol;
}

/** What a text holds. Without a key, only the visitor can say which of the choices is meant, if any is. */
export interface Offer {
  key?: Key;
  doubt?: string;
  prompt?: string;
  /** One that has no key cannot be picked, and its label says why. */
  choices?: readonly { label: string; key?: Key }[];
}

export interface Keys {
  own?: Key;
  peer?: Key;
}

export const CAUTIONS = {
  customCurve: 'The file brings a curve of its own. That passes every check, but may have been chosen to be weak.',
  compressed: 'A compressed point cannot show a typo: with a wrong digit, it is often another valid key.',
};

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
  /** Asks for the passphrase. */
  decrypt?(file: KeyFile): Promise<Entry[]>;
}

export function secretOf({ secretKey }: Pick<Key, 'secretKey'>): Uint8Array {
  if (!secretKey) throw new Error('This needs a secret key, and that one is public.');
  return secretKey;
}

/** A DSTU 4145 public key is −d·G, so ECDH, ECDSA and their files would all make the wrong thing of it. */
export function ordinary(key: Key): Key {
  if (key.dstu)
    throw new Error(
      'A DSTU 4145 key is not for ECDH or ECDSA. Here it checks certificates, and converts to SPKI or PKCS#8.',
    );
  return key;
}

/** Names will not do: WTLS gave second ones to some curves, and custom curves have none. G and 2G fix the equation. */
export function sameCurve(a: Curve, b: Curve): boolean {
  const fingerprint = ({ Point }: Curve) => Uint8Array.of(...Point.BASE.toBytes(), ...Point.BASE.double().toBytes());
  return a === b || (a.order === b.order && sameBytes(fingerprint(a), fingerprint(b)));
}
