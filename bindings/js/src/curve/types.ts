import type { Hash, PointFormat, SignatureFormat } from '../generated/options.js';

export type { Hash, PointFormat, SignatureFormat };

/** A fresh `Uint8Array` that owns its memory. Spelled this way so that WebCrypto accepts it in every TypeScript version. */
export type Bytes = ReturnType<Uint8Array['slice']>;

export interface SignatureOptions {
  /** The default is `'sha256'`. `'external'` needs `prehashed`, and takes any digest of 1 to 128 bytes. */
  hash?: Hash | 'external';
  /** The message is already a digest, of the length of `hash`. */
  prehashed?: boolean;
  /** The default, `'compact'`, is r then s at the order's width. `'field-width'` has each at the field's, as py-ipv8 writes. */
  format?: SignatureFormat;
  /** `sign` gives s ≤ n/2, and `verify` refuses any other. */
  lowS?: boolean;
  /** Bytes that `sign` mixes into the nonce, or `true` for random ones. `verify` lets it by, so one object serves both. */
  extraEntropy?: Uint8Array | boolean;
}

export interface KeyPair {
  secretKey: Bytes;
  publicKey: Bytes;
}

/**
 * Key agreement, which is all that a curve of binary-curves/ecdh does. Secret keys are big-endian integers in [1, n − 1]. Public keys are SEC 1
 * points, and are validated in full wherever they are passed. Failures are thrown as `BinaryCurvesError`.
 */
export interface EcdhCurve {
  readonly name: string;
  /** In bytes. `publicKey` is the uncompressed form, and `signature` the compact one. */
  readonly lengths: Readonly<
    Record<'secretKey' | 'publicKey' | 'compressedPublicKey' | 'sharedSecret' | 'signature', number>
  >;

  /** A key pair from `crypto.getRandomValues`. */
  keygen(options?: { format?: PointFormat }): KeyPair;
  getPublicKey(secretKey: Uint8Array, options?: { format?: PointFormat }): Bytes;
  /**
   * ECDH: the x-coordinate of d·Q at the field's width, as `node:crypto` gives it, or of h·d·Q with `cofactor`.
   * Pass it through a key derivation function before using it as a key.
   * @throws `INVALID_SECRET_KEY`, or `INVALID_PUBLIC_KEY` unless the peer's key is a point of order n.
   * @example const secret = sect283k1.computeSecret(own.secretKey, peerPublicKey);
   */
  computeSecret(
    secretKey: Uint8Array,
    publicKey: Uint8Array | PreparedPublicKey,
    options?: { cofactor?: boolean },
  ): Bytes;
  /** Whether the bytes encode a point of order n. Throws only if they are not a `Uint8Array`. */
  isValidPublicKey(publicKey: Uint8Array): boolean;
}

/** An elliptic curve over a binary field, with signatures and arithmetic too. */
export interface Curve extends EcdhCurve {
  readonly oid: string | undefined;
  readonly securityBits: number;
  /** The prime order n of the generator. */
  readonly order: bigint;
  readonly cofactor: bigint;
  /** What runs this curve now, such as `'wasm-simd128'` or `'wasm-relaxed-simd'`. */
  readonly backend: string;

  /** Optional: loads the curve's modules in the background, which the first call would otherwise wait for. */
  ready(): Promise<void>;

  /**
   * Validates once and builds a table, for verifying many signatures under one key or meeting one peer many times.
   * `computeSecret` and `verify` take the result in place of the bytes. Nothing needs freeing.
   * @example const maker = sect233r1.preparePublicKey(publicKey);
   */
  preparePublicKey(publicKey: Uint8Array): PreparedPublicKey;
  convertPublicKey(publicKey: Uint8Array, format: PointFormat): Bytes;

  /**
   * ECDSA with the nonce of RFC 6979.
   * @example sect283k1.sign(message, secretKey, { format: 'der' }); // as OpenSSL and Java read it
   */
  sign(message: Uint8Array, secretKey: Uint8Array, options?: SignatureOptions): Bytes;
  /**
   * A malformed signature gives `false`.
   * @throws `INVALID_PUBLIC_KEY`
   */
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array | PreparedPublicKey,
    options?: SignatureOptions,
  ): boolean;
  /** The same r and s in another format. Throws if the signature is malformed. */
  convertSignature(signature: Uint8Array, from: SignatureFormat, to: SignatureFormat): Bytes;

  readonly Point: PointClass;
  readonly scalar: ScalarArithmetic;
}

/** A valid public key of one curve, from `preparePublicKey`. */
export interface PreparedPublicKey {
  readonly [Symbol.toStringTag]: 'PreparedPublicKey';
}

/** An immutable point in the subgroup of order n. Every operation treats it as a secret. */
export interface Point {
  add(other: Point): Point;
  subtract(other: Point): Point;
  negate(): Point;
  double(): Point;
  /** The scalar is big-endian and is reduced mod n; 0 gives `ZERO`. */
  multiply(scalar: Uint8Array): Point;
  equals(other: Point): boolean;
  isZero(): boolean;
  /** `ZERO` is the single byte 0 in every format. */
  toBytes(format?: PointFormat): Bytes;
}

export interface PointClass {
  /** The generator. */
  readonly BASE: Point;
  /** The point at infinity. */
  readonly ZERO: Point;
  /** Validates as for a public key, except that the single byte 0 gives `ZERO`. */
  fromBytes(bytes: Uint8Array): Point;
  [Symbol.hasInstance](value: unknown): value is Point;
}

/** Integers mod n in constant time. Inputs are big-endian, of up to 128 bytes; results have the order's width. */
export interface ScalarArithmetic {
  reduce(a: Uint8Array): Bytes;
  add(a: Uint8Array, b: Uint8Array): Bytes;
  multiply(a: Uint8Array, b: Uint8Array): Bytes;
  negate(a: Uint8Array): Bytes;
  /** Throws if `a` is 0 mod n. */
  invert(a: Uint8Array): Bytes;
}

/** The curve y² + xy = x³ + ax² + b with the generator (gx, gy). Strings are big-endian hex. */
export interface CurveParameters {
  name?: string;
  /** The exponents of the field's polynomial, such as `[163, 7, 6, 3, 0]`. */
  poly: readonly number[];
  a: string;
  b: string;
  gx: string;
  gy: string;
  /** The order of the generator. */
  n: string;
  /** The cofactor. */
  h: number | bigint;
}
