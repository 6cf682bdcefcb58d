// The operations of binary-curves/ecdh that take a secret. Each of its curves is a module.
import { seededKeyPair } from './bytes.js';
import { load, moduleNames, playerOf } from './replay.js';
import { record, secretKeys } from './secret-operations.js';

const { getCurve } = load('index.js');
const { ECDH_DATA } = load('curve/curve-data.js');
const { tinyEcdh } = load('entries/tiny-ecdh.js');

export const ecdhModules = moduleNames.filter((name) => name.startsWith('ecdh_'));

/** The recorded operations, and the module's memory before its first call and after it. */
export function prepareEcdh(moduleName) {
  const name = moduleName.replace('ecdh_', '');
  const curve = load('entries/ecdh.js')[name];
  const peer = seededKeyPair(getCurve(name), 'peer').publicKey;
  const tiny = tinyEcdh(curve, { cofactor: true });
  const tinyPeer = tiny.publicKeyFromSec1(peer);

  const actions = {
    keygen: (key) => void curve[ECDH_DATA].call('generate_key', [key], 0),
    getPublicKey: (key) => void curve.getPublicKey(key, { format: 'hybrid' }),
    computeSecret: (key) => curve.computeSecret(key, peer, { cofactor: true }),
    "tinyEcdh's sharedSecret": (key) => {
      const littleEndian = new Uint8Array(tinyPeer.length / 2);
      littleEndian.set(key.toReversed());
      return tiny.sharedSecret(littleEndian, tinyPeer).subarray(0, key.length);
    },
  };
  const secrets = secretKeys(getCurve(name));
  const operations = Object.entries(actions).map(([name, action]) => record({ name, secrets, action }, moduleName));
  const player = playerOf(moduleName);
  const cold = player.snapshot();
  return { operations, player, states: { cold, warm: player.play(operations[0].runs[0].calls).snapshot() } };
}
