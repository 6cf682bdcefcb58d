import type { BinaryCurvesError } from '../boundary/errors.js';
import type { Bytes, Curve, PreparedPublicKey } from '../curve/types.js';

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

/** Calls may overlap freely. Their inputs are copied when they are made, and an asynchronous call never throws. */
export interface Pool extends Closable {
  /** One ECDH, its two halves on two workers. Constant time; the same bytes as `curve.computeSecret`. */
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
