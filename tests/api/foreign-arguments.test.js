// Arguments as they come from other libraries: subclasses of arrays, arrays that have lost their memory, and unknown options.
import { sect163k1 as curve, defineCurve, sect283k1 } from 'binary-curves';
import { dstu163 } from 'binary-curves/dstu4145';
import { encryptKey, exportSecretKey, importKey } from 'binary-curves/keys';
import { multiplySplitSyncVartime, multiplySplitVartime } from 'binary-curves/lab';
import { createECDH, createPrivateKey, ECDH } from 'binary-curves/node';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { describe, expect, test } from 'vitest';
import { hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { definitionWith, ENTRY_POINTS, placesIn } from '../support/entry-points.js';
import { expectRejection, expectThrow, thrownBy } from '../support/errors.js';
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
      for (const bytes of [message, seededBytes('long', 3000)]) {
        const signature = await pool.sign(curve, untouchable(bytes), keys[0]);
        expect(signature).toEqual(curve.sign(bytes, secretKey));
        expect(await pool.verify(curve, untouchable(signature), untouchable(bytes), keys[1])).toBe(true);
      }
      for (const multiply of [multiplySplitVartime, multiplySplitSyncVartime]) {
        const { point } = await multiply(pool, curve, ...keys, { algorithm: 'tau-tau' });
        expect(hex(point.subarray(1, 22))).toBe(shared);
      }
    }
  });
});

describe('an array that has lost its memory', () => {
  function detached(bytes) {
    const array = Uint8Array.from(bytes);
    structuredClone(array.buffer, { transfer: [array.buffer] });
    return array;
  }
  function shrunk(bytes) {
    const array = new Uint8Array(new ArrayBuffer(bytes.length, { maxByteLength: bytes.length }), 0, bytes.length);
    array.buffer.resize(0);
    return array;
  }
  const takesBytes = ({ valid }) => valid instanceof Uint8Array;

  test.each(ENTRY_POINTS.filter(([, , args]) => placesIn(args).some(takesBytes)))(
    'is refused by %s',
    (_, call, args) => {
      for (const { valid, withValue } of placesIn(args).filter(takesBytes)) {
        for (const lose of [detached, shrunk]) {
          expect(thrownBy(() => call(...withValue(lose(valid))))).toMatchObject({
            code: 'INVALID_ARGUMENT',
            reason: 'ARGUMENT_DETACHED',
          });
        }
      }
    },
  );

  test('is not an empty passphrase', () => {
    const passphrase = detached(message);
    expectThrow(() => encryptKey(pem, passphrase), 'INVALID_ARGUMENT', /passphrase has lost its bytes/);
    const options = { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc' };
    for (const lost of [passphrase, passphrase.buffer]) {
      expect(() => createPrivateKey(pem).export({ ...options, passphrase: lost })).toThrow(/lost its bytes|detached/);
    }
  });

  test('fails its own pair of a batch', async () => {
    const { pool } = await watchedPool();
    const pairs = [detached(secretKey), secretKey].map((key) => ({ secretKey: key, publicKey }));
    const [lost, secret] = await pool.computeSecrets(curve, pairs);
    expect([lost.reason, hex(secret)]).toEqual(['ARGUMENT_DETACHED', shared]);
  });
});

describe('an unknown option', () => {
  const unknown = { code: 'INVALID_ARGUMENT', reason: 'OPTION_UNKNOWN' };
  const isOptions = (argument) => argument.constructor === Object && argument !== curve && !argument.poly;

  test.each(ENTRY_POINTS.filter(([, , args]) => isOptions(args.at(-1))))('is refused by %s', (_, call, args) => {
    const withOption = (value) => args.with(-1, { ...args.at(-1), password: value });
    for (const value of ['hunter2', false, null]) {
      const error = thrownBy(() => call(...withOption(value)));
      expect(error).toMatchObject(unknown);
      expect(error.message).not.toContain('hunter2');
      for (const name of ['password', ...Object.keys(args.at(-1))]) expect(error.message).toContain(name);
    }
    expect(() => call(...withOption(undefined))).not.toThrow();
  });

  const withoutOptions =
    /^(curve\.(prepare|isValid|convert)|ecdh\.isValid|tiny\.(generate|shared)|dstu163\.(de)?compress)/;
  test.each(ENTRY_POINTS.filter(([name]) => withoutOptions.test(name)))(
    'is refused by %s, which has none',
    (_, call, args) => {
      expect(thrownBy(() => call(...args, { cofactor: true }))).toMatchObject(unknown);
    },
  );

  test.each([
    ['a curve in place of the options', () => importKey(pem, sect283k1)],
    ['an inherited one', () => curve.sign(message, secretKey, Object.create({ hashAlgorithm: 'sha512' }))],
    ['keygen', () => curve.keygen({ isCompressed: true })],
    ['DSTU keygen, which has none', () => dstu163.keygen({ format: 'compressed' })],
    ['DSTU getPublicKey, which has none', () => dstu163.getPublicKey(secretKey, { format: 'compressed' })],
    ["ECDSA's, in DSTU", () => dstu163.sign(message, secretKey, { format: 'der' })],
  ])('is refused: %s', (_, call) => expect(thrownBy(call)).toMatchObject(unknown));

  test.each([curve, dstu163])("is not one of sign's, when $name verifies", (scheme) => {
    const options = { prehashed: true, extraEntropy: true };
    const signature = scheme.sign(message, secretKey, options);
    expect(scheme.verify(signature, message, scheme.getPublicKey(secretKey), options)).toBe(true);
  });

  test('is refused by the pool', async () => {
    const { pool } = await watchedPool();
    const [options, words] = [{ useCofactor: true }, /unknown option 'useCofactor'/];
    await expectRejection(pool.computeSecret(curve, secretKey, publicKey, options), 'INVALID_ARGUMENT', words);
    await expectRejection(pool.computeSecrets(curve, [], options), 'INVALID_ARGUMENT', words);
    expectThrow(() => pool.computeSecretSync(curve, secretKey, publicKey, options), 'INVALID_ARGUMENT', words);
  });
});
