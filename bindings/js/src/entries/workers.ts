import { invalidArgument, typeOf, wrongType } from '../boundary/arguments.js';
import { readOptions } from '../boundary/options.js';
import { dataOf } from '../curve/curve-data.js';
import { preparationOf } from '../curve/prepared.js';
import type { Curve } from '../curve/types.js';
import { computeSecret } from '../pool/agreement.js';
import { computeSecrets } from '../pool/batch.js';
import { CARRIER, Carrier } from '../pool/carrier.js';
import { Dispatcher } from '../pool/dispatcher.js';
import { Pacer } from '../pool/pacer.js';
import { Remote } from '../pool/remote.js';
import { keygen, sign, verify } from '../pool/signing.js';
import { cannotSpawn, defaultSpawner } from '../pool/spawn.js';
import { computeSecretBeside } from '../pool/split.js';
import type { SplitTrials } from '../pool/split-trials.js';
import type { Pool, PoolOptions } from '../pool/types.js';
import { importedAddOn } from '../runtime/add-on.js';
import { checkInstancesAllowed } from '../runtime/engine.js';

export type { BatchOptions, Pool, PoolOptions, WorkerLike } from '../pool/types.js';

const MAX_WORKERS = 256;

/**
 * Starts a pool of workers. While idle it uses no CPU and does not keep Node running.
 * @example
 * const pool = await createPool();
 * const signatures = await Promise.all(messages.map((message) => pool.sign(sect283k1, message, secretKey)));
 * @throws `UNSUPPORTED` in a runtime that has no workers, and `WORKER_FAILED` if one cannot start.
 */
export async function createPool(options?: PoolOptions): Promise<Pool> {
  const { workers = 2, createWorker = defaultSpawner() } = readOptions(options, 'workers', 'createWorker');
  if (!Number.isInteger(workers) || workers < 1 || workers > MAX_WORKERS) {
    const got = typeof workers === 'number' ? workers : typeOf(workers);
    throw invalidArgument(`workers must be an integer from 1 to ${MAX_WORKERS}, got ${got}`);
  }
  if (typeof createWorker !== 'function') {
    throw wrongType('createWorker', 'a function', createWorker);
  }

  const carrier = new Carrier(workers, () => {
    try {
      const worker = createWorker();
      if (typeof worker?.postMessage !== 'function') throw new TypeError(`createWorker returned ${typeOf(worker)}`);
      return new Remote(worker);
    } catch (cause) {
      throw cannotSpawn(cause);
    }
  });
  if (!importedAddOn()) checkInstancesAllowed();
  await carrier.start();

  const dispatcher = new Dispatcher(carrier);
  const trials = new WeakMap<Curve, SplitTrials>();
  const pacers = new WeakMap<Curve, Pacer>();
  const pool: Omit<Pool, symbol> = {
    keygen: (scheme: unknown, callOptions?: unknown) => keygen(dispatcher, scheme, callOptions),
    sign: (scheme: unknown, message: unknown, secretKey: unknown, callOptions: unknown) =>
      sign(dispatcher, scheme, message, secretKey, callOptions),
    verify: (scheme: unknown, signature: unknown, message: unknown, publicKey: unknown, callOptions: unknown) =>
      verify(dispatcher, scheme, signature, message, publicKey, callOptions),
    computeSecret: (curve, secretKey, publicKey, callOptions) =>
      computeSecret(dispatcher, trials, curve, secretKey, publicKey, callOptions),
    computeSecretSync(curve, secretKey, publicKey, callOptions) {
      carrier.checkOpen();
      let pacer = pacers.get(curve);
      // A table is faster than any split.
      if (preparationOf(publicKey) || pacer?.skips()) return curve.computeSecret(secretKey, publicKey, callOptions);
      const data = dataOf(curve);
      if (!pacer) {
        pacer = new Pacer();
        pacers.set(curve, pacer);
      }
      return computeSecretBeside(carrier, pacer, data, secretKey, publicKey, callOptions);
    },
    computeSecrets: async (curve, pairs, callOptions) => computeSecrets(carrier, dataOf(curve), pairs, callOptions),
    close: () => carrier.close(),
  };
  // Compilers fall back on the registered symbol where the runtime has none.
  const asyncDispose = Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose');
  const hidden = { [CARRIER]: { value: carrier }, [asyncDispose]: { value: pool.close } };
  return Object.freeze(Object.defineProperties(pool, hidden)) as Pool;
}
