// Arguments as they come from other libraries: subclasses of arrays, and options in another spelling.
import { createPrivateKey } from 'node:crypto';
import { sect163k1 as curve, defineCurve, sect571r1, wtls3 } from 'binary-curves';
import { exportPublicKey, exportSecretKey, importKey } from 'binary-curves/keys';
import { multiplySplitSyncVartime, multiplySplitVartime } from 'binary-curves/lab';
import { createECDH, ECDH } from 'binary-curves/node';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { describe, expect, test } from 'vitest';
import { hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { definitionWith, ENTRY_POINTS, placesIn } from '../support/entry-points.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { opensslEcdh } from '../support/openssl.js';
import { watchedPool } from '../support/pool.js';

const { secretKey, publicKey } = seededKeyPair(curve, 'foreign');
const shared = hex(opensslEcdh(curve.name, secretKey).computeSecret(publicKey));
const message = seededBytes('message', 32);
const pem = exportSecretKey(curve, secretKey);

/** The same bytes, inside a larger buffer, in an array all of whose methods and getters throw. */
function untouchable(bytes) {
  const array = new Uint8Array(new ArrayBuffer(bytes.length + 7), 3, bytes.length);
  array.set(bytes);
  return forbidMembers(array, Object.getPrototypeOf(Uint8Array.prototype));
}

function forbidMembers(object, prototype, allowed = []) {
  for (const key of Reflect.ownKeys(prototype).filter((key) => !allowed.includes(key))) {
    Object.defineProperty(object, key, { get: () => expect.unreachable(`${String(key)} was read`) });
  }
  return object;
}

describe("no member of a caller's array is used", () => {
  const comparable = (result) => result?.toBytes?.() ?? result?.Point?.BASE.toBytes() ?? result;
  const holdsBytes = ({ valid }) => valid instanceof Uint8Array;

  test.each(ENTRY_POINTS.filter(([, , args]) => placesIn(args).some(holdsBytes)))('by %s', (_, call, args) => {
    for (const { valid, withValue } of placesIn(args).filter(holdsBytes)) {
      expect(comparable(call(...withValue(untouchable(valid))))).toEqual(comparable(call(...args)));
    }
  });

  test('when a long message is hashed in pieces', () => {
    class Packet extends Uint8Array {
      constructor(from) {
        super(from.length);
        this.set(from);
      }
    }
    const long = seededBytes('long', 100_000);
    for (const same of [new Packet(long), untouchable(long)]) {
      expect(curve.sign(same, secretKey)).toEqual(curve.sign(long, secretKey));
      expect(curve.verify(curve.sign(long, secretKey), same, publicKey)).toBe(true);
    }
  });

  test.each(['length', 'constructor', 'slice', 'subarray', 'buffer', 'reduce'])(
    'if only its %s is replaced',
    (member) => {
      const replaced = (bytes) => forbidMembers(bytes.slice(), { [member]: true });
      const [long, tiny] = [seededBytes('long', 40_000), tinyEcdh(curve)];
      const random = seededBytes('random', 24);
      const peer = tiny.publicKeyFromSec1(publicKey);
      expect(curve.sign(replaced(long), replaced(secretKey))).toEqual(curve.sign(long, secretKey));
      expect(tiny.generateKeys(replaced(random))).toEqual(tiny.generateKeys(random));
      expect(tiny.sharedSecret(replaced(random), replaced(peer))).toEqual(tiny.sharedSecret(random, peer));
    },
  );

  test('by importKey or defineCurve', () => {
    expect(importKey(untouchable(Buffer.from(pem))).secretKey).toEqual(secretKey);
    const poly = forbidMembers([163, 7, 6, 3, 0], Array.prototype, ['length']);
    expect(defineCurve({ ...definitionWith(publicKey), poly }).Point.BASE.toBytes()).toEqual(publicKey);
  });

  test("by Node's class", () => {
    const ecdh = createECDH(curve.name).setPrivateKey(untouchable(secretKey));
    const view = forbidMembers(new DataView(publicKey.buffer), DataView.prototype);
    for (const key of [untouchable(publicKey), view]) {
      expect(ecdh.computeSecret(key, null, 'hex')).toBe(shared);
      expect(ECDH.convertKey(key, curve.name, null, 'hex')).toBe(hex(publicKey));
    }
  });

  test('by the pool', async () => {
    const keys = [secretKey, publicKey].map(untouchable);
    for (const workers of [1, 2]) {
      const { pool } = await watchedPool({ workers });
      const [batched] = await pool.computeSecrets(curve, [{ secretKey: keys[0], publicKey: keys[1] }]);
      const secrets = [batched, await pool.computeSecret(curve, ...keys), pool.computeSecretSync(curve, ...keys)];
      expect(secrets.map(hex)).toEqual([shared, shared, shared]);
      for (const multiply of [multiplySplitVartime, multiplySplitSyncVartime]) {
        const { point } = await multiply(pool, curve, ...keys, { algorithm: 'tau-tau' });
        expect(hex(point.subarray(1, 22))).toBe(shared);
      }
    }
  });
});

describe("another library's option", () => {
  const signature = curve.sign(message, secretKey);
  const cipher = { cipher: 'aes-256-cbc', passphrase: 'hunter2' };
  const calls = {
    keygen: (options) => curve.keygen(options).publicKey.length,
    getPublicKey: (options) => curve.getPublicKey(secretKey, options),
    computeSecret: (options) => curve.computeSecret(secretKey, publicKey, options),
    sign: (options) => curve.sign(message, secretKey, options),
    verify: (options) => curve.verify(signature, message, publicKey, options),
    importKey: (options) => importKey(pem, options),
    exportSecretKey: (options) => exportSecretKey(curve, secretKey, options),
    exportPublicKey: (options) => exportPublicKey(curve, publicKey, options),
    tinyEcdh: (options) => tinyEcdh(curve, options).publicKeyFromSec1(publicKey),
  };
  const each = (names, rows) => names.flatMap((name) => rows.map((row) => [name, ...row]));

  test.each([
    ...each(Object.keys(calls), [[{ namedCurve: 'sect571r1' }, /getCurve/]]),
    ...each(
      ['sign', 'verify'],
      [
        [{ prehash: false }, /use prehashed/],
        [{ prehash: true, prehashed: true }, /use prehashed/],
        [{ dsaEncoding: 'der' }, /use format/],
        [{ dsaEncoding: 'ieee-p1363', format: 'der' }, /use format/],
        [{ der: true }, /use format/],
        [{ canonical: true }, /use lowS/],
        [{ strict: true }, /use lowS/],
        [{ recovered: true }, /recovery bit/],
      ],
    ),
    ...each(
      ['keygen', 'getPublicKey'],
      [
        [{ isCompressed: true }, /format: 'compressed'/],
        [{ publicKeyEncoding: { type: 'spki', format: 'pem' } }, /exportPublicKey/],
        [{ privateKeyEncoding: { type: 'pkcs8', format: 'pem', ...cipher } }, /exportSecretKey/],
      ],
    ),
    ...each(['exportSecretKey', 'exportPublicKey'], [[{ paramEncoding: 'explicit' }, /defineCurve/]]),
    ['exportSecretKey', cipher, /encryptKey/],
    ['exportSecretKey', { passphrase: '' }, /encryptKey/],
    ['exportPublicKey', { type: 'pkcs1' }, /'spki'/],
  ])('is refused by %s: %j', (name, options, remedy) => {
    expectThrow(() => calls[name](options), 'INVALID_ARGUMENT', remedy);
  });

  test.each([
    ...each(Object.keys(calls), [
      [{ namedCurve: 'K-163' }],
      [{ namedCurve: wtls3.name }],
      [{ name: 'ECDSA', unheardOf: 1, namedCurve: undefined }],
    ]),
    ...each(
      ['sign', 'verify'],
      [
        [{ prehash: true, dsaEncoding: 'ieee-p1363', der: false, canonical: false, recovered: false }],
        [
          { prehash: false, dsaEncoding: 'der', canonical: true },
          { prehashed: true, format: 'der', lowS: true },
        ],
      ],
    ),
    ['getPublicKey', { isCompressed: true }, { format: 'compressed' }],
    ['importKey', { format: 'pem', type: 'pkcs8', passphrase: 'not needed' }],
    ['exportSecretKey', { cipher: undefined, passphrase: null, paramEncoding: 'named' }],
    ['exportPublicKey', { type: 'spki', ...cipher }],
  ])('changes nothing in %s: %j', (name, foreign, ours = {}) => {
    expect(calls[name]({ ...foreign, ...ours })).toEqual(calls[name](ours));
  });

  test('is refused if importKey would need the passphrase', () => {
    const encrypted = createPrivateKey(pem).export({ type: 'pkcs8', format: 'pem', ...cipher });
    expectThrow(() => importKey(encrypted, cipher), 'INVALID_ARGUMENT', /decryptKey/);
  });

  test('is refused by the pool', async () => {
    const { pool } = await watchedPool();
    const options = { namedCurve: sect571r1.name };
    await expectRejection(pool.computeSecret(curve, secretKey, publicKey, options), 'INVALID_ARGUMENT', /getCurve/);
    await expectRejection(pool.computeSecrets(curve, [], options), 'INVALID_ARGUMENT', /getCurve/);
    expectThrow(() => pool.computeSecretSync(curve, secretKey, publicKey, options), 'INVALID_ARGUMENT', /getCurve/);
  });
});
