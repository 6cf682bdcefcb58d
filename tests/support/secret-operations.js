// Every operation that takes a secret, and the secrets and curves on which its binaries are checked.
import { vi } from 'vitest';
import { fromBigInt, seededBytes, seededKeyPair } from './bytes.js';
import { DENSE_CURVE } from './dense-curve.js';
import { dstuNonceFinder, dstuPkcs8, LITTLE_ENDIAN, namedCurve, reversed } from './dstu4145.js';
import { sequence } from './key-files.js';
import { callsMadeBy, load, playerOf } from './replay.js';
import { findNonce } from './rfc6979.js';

const { defineCurve, getCurve } = load('index.js');
const { dataOf } = load('curve/curve-data.js');
const dstu4145 = load('entries/dstu4145.js');
const { decryptKey, encryptKey, exportSecretKey, importKey } = load('entries/keys.js');
const { splitFields } = load('runtime/fields.js');
const { runCalls } = load('pool/chunk.js');
const { Dispatcher } = load('pool/dispatcher.js');
const pool = load('pool/signing.js');
const { Pacer } = load('pool/pacer.js');
const { callTeam } = load('pool/team.js');
const { computeSecretBeside } = load('pool/split.js');

/** For each module, a curve of each kind that takes its own path: by being Koblitz, by a, and by its cofactor. */
export const CURVES_OF_MODULE = {
  'width1 on f113': ['sect113r1', 'wap-wsg-idm-ecid-wtls1'],
  'width2 on f163': ['sect163k1', 'sect163r1', 'sect163r2'],
  'width2 on f176': ['c2pnb176v1'],
  'width2 on f191': ['c2tnb191v1', 'c2tnb191v2', 'c2tnb191v3'],
  'width2 on f233': ['sect233k1', 'sect233r1'],
  'width2 on f251': ['curve2251'],
  'width3 on f283': ['sect283k1', 'sect283r1'],
  'width4 on f409': ['sect409k1', 'sect409r1'],
  'width5 on f571': ['sect571k1', 'sect571r1'],
  // These run on Barrett's reduction: calls carry their curve, so any module can play them.
  any_field: ['c2pnb176v1', 'sect163k1', 'c2tnb239v1', 'sect283k1', 'sect571k1', DENSE_CURVE.name],
  'dstu4145 on f167': ['dstu167'],
  'dstu4145 on f257': ['dstu257'],
  'dstu4145 on f431_dstu': ['dstu431'],
  'workers on f113': ['sect113r1', 'wap-wsg-idm-ecid-wtls1'],
  // On another field's kernel, it too runs on Barrett's reduction.
  'workers on f163': ['sect163k1', 'sect163r1', 'sect163r2', 'c2pnb176v1', 'sect283k1', DENSE_CURVE.name],
  'workers on f191': ['c2tnb191v1', 'c2tnb191v2', 'c2tnb191v3'],
  'workers on f233': ['sect233k1', 'sect233r1'],
  'workers on f283': ['sect283k1', 'sect283r1'],
  'workers on f409': ['sect409k1', 'sect409r1'],
  'workers on f571': ['sect571k1', 'sect571r1'],
};

/** More than the uses after which core builds a table. */
export const WARM_UP_ROUNDS = 20;

const MESSAGE = seededBytes('message', 50);

/** Valid keys, by name. The first is the one that the others are compared with. */
export function secretKeys(curve) {
  const top = 1n << BigInt(curve.order.toString(2).length - 1);
  const extremes = { one: 1n, 'n − 1': curve.order - 1n, 'the top bit': top, 'all ones': top - 1n };
  return [
    ['a random key', seededKeyPair(curve, 1).secretKey],
    ['another random key', seededKeyPair(curve, 2).secretKey],
    ...Object.entries(extremes).map(([name, value]) => [name, fromBigInt(value, curve.lengths.secretKey)]),
  ];
}

/** Scalars may also be zero, or not reduced. */
function secretScalars(curve) {
  const { length } = secretKeys(curve)[0][1];
  const invalidKeys = { zero: 0n, n: curve.order, 'every bit': (1n << BigInt(8 * length)) - 1n };
  return [
    ...secretKeys(curve).slice(0, 4),
    ...Object.entries(invalidKeys).map(([name, value]) => [name, fromBigInt(value, length)]),
  ];
}

/** Entropy with which a key's nonce comes after a fixed number of rejections. Their number may show, so it must agree. */
export function entropyFor({ order }, nonceWith) {
  // Where n is just below a power of two, no nonce is ever rejected.
  const rejections = Number(order >> BigInt(order.toString(2).length - 8)) < 0xe0 ? 1 : 0;
  for (let seed = 0; seed < 400; seed++) {
    const entropy = seededBytes(seed, 8);
    if (nonceWith(entropy).rejections === rejections) return entropy;
  }
  throw new Error('found no entropy that gives so many rejections');
}

/**
 * Signs in a chunk that a pool has made, by a worker's code, but on this thread so that it is recorded.
 * The chunk's other call has a key that is refused.
 */
function signAsWorker(scheme, message, key, options) {
  let queue;
  const dispatcher = new Dispatcher({ checkOpen() {}, schedule: (source) => (queue = source) });
  for (const each of [key, key.map(() => 0)]) pool.sign(dispatcher, scheme, message, each, options);
  const { job } = queue.take(2);
  const { module } = dataOf(scheme.curve ?? scheme);
  runCalls({ call: (operation, fields, numbers) => module.call(operation, fields, ...numbers) }, job.operation, job);
}

function operationsOn(curve) {
  const { Point, scalar } = curve;
  const data = dataOf(curve);
  const peer = seededKeyPair(curve, 'peer').publicKey;
  const prepared = curve.preparePublicKey(peer);

  const signing = (sign) => (key) => {
    const extraEntropy = entropyFor(curve, (entropy) => findNonce(curve, key, MESSAGE, entropy));
    sign(key, { extraEntropy, lowS: true });
    return findNonce(curve, key, MESSAGE, extraEntropy).nonce;
  };

  // An operation that returns bytes names one more secret that it has handled.
  const onKeys = {
    computeSecret: (key) => curve.computeSecret(key, peer, { cofactor: true }),
    'computeSecret with a prepared key': (key) => curve.computeSecret(key, prepared),
    'a batch': (key) =>
      callTeam(data, 'compute_secrets', [key, peer, key, peer], 0).subarray(-curve.lengths.sharedSecret),
    // Its worker claims nothing, so that both halves are recorded on this thread.
    'computeSecretSync, with both halves of a split': (key) => {
      const carrier = { findHelper: () => ({ index: 0, remote: { offer: () => true, collect() {} } }) };
      return computeSecretBeside(carrier, new Pacer(), data, key, peer);
    },
    "tinyEcdh's operations": (key) => {
      data.call('shared_point', [data.call('scalar_subtract', [key, new Uint8Array(key.length)]), peer], 1);
    },
    getPublicKey: (key) => void curve.getPublicKey(key, { format: 'hybrid' }),
    sign: signing((key, options) => curve.sign(MESSAGE, key, options)),
    'sign on a worker': signing((key, options) => signAsWorker(curve, MESSAGE, key, options)),
    'scalar.invert': (key) => scalar.invert(key),
  };
  const onScalars = {
    'Point.BASE.multiply': (k) => Point.BASE.multiply(k),
    'scalar arithmetic': (k) => scalar.add(scalar.multiply(k, scalar.reduce(k)), scalar.negate(k)),
  };
  const over = (secrets, operations) => Object.entries(operations).map(([name, action]) => ({ name, secrets, action }));

  // A point is as secret as the scalar that it is made from. Only whether it is zero may show, when it is encoded.
  const withPoint = (secrets) => secrets.map(([name, k]) => [name, k, Point.BASE.multiply(k)]);
  const other = Point.fromBytes(peer);
  return [
    ...over(secretKeys(curve), onKeys),
    ...over(secretScalars(curve), onScalars),
    ...over(withPoint(secretScalars(curve)), {
      'Point.multiply': (k, point) => point.multiply(k),
      'Point arithmetic': (_, point) => point.subtract(Point.BASE).double().equals(other),
    }),
    ...over(withPoint(secretKeys(curve)), {
      'Point encoding': (_, point) => ['compressed', 'hybrid'].map((format) => Point.fromBytes(point.toBytes(format))),
    }),
  ];
}

function dstuOperationsOn(scheme) {
  const digest = seededBytes('digest', 32);
  const findDstuNonce = dstuNonceFinder(scheme, digest);
  const signing = (sign) => (key) => {
    const nonceWith = (entropy) => findDstuNonce(key, entropy);
    const extraEntropy = entropyFor(scheme.curve, nonceWith);
    sign(key, { prehashed: true, extraEntropy });
    return nonceWith(extraEntropy).nonce;
  };
  const actions = {
    'DSTU getPublicKey': (key) => void scheme.getPublicKey(key),
    'DSTU keygen': (key) => void dataOf(scheme.curve).call('dstu_generate_key', [key]),
    'DSTU importKey': (key) => {
      dstu4145.importKey(dstuPkcs8(LITTLE_ENDIAN, sequence(namedCurve(scheme)), reversed(key)));
    },
    'DSTU sign': signing((key, options) => scheme.sign(digest, key, options)),
    'DSTU sign on a worker': signing((key, options) => signAsWorker(scheme, digest, key, options)),
  };
  return Object.entries(actions).map(([name, action]) => ({ name, secrets: secretKeys(scheme.curve), action }));
}

/** For each secret, the calls that an operation makes, into one module or any, and the secrets that they handle. */
export function record({ name, secrets, action }, moduleName) {
  const runs = secrets.map(([label, ...inputs]) => {
    let result;
    const calls = callsMadeBy(() => {
      result = action(...inputs);
    }).filter(({ module }) => module === (moduleName ?? module));
    return { label, calls, handled: [inputs[0], result].filter((bytes) => bytes instanceof Uint8Array) };
  });
  return { name, runs };
}

/** The operations of the module that reads and writes key files. */
export function recordKeyFiles(curveName) {
  const curve = getCurve(curveName);
  return ['pkcs8', 'sec1'].flatMap((type) =>
    ['pem', 'der'].map((format) => {
      const action = (key) => importKey(exportSecretKey(curve, key, { type, format }));
      return record({ name: `${type} as ${format}`, secrets: secretKeys(curve), action }, 'keys');
    }),
  );
}

/** The same as `prepareCurve`, for that module. */
export function prepareKeyFiles(curveName) {
  const operations = recordKeyFiles(curveName);
  const player = playerOf('keys');
  return { operations, player, states: { cold: player.snapshot() } };
}

/** A curve's operations, the calls that set it up, and those that then bring its tables. */
export function recordCurve(curveName) {
  const scheme = dstu4145[curveName];
  const curve = scheme?.curve ?? (curveName === DENSE_CURVE.name ? defineCurve(DENSE_CURVE) : getCurve(curveName));
  const { secretKey } = seededKeyPair(curve, 'warm-up');
  const peer = curve.getPublicKey(secretKey, { format: 'compressed' });
  const round = callsMadeBy(() => {
    curve.isValidPublicKey(curve.getPublicKey(secretKey, { format: 'compressed' }));
    for (const job of splitFields(callTeam(dataOf(curve), 'split_prepare', [secretKey, peer], 0))) {
      callTeam(dataOf(curve), 'split_run', [job]);
    }
  });
  const preparation = callsMadeBy(() => curve.preparePublicKey(seededKeyPair(curve, 'peer').publicKey));
  return {
    operations: [...operationsOn(curve), ...(scheme ? dstuOperationsOn(scheme) : [])].map((operation) =>
      record(operation),
    ),
    cold: callsMadeBy(() => {
      curve.isValidPublicKey(peer);
      callTeam(dataOf(curve), 'compute_secrets', [secretKey, peer], 0);
    }),
    warmUp: [...Array(WARM_UP_ROUNDS).fill(round).flat(), ...preparation],
  };
}

/** The operations of the module with the ciphers. The passphrase is as secret as the key, and differs with it. */
export function recordEncryption(curveName) {
  const curve = getCurve(curveName);
  const action = (key) => {
    const passphrase = Buffer.from(seededBytes(`${key}`, 16).map((byte) => 0x41 + (byte % 26)));
    decryptKey(encryptKey(exportSecretKey(curve, key), passphrase, { iterations: 3 }), passphrase);
    return passphrase;
  };
  // The salt and the IV are public, and would make the runs differ.
  const random = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(7));
  const operations = [record({ name: 'PBES2', secrets: secretKeys(curve), action }, 'key_encryption')];
  random.mockRestore();
  return operations;
}

/** The same as `prepareCurve`, for that module. */
export function prepareEncryption(curveName) {
  const operations = recordEncryption(curveName);
  const player = playerOf('key_encryption');
  return { operations, player, states: { cold: player.snapshot() } };
}

/**
 * A curve's recorded operations, and two states of its module's memory to play them from: before the tables that
 * repeated use brings, and with them.
 */
export function prepareCurve(moduleName, curveName) {
  const { operations, cold, warmUp } = recordCurve(curveName);
  const player = playerOf(moduleName);
  const own = (calls) => calls.filter(({ operation }) => operation in player.exports);
  const played = operations
    .map(({ name, runs }) => ({ name, runs: runs.map((run) => ({ ...run, calls: own(run.calls) })) }))
    .filter(({ runs }) => runs[0].calls.length > 0);
  const states = { cold: player.play(own(cold)).snapshot(), warm: player.play(own(warmUp)).snapshot() };
  return { operations: played, player, states };
}
