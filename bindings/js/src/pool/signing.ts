// Key generation, signing and verifying on workers, for ECDSA and for DSTU 4145.

import { drawRandom, keyPairOf } from '../curve/agreement.js';
import { type CallReaders, READERS } from '../curve/call.js';
import { type CurveData, dataOf } from '../curve/curve-data.js';
import { ECDSA_READERS } from '../curve/signatures.js';
import type { Bytes, Curve, KeyPair } from '../curve/types.js';
import type { Dispatcher } from './dispatcher.js';

function readScheme({ carrier }: Dispatcher, scheme: unknown): [CurveData, CallReaders] {
  carrier.checkOpen();
  const readers = (scheme as { [READERS]?: CallReaders } | undefined)?.[READERS];
  return readers ? [dataOf((scheme as { curve: Curve }).curve), readers] : [dataOf(scheme as Curve), ECDSA_READERS];
}

/** The random bytes are drawn on this thread, as a worker's script needs no `crypto` then. */
export async function keygen(dispatcher: Dispatcher, scheme: unknown, options: unknown): Promise<KeyPair> {
  const [curve, readers] = readScheme(dispatcher, scheme);
  const callFor = readers.keygen(options as never);
  for (let draw = 0; ; draw++) {
    const random = drawRandom(curve, draw);
    const generated = dispatcher.run(curve, callFor(random));
    random.fill(0);
    const output = await generated;
    if (output.length > 0) return keyPairOf(curve, output);
  }
}

export async function sign(
  dispatcher: Dispatcher,
  scheme: unknown,
  message: unknown,
  secretKey: unknown,
  options: unknown,
): Promise<Bytes> {
  const [curve, readers] = readScheme(dispatcher, scheme);
  return await dispatcher.run(curve, readers.sign(curve, message, secretKey, options as never));
}

export async function verify(
  dispatcher: Dispatcher,
  scheme: unknown,
  signature: unknown,
  message: unknown,
  publicKey: unknown,
  options: unknown,
): Promise<boolean> {
  const [curve, readers] = readScheme(dispatcher, scheme);
  const call = readers.verify(curve, signature, message, publicKey, options as never);
  return (await dispatcher.run(curve, call))[0] === 1;
}
