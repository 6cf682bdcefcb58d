// binary-curves/ecdh gives OpenSSL's results, and the main entry's errors.
import { createRequire } from 'node:module';
import * as main from 'binary-curves';
import * as ecdh from 'binary-curves/ecdh';
import { exportPublicKey, importKey, importPublicKey } from 'binary-curves/keys';
import { multiplyVartime } from 'binary-curves/lab';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { createCrypto } from 'binary-curves/webcrypto';
import { createPool } from 'binary-curves/workers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { concat, fromBigInt, hex, seededBytes, seededKeyPair, toBigInt } from '../support/bytes.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { opensslEcdh } from '../support/openssl.js';

const FORMATS = ['uncompressed', 'compressed', 'hybrid'];
const names = [163, 233, 283, 409, 571].flatMap((m) => [`K-${m}`, `B-${m}`].map((name) => main.getCurve(name).name));

test('it has the ten NIST curves, with nothing but key agreement', () => {
  expect(Object.keys(ecdh).sort()).toEqual(['BinaryCurvesError', ...names]);
  const members = ['name', 'lengths', 'keygen', 'getPublicKey', 'computeSecret', 'isValidPublicKey'];
  expect(Object.keys(ecdh.sect283k1)).toEqual(members);
  expect(Object.isFrozen(ecdh.sect283k1)).toBe(true);
});

/** A call's result, or the code and reason of its error. */
function outcomeOf(curve, method, args) {
  try {
    return curve[method](...args);
  } catch (error) {
    expect(error).toBeInstanceOf(ecdh.BinaryCurvesError);
    expect(error).toBeInstanceOf(main.BinaryCurvesError);
    return `${error.code} ${error.reason}`;
  }
}

describe.each(names)('%s', (name) => {
  const [curve, full] = [{ ...ecdh }[name], main.getCurve(name)];
  const { order, lengths } = full;
  const { secretKey, publicKey } = seededKeyPair(full, 'ecdh');

  test.each(FORMATS)('agrees with OpenSSL in both directions, with %s points', (format) => {
    const [ours, theirs] = [curve.keygen({ format }), opensslEcdh(name, secretKey)];
    expect(hex(ours.publicKey)).toBe(opensslEcdh(name, ours.secretKey).getPublicKey('hex', format));
    const secret = curve.computeSecret(ours.secretKey, theirs.getPublicKey(null, format));
    expect(secret).toStrictEqual(new Uint8Array(theirs.computeSecret(ours.publicKey)));
  });

  test('agrees with OpenSSL on the extreme keys, and with the cofactor', () => {
    for (const key of [1n, 2n, order >> 1n, (order >> 1n) + 1n, order - 2n, order - 1n, toBigInt(secretKey)]) {
      const bytes = fromBigInt(key, lengths.secretKey);
      expect(hex(curve.getPublicKey(bytes))).toBe(opensslEcdh(name, bytes).getPublicKey('hex'));
      const scaled = opensslEcdh(name, fromBigInt((key * full.cofactor) % order));
      expect(hex(curve.computeSecret(bytes, publicKey, { cofactor: true }))).toBe(hex(scaled.computeSecret(publicKey)));
    }
  });

  test("gives the main entry's result or error, whatever it is passed", () => {
    expect([curve.name, curve.lengths]).toEqual([name, lengths]);
    const hybrid = full.convertPublicKey(publicKey, 'hybrid');
    const oddities = [undefined, 'key', [1], new Uint8Array(0), Uint8Array.of(0), new Uint8Array(2 << 20)];
    const secretKeys = [
      ...[0n, order, order + 1n].map((value) => fromBigInt(value, lengths.secretKey)),
      ...[-9, -8, 1, 128 - lengths.secretKey, 129 - lengths.secretKey].map((more) =>
        fromBigInt(5n, lengths.secretKey + more),
      ),
      concat([1], fromBigInt(5n, 127)),
      ...oddities,
    ];
    const publicKeys = [
      ...Array.from({ length: 12 }, (_, seed) =>
        concat([2 + (seed % 2), 0], seededBytes(seed, lengths.sharedSecret - 1)),
      ),
      ...[0, 2, 5].map((prefix) => publicKey.with(0, prefix)),
      hybrid.with(0, hybrid[0] ^ 1),
      publicKey.with(1, 0xff),
      publicKey.with(-1, publicKey.at(-1) ^ 1),
      new Uint8Array(lengths.compressedPublicKey).with(0, 2),
      publicKey.subarray(1),
      full.preparePublicKey(publicKey),
      main.sect239k1.preparePublicKey(seededKeyPair(main.sect239k1, 0).publicKey),
      ...oddities,
    ];
    const options = [null, 'compressed', { format: 'raw' }, { cofactor: 1 }, { cofactr: true }];
    const calls = [
      ...secretKeys.flatMap((key) => [
        ['getPublicKey', key],
        ['computeSecret', key, publicKey],
        ['computeSecret', key, publicKey.with(0, 5)],
      ]),
      ...publicKeys.flatMap((key) => [
        ['isValidPublicKey', key],
        ['computeSecret', secretKey, key],
      ]),
      ...options.flatMap((it) => [
        ['keygen', it],
        ['getPublicKey', secretKey, it],
        ['computeSecret', secretKey, publicKey, it],
      ]),
    ];
    const [ours, theirs] = [curve, full].map((it) => calls.map(([method, ...args]) => outcomeOf(it, method, args)));
    expect(ours).toEqual(theirs);
    const reasons = ['PREFIX', 'COORDINATE', 'NOT_ON_CURVE', 'HYBRID_BIT', 'OUTSIDE_SUBGROUP', 'OTHER_CURVE'];
    expect(ours).toEqual(expect.arrayContaining(reasons.map((reason) => `INVALID_PUBLIC_KEY PUBLIC_KEY_${reason}`)));
  });

  test('draws a key again rather than reduce it', () => {
    const highBits = (0xffn << BigInt(order.toString(2).length)) % (1n << BigInt(8 * lengths.secretKey));
    const draws = [0n, order, (order - 1n) | highBits].map((draw) => fromBigInt(draw, lengths.secretKey));
    const spy = vi.spyOn(crypto, 'getRandomValues').mockImplementation(() => draws.shift());
    onTestFinished(() => spy.mockRestore());
    expect(toBigInt(curve.keygen().secretKey)).toBe(order - 1n);
  });
});

describe('given to another entry point', () => {
  const curve = ecdh.sect283k1;
  const { secretKey, publicKey } = seededKeyPair(main.sect283k1, 'others');
  const file = exportPublicKey(main.sect283k1, publicKey);
  const POINTER = /binary-curves\/ecdh.*import it from binary-curves$/;

  test.each(
    Object.entries({
      exportPublicKey: () => exportPublicKey(curve, publicKey),
      importPublicKey: () => importPublicKey(curve, file),
      createCrypto: () => createCrypto({ curves: [curve] }),
      importKey: () => importKey(file, { curve }),
      multiplyVartime: () => multiplyVartime(curve, secretKey, publicKey, { algorithm: 'tnaf' }),
    }),
  )('%s points to the main entry', (_, call) => expectThrow(call, 'INVALID_ARGUMENT', POINTER));

  test('a pool points to the main entry', async () => {
    const pool = await createPool();
    onTestFinished(() => pool.close());
    await expectRejection(pool.computeSecret(curve, secretKey, publicKey), 'INVALID_ARGUMENT', POINTER);
    await expectRejection(pool.computeSecrets(curve, [{ secretKey, publicKey }]), 'INVALID_ARGUMENT', POINTER);
    expectThrow(() => pool.computeSecretSync(curve, secretKey, publicKey), 'INVALID_ARGUMENT', POINTER);
  });

  test('tinyEcdh takes it, also from require', () => {
    const required = createRequire(import.meta.url)('binary-curves/ecdh').sect283k1;
    const [ours, theirs] = [required, main.sect283k1].map((it) => tinyEcdh(it).generateKeys(seededBytes('tiny', 36)));
    expect(ours).toEqual(theirs);
  });
});
