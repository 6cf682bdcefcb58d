// One asynchronous ECDH: with the calls that it overlaps, or, if it is alone, whole or split.
import { readFlag, readOptions } from '../boundary/options.js';
import { callOf } from '../curve/call.js';
import { dataOf } from '../curve/curve-data.js';
import { readPublicKey, readSecretKey } from '../curve/key-checks.js';
import { preparationOf } from '../curve/prepared.js';
import type { Bytes, Curve } from '../curve/types.js';
import type { Dispatcher } from './dispatcher.js';
import { computeSecretSplit } from './split.js';
import { SplitTrials } from './split-trials.js';

export async function computeSecret(
  dispatcher: Dispatcher,
  trialsOf: WeakMap<Curve, SplitTrials>,
  curve: Curve,
  secretKey: unknown,
  publicKey: unknown,
  options: { cofactor?: boolean } | undefined,
): Promise<Bytes> {
  const { carrier } = dispatcher;
  carrier.checkOpen();
  const data = dataOf(curve);
  const cofactor = readFlag(readOptions(options, 'cofactor').cofactor, 'cofactor');
  const keys = [readSecretKey(data, secretKey), readPublicKey(data, publicKey)] as const;
  // A table is faster than any split.
  const isPrepared = preparationOf(publicKey) !== undefined;
  const whole = callOf(isPrepared ? 'compute_secret_prepared' : 'compute_secret', keys, [cofactor]);
  if (isPrepared || carrier.size === 1 || !carrier.isIdle) return await dispatcher.run(data, whole);

  const trials = trialsOf.get(curve) ?? new SplitTrials();
  trialsOf.set(curve, trials);
  const startMs = performance.now();
  const running = trials.splitsNext ? computeSecretSplit(carrier, data, keys, cofactor) : dispatcher.run(data, whole);
  const { arrivals } = carrier;
  const secret = await running;
  trials.record(performance.now() - startMs, carrier.arrivals !== arrivals);
  return secret;
}
