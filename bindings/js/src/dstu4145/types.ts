import type { Bytes, Curve, KeyPair } from '../curve/types.js';
import type { Dstu4145Hash } from '../generated/options.js';

export type { Dstu4145Hash };

export interface Dstu4145Options {
  /** GOST 34.311-95, which is the default, or DSTU 7564:2014. */
  hash?: Dstu4145Hash;
  /** The message is already a digest, as `hash` returns it. */
  prehashed?: boolean;
  /** Bytes that `sign` mixes into the nonce, or `true` for random ones. `verify` lets it by, so one object serves both. */
  extraEntropy?: Uint8Array | boolean;
}

/**
 * DSTU 4145-2002 on one curve. Secret keys are big-endian integers in [1, n − 1]. Public keys are SEC 1 points, and
 * are validated in full wherever they are passed. Failures are thrown as `BinaryCurvesError`.
 */
export interface Dstu4145 {
  readonly name: string;
  readonly oid: string;
  /** The plain group, for `Point`, `scalar` and `ready`. Its own `getPublicKey` gives +d·G, and its `sign` is ECDSA. */
  readonly curve: Curve;

  /** A key pair from `crypto.getRandomValues`. */
  keygen(): KeyPair;
  /** −d·G, uncompressed. */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /** The standard's form, by the trace. It is little-endian, as certificates hold it. */
  compressPublicKey(publicKey: Uint8Array): Bytes;
  /** Validates the standard's form, and gives an uncompressed point. */
  decompressPublicKey(bytes: Uint8Array): Bytes;

  /** r then s, each little-endian at the order's width. The nonce comes from the key and the digest. */
  sign(message: Uint8Array, secretKey: Uint8Array, options?: Dstu4145Options): Bytes;
  /** r and s may have any one width. A malformed signature gives `false`; a bad public key throws. */
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array, options?: Dstu4145Options): boolean;
}

/** The scheme on a curve that a file spells out, and that has no name. */
export type CustomDstu4145 = Omit<Dstu4145, 'oid'> & { readonly oid: undefined };

export type AnyScheme = Dstu4145 | CustomDstu4145;
