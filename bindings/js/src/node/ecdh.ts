import { identity, toHex } from '../boundary/identity.js';
import { dataOf } from '../curve/curve-data.js';
import { hasPublicKeyLength, MAX_INTEGER_BYTES, readPointFormat } from '../curve/key-checks.js';
import type { Bytes, Curve, KeyPair, PointFormat } from '../curve/types.js';
import { Failure } from '../generated/failures.js';
import { findCurve } from './curves.js';
import { type BinaryLike, type Encoding, type Result, readKey, toResult } from './encodings.js';
import { checkString, nodeError, operationFailed, refusingAs } from './errors.js';

type Raw = 'buffer' | null | undefined;

interface State extends Partial<KeyPair> {
  readonly curve: Curve;
  /** Only `setPublicKey` can make the two keys disagree. */
  isPair: boolean;
}

// Not a private field, which a Proxy does not forward and `ECDH.call(this)` cannot add. The property holds a function,
// so that neither `console.log` nor a reactive wrapper looks inside.
const STATE = Symbol('state');

const IDENTITY = /* @__PURE__ */ identity("send an ECDH's getPrivateKey()", (ecdh: Ecdh) => {
  const { curve, publicKey, secretKey } = stateOf(ecdh);
  const keys = [publicKey, secretKey && curve.getPublicKey(secretKey)].map((key) => key && toHex(key));
  return { curve: curve.name, publicKey: keys[0], publicKeyOfPrivateKey: keys[1] };
});

function initialise(ecdh: Ecdh, curveName: string): void {
  checkString(curveName, 'curve');
  const state: State = { curve: findCurve(curveName), isPair: false };
  Object.defineProperties(ecdh, { [STATE]: { value: () => state, configurable: true }, identity: IDENTITY });
}

function stateOf(ecdh: Ecdh): State {
  return (ecdh as Ecdh & { [STATE](): State })[STATE]();
}

function setKeys(state: State, keys: KeyPair): void {
  state.secretKey?.fill(0);
  Object.assign(state, keys, { isPair: true });
}

export class Ecdh {
  constructor(curve: string) {
    initialise(this, curve);
  }

  static convertKey(
    key: BinaryLike,
    curve: string,
    inputEncoding?: Encoding | Raw,
    outputEncoding?: Raw,
    format?: PointFormat,
  ): Result;
  static convertKey(
    key: BinaryLike,
    curve: string,
    inputEncoding: Encoding | Raw,
    outputEncoding: Encoding,
    format?: PointFormat,
  ): string;
  static convertKey(
    key: BinaryLike,
    curve: string,
    inputEncoding?: unknown,
    outputEncoding?: unknown,
    format?: unknown,
  ): string | Result {
    checkString(curve, 'curve');
    const bytes = readKey(key, inputEncoding);
    const pointFormat = readFormat(format);
    return bytes.length === 0 ? '' : toResult(convertPoint(findCurve(curve), bytes, pointFormat), outputEncoding);
  }

  /** Replaces the keys, and returns the new public key. */
  generateKeys(encoding?: Raw, format?: PointFormat): Result;
  generateKeys(encoding: Encoding, format?: PointFormat): string;
  generateKeys(encoding?: Encoding | Raw, format?: PointFormat): string | Result {
    const state = stateOf(this);
    setKeys(state, state.curve.keygen());
    return this.getPublicKey(encoding as Encoding, format);
  }

  computeSecret(otherPublicKey: BinaryLike, inputEncoding?: Encoding | Raw, outputEncoding?: Raw): Result;
  computeSecret(otherPublicKey: BinaryLike, inputEncoding: Encoding | Raw, outputEncoding: Encoding): string;
  computeSecret(otherPublicKey: BinaryLike, inputEncoding?: unknown, outputEncoding?: unknown): string | Result {
    const publicKey = readKey(otherPublicKey, inputEncoding);
    const { curve, secretKey, isPair } = stateOf(this);
    if (!isPair) throw nodeError(RangeError, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    const failure = (cause?: unknown): Error => {
      if (isPoint(curve, publicKey)) return operationFailed('Failed to compute ECDH key', cause);
      const message = 'Public key is not valid for specified curve';
      return nodeError(Error, 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', message, cause);
    };
    if (!secretKey) throw failure();
    return toResult(
      refusingAs(failure, () => curve.computeSecret(secretKey, publicKey)),
      outputEncoding,
    );
  }

  /** With no leading zeros, as in Node. */
  getPrivateKey(encoding?: Raw): Result;
  getPrivateKey(encoding: Encoding): string;
  getPrivateKey(encoding?: unknown): string | Result {
    const { secretKey } = stateOf(this);
    if (!secretKey) throw operationFailed('Failed to get ECDH private key');
    return toResult(secretKey.slice(secretKey.findIndex((byte) => byte !== 0)), encoding);
  }

  getPublicKey(encoding?: Raw, format?: PointFormat): Result;
  getPublicKey(encoding: Encoding, format?: PointFormat): string;
  getPublicKey(encoding?: unknown, format?: unknown): string | Result {
    const pointFormat = readFormat(format);
    const { curve, publicKey } = stateOf(this);
    if (!publicKey) throw operationFailed('Failed to get ECDH public key');
    return toResult(convertPoint(curve, publicKey, pointFormat), encoding);
  }

  /** Sets the public key too. */
  setPrivateKey(privateKey: BinaryLike, encoding?: Encoding | Raw): this {
    const state = stateOf(this);
    const bytes = readKey(privateKey, encoding);
    const failure = (cause?: unknown): Error =>
      nodeError(RangeError, 'ERR_CRYPTO_INVALID_KEYTYPE', 'Private key is not valid for specified curve.', cause);
    const [digits, padded] = [bytes.subarray(-MAX_INTEGER_BYTES), new Uint8Array(MAX_INTEGER_BYTES)];
    try {
      // Node takes shorter keys than the curves do, and more zero padding.
      if (bytes.subarray(0, -MAX_INTEGER_BYTES).some((byte) => byte !== 0)) throw failure();
      padded.set(digits, MAX_INTEGER_BYTES - digits.length);
      const publicKey = refusingAs(failure, () => state.curve.getPublicKey(padded));
      setKeys(state, { secretKey: state.curve.scalar.reduce(padded), publicKey });
      return this;
    } finally {
      padded.fill(0);
      if (typeof privateKey === 'string') bytes.fill(0);
    }
  }

  /** @deprecated As in Node: `setPrivateKey` sets the public key. */
  setPublicKey(publicKey: BinaryLike, encoding?: Encoding | Raw): this {
    const state = stateOf(this);
    const point = convertPoint(state.curve, readKey(publicKey, encoding), 'uncompressed');
    const own = state.secretKey ? state.curve.getPublicKey(state.secretKey) : point;
    state.publicKey = point;
    state.isPair = !isInfinity(point) && own.every((byte, index) => byte === point[index]);
    return this;
  }
}

/** Node's class, which can also be called without `new`, or on the `this` of a subclass. */
export const ECDH = new Proxy(Ecdh, {
  apply: (_class, self, [curve]) => (self instanceof Ecdh ? initialise(self, curve) : new Ecdh(curve)),
});
export type ECDH = Ecdh;
Object.defineProperty(Ecdh, 'name', { value: 'ECDH' });
Ecdh.prototype.constructor = ECDH;

export function createECDH(curveName: string): ECDH {
  return new Ecdh(curveName);
}

function readFormat(format: unknown): PointFormat {
  if (!format) return 'uncompressed';
  if (format === 'uncompressed' || format === 'compressed' || format === 'hybrid') return format;
  throw nodeError(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
}

function convertPoint(curve: Curve, point: Uint8Array, format: PointFormat): Bytes {
  if (isInfinity(point)) return Uint8Array.of(0);
  const failure = (cause: unknown): Error => operationFailed('Failed to convert Buffer to EC_POINT', cause);
  return refusingAs(failure, () => curve.convertPublicKey(point, format));
}

function isInfinity(point: Uint8Array): boolean {
  return point.length === 1 && point[0] === 0;
}

/** Whether OpenSSL can read it: it is on the curve, though perhaps outside the subgroup. */
function isPoint(curve: Curve, point: Uint8Array): boolean {
  const data = dataOf(curve);
  if (!hasPublicKeyLength(data, point)) return isInfinity(point);
  const outcome = data.attempt('convert_public_key', [point], readPointFormat());
  return typeof outcome !== 'number' || outcome === Failure.PublicKeyOutsideSubgroup;
}
