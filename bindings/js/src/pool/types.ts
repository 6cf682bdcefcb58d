import type { BinaryCurvesError } from '../boundary/errors.js';
import type { Bytes, Curve, KeyPair, PointFormat, PreparedPublicKey, SignatureOptions } from '../curve/types.js';
import type { Dstu4145, Dstu4145Options } from '../dstu4145/types.js';

/** A DSTU 4145 scheme, on a named curve or not. */
type Scheme = Omit<Dstu4145, 'oid'>;

/** A Web Worker, or a `Worker` of `node:worker_threads`. */
export interface WorkerLike {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

export interface PoolOptions {
  /** From 1 to 256. The default is 2. */
  workers?: number;
  /** Starts a worker that runs `binary-curves/worker`, for pages whose policy forbids `blob:` workers. */
  createWorker?: () => WorkerLike;
}

export interface BatchOptions {
  cofactor?: boolean;
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/** `AsyncDisposable`, in a form that also compiles where the TypeScript library has no `Symbol.asyncDispose`. */
type Closable = Record<
  SymbolConstructor extends { asyncDispose: infer Key extends symbol } ? Key : never,
  () => Promise<void>
>;

/**
 * Each method takes a curve and then the arguments of the curve's own method, and gives that method's result or error.
 * Calls that overlap travel together. Their inputs are copied when they are made, and an asynchronous call never throws.
 */
export interface Pool extends Closable {
  keygen(curve: Curve, options?: { format?: PointFormat }): Promise<KeyPair>;
  keygen(scheme: Scheme): Promise<KeyPair>;
  sign(curve: Curve, message: Uint8Array, secretKey: Uint8Array, options?: SignatureOptions): Promise<Bytes>;
  sign(scheme: Scheme, message: Uint8Array, secretKey: Uint8Array, options?: Dstu4145Options): Promise<Bytes>;
  verify(
    curve: Curve,
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array | PreparedPublicKey,
    options?: SignatureOptions,
  ): Promise<boolean>;
  verify(
    scheme: Scheme,
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: Dstu4145Options,
  ): Promise<boolean>;
  /** One ECDH. On an idle pool it is split between two workers, if that has proved quicker on this curve. */
  computeSecret(
    curve: Curve,
    secretKey: Uint8Array,
    publicKey: Uint8Array | PreparedPublicKey,
    options?: { cofactor?: boolean },
  ): Promise<Bytes>;
  /**
   * One ECDH, half on this thread and half on a worker. Constant time; the same bytes as `curve.computeSecret`.
   * Where no worker can help in time, this thread does all the work.
   */
  computeSecretSync(
    curve: Curve,
    secretKey: Uint8Array,
    publicKey: Uint8Array | PreparedPublicKey,
    options?: { cofactor?: boolean },
  ): Bytes;
  /** Many ECDHs, spread over the workers. Results keep their order; a bad key fails its own slot only. */
  computeSecrets(
    curve: Curve,
    pairs: readonly { secretKey: Uint8Array; publicKey: Uint8Array | PreparedPublicKey }[],
    options?: BatchOptions,
  ): Promise<(Bytes | BinaryCurvesError)[]>;
  /** Stops the workers. Pending and later calls fail with `POOL_CLOSED`. `await using` calls it too. */
  close(): Promise<void>;
}
