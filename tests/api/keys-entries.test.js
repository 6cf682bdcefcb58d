// Containers, and the lists of all that a file holds.
import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BinaryCurvesError } from 'binary-curves';
import * as dstu4145 from 'binary-curves/dstu4145';
import * as keys from 'binary-curves/keys';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, hex } from '../support/bytes.js';
import { dstuPkcs8, LITTLE_ENDIAN, namedCurve, reversed, seededDstuKeyPair } from '../support/dstu4145.js';
import { expectThrow, thrownBy } from '../support/errors.js';
import {
  bag,
  certificate,
  certificateRequest,
  der,
  fieldsOf,
  integer,
  oid,
  opensslKey,
  pem,
  pkcs7,
  pkcs12,
  sequence,
} from '../support/key-files.js';
import { describeVectors, readOwnVectors } from '../support/vectors.js';

const { decryptEntries, decryptKey, encryptKey, readEntries } = keys;
const decode = (text) => new Uint8Array(Buffer.from(text, 'base64'));
const cases = readOwnVectors('containers.json').cases.map((it) => ({ ...it, file: decode(it.base64) }));
const casesThat = (must) => cases.filter((it) => it.must === must);
const named = (kind) => cases.find((it) => it.kind === kind);
const publicKeyOf = (file, { importKey } = dstu4145) => hex(importKey(file).publicKey);

test('readEntries lists every key and certificate of any algorithm, in order', () => {
  const [key, prime] = [opensslKey('sect163k1'), opensslKey('prime256v1')];
  const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const [root, leaf] = [certificate(rsa.privateKey, 'root'), certificate(key.privateKey, 'device', { issuer: 'root' })];
  const asDer = { type: 'pkcs1', format: 'der' };
  const blocks = [
    ['certificate', root],
    ['secretKey', prime.file('pkcs8', 'der')],
    ['secretKey', rsa.privateKey.export(asDer)],
    ['publicKey', rsa.publicKey.export(asDer)],
    ['request', certificateRequest(key.privateKey, 'device')],
    ['publicKey', key.file('spki', 'der')],
    ['secretKey', key.file('sec1', 'der')],
  ];
  const file = blocks.map(([, bytes]) => pem('KEY', bytes)).join('') + pem('EC PARAMETERS', key.parameters);
  const expected = [...blocks, ['certificate', leaf], ['certificate', root]];
  const entries = readEntries(file + pem('PKCS7', pkcs7(leaf, root)));
  expect(entries).toStrictEqual(expected.map(([type, bytes]) => ({ type, der: new Uint8Array(bytes) })));
  expect(entries.map((it) => it.der.buffer.byteLength)).toEqual(expected.map(([, bytes]) => bytes.length));
  expect(decryptEntries(file, 'unused')).toStrictEqual(entries.slice(0, -2));

  const locked = encryptKey(key.file('sec1') + pem('CERTIFICATE', leaf), 'x', { iterations: 1 });
  expect(thrownBy(() => readEntries(locked)).reason).toBe('KEY_FILE_ENCRYPTED');
  expect(decryptEntries(locked, 'x').map((it) => hex(it.der))).toEqual([key.file('pkcs8', 'der'), leaf].map(hex));
});

test('the functions without options refuse one', () => {
  const { file, passphrase } = named('dstu-jks');
  const { curve } = dstu4145.dstu257;
  for (const [call, ...args] of [
    [readEntries, file],
    [decryptKey, file, passphrase],
    [keys.importPublicKey, curve, file],
    [keys.importSecretKey, curve, file],
    [keys.verifyCertificateSignature, file, file],
    [dstu4145.verifyCertificateSignature, file, file],
  ]) {
    expect(thrownBy(() => call(...args, { passphrase })).reason).toBe('OPTION_UNKNOWN');
    expectThrow(() => call(...args, passphrase), 'INVALID_ARGUMENT', /too many/);
  }
});

describe("other libraries' DSTU 4145", () => {
  test.each(casesThat('read'))('$kind is read', ({ file, publicKey }) => expect(publicKeyOf(file)).toBe(publicKey));

  test.each(casesThat('refuse'))('$kind is refused', ({ file }) => {
    expectThrow(() => dstu4145.importKey(file), 'INVALID_KEY_FILE', /signer/);
  });

  test.each(casesThat('signed'))('$kind is signed', ({ file, issuer }) => {
    expect(dstu4145.verifyCertificateSignature(file, issuer)).toBe(true);
  });

  test.each(casesThat('verify'))('$kind on $scheme verify', ({ file, scheme, publicKey }) => {
    const verify = (text) => ({ ...dstu4145 })[scheme].verify(file, Buffer.from(text), fromHex(publicKey));
    expect(['hello', 'hullo'].map(verify)).toEqual([true, false]);
  });
});

describe.each(casesThat('decrypt'))('$kind', ({ file, passphrase, publicKey }) => {
  test('opens with its passphrase alone', () => {
    const key = dstu4145.importKey(decryptKey(file, passphrase));
    expect(hex(key.scheme.getPublicKey(key.secretKey))).toBe(publicKey);
    expect(decryptEntries(file, passphrase).map((it) => publicKeyOf(it.der))).toContain(publicKey);
    for (const wrong of ['', `${passphrase} `, 'пароль']) {
      for (const open of [decryptKey, decryptEntries]) expectThrow(() => open(file, wrong), 'WRONG_PASSPHRASE');
    }
    expectThrow(() => dstu4145.importKey(file), 'INVALID_KEY_FILE', /decryptKey/);
  });
});

test.each([
  ['dstu-jks', 1],
  ['dstu-iit-key6', 7],
  ['dstu-pfx-gost28147', 23],
])('%s has a MAC, so a change or a cut gives the same key or a refusal', (kind, step) => {
  const { file, passphrase, publicKey } = named(kind);
  const outcomes = new Set([publicKey]);
  for (let place = 0; place < file.length; place += step) {
    for (const damaged of [file.with(place, file[place] ^ (1 << (place % 8))), file.subarray(0, place)]) {
      try {
        outcomes.add(publicKeyOf(decryptKey(damaged, passphrase)));
      } catch (error) {
        expect(error).toBeInstanceOf(BinaryCurvesError);
        outcomes.add('refused');
      }
    }
  }
  expect(outcomes).toEqual(new Set([publicKey, 'refused']));
});

describe('GOST 28147 in CFB mode', () => {
  const { file, passphrase } = named('dstu-pbes2-gost28147');
  const withCount = (count) => {
    const [[scheme, steps], data] = [fieldsOf(fieldsOf(file)[0]), fieldsOf(file)[1]];
    const [[derivation, cost], cipher] = [fieldsOf(fieldsOf(steps)[0]), fieldsOf(steps)[1]];
    const changed = sequence(derivation, sequence(...fieldsOf(cost).with(1, integer(count))));
    return sequence(sequence(scheme, sequence(changed, cipher)), data);
  };

  test('has no padding, yet no wrong passphrase gives a key', () => {
    const quick = withCount(1);
    const codes = Array.from({ length: 3000 }, (_, guess) => thrownBy(() => decryptKey(quick, `${guess}`)).code);
    expect(new Set(codes)).toEqual(new Set(['WRONG_PASSPHRASE']));
  });

  test('counts each iteration of its hash three times', () => {
    expectThrow(() => decryptKey(withCount(3_333_334), passphrase), 'INVALID_KEY_FILE', /10,000,000/);
  });
});

test.each(casesThat('entry'))(
  'decryptEntries finds the key of $kind',
  ({ file, passphrase, keyPassphrase, name, publicKey }) => {
    const entries = decryptEntries(file, passphrase, { keyPassphrase });
    const isWanted = (it) => {
      try {
        return publicKeyOf(it.der, keys) === publicKey;
      } catch {
        return false;
      }
    };
    const found = entries.filter(isWanted);
    expect(found.map((it) => it.type)).toEqual(['secretKey', 'certificate']);
    if (name) expect(found.map((it) => it.name)).toEqual([name, name]);
    const refusal = thrownBy(() => keys.importKey(decryptKey(file, passphrase)));
    expect(refusal.message).toMatch(keyPassphrase ? /decryptEntries, as keyPassphrase/ : /decryptEntries/);
  },
);

test("a keystore from Java has its aliases, and its key's own passphrase", () => {
  const { base64, alias, publicKey } = readOwnVectors('keystore.json');
  const entries = decryptEntries(base64, 'сховище-🔑', { keyPassphrase: 'key pass' });
  expect(entries.map(({ type, name }) => [type, name]).sort()).toEqual(
    [
      ['certificate', 'trusted'],
      ['certificate', alias],
      ['certificate', undefined],
      ['secretKey', alias],
    ].sort(),
  );
  expect(entries.filter((it) => it.name === alias).map((it) => publicKeyOf(it.der, keys))).toEqual([
    publicKey,
    publicKey,
  ]);
  expect(thrownBy(() => decryptKey(base64, 'сховище-🔑')).reason).toBe('WRONG_KEY_PASSPHRASE');
});

test("a store's keys may be under either passphrase", () => {
  const sealed = (key, passphrase) =>
    bag(2, key.privateKey.export({ type: 'pkcs8', format: 'der', cipher: 'aes-128-cbc', passphrase }));
  const both = [opensslKey('sect163k1'), opensslKey('sect233r1')];
  const store = pkcs12(concat(sealed(both[0], 'store'), sealed(both[1], 'other')));
  const entries = decryptEntries(store, 'store', { keyPassphrase: 'other' });
  expect(entries.map((it) => publicKeyOf(it.der, keys))).toEqual(both.map((it) => hex(it.publicKey)));
  expectThrow(() => decryptEntries(store, 'store', { keyPassphrase: 'wrong' }), 'WRONG_PASSPHRASE');
  expectThrow(() => readEntries(store), 'INVALID_KEY_FILE', /decryptEntries/);
});

test.each([dstu4145.dstu163, dstu4145.dstu233, dstu4145.dstu257, dstu4145.dstu431])(
  'an ECPrivateKey with a short secret is no bare key on $name',
  (scheme) => {
    for (const missing of [1, 2, 6]) {
      const secretKey = seededDstuKeyPair(scheme, 'short').secretKey.fill(0, 0, missing);
      const inner = sequence(integer(1), der(4, secretKey.subarray(missing)));
      const file = dstuPkcs8(LITTLE_ENDIAN, sequence(namedCurve(scheme)), inner);
      expect(dstu4145.importKey(file).secretKey).toEqual(secretKey);
    }
  },
);

test("IIT's second key is an entry of its own, and leaves the first", () => {
  const { dstu257, dstu431 } = dstu4145;
  const [first, second] = [dstu257, dstu431].map((scheme) => seededDstuKeyPair(scheme, 'iit'));
  const attribute = (arc, value) => sequence(oid(`2b06010401819746010102${arc}`), der(0x31, value));
  const bits = reversed(second.secretKey).map((byte) =>
    parseInt([...byte.toString(2).padStart(8, 0)].reverse().join(''), 2),
  );
  const attributes = der(0xa0, attribute('03', der(3, [2], bits)), attribute('02', sequence(namedCurve(dstu431))));
  const bare = [LITTLE_ENDIAN, sequence(namedCurve(dstu257)), reversed(first.secretKey)];
  const file = dstuPkcs8(...bare, attributes);
  expect(dstu4145.importKey(file)).toMatchObject(first);
  const entries = readEntries(file);
  expect(entries.map((it) => dstu4145.importKey(it.der))).toMatchObject([first, second]);
  expect(entries[0].der).toEqual(dstuPkcs8(...bare));
  expectThrow(() => encryptKey(file, 'x'), 'INVALID_KEY_FILE', /different keys.*readEntries/);
});

describeVectors('real files', () => {
  const real = (name) => readFileSync(join(process.env.BINARY_CURVES_VECTORS, 'dstu4145/real', name));
  const keysIn = (name, passphrase) => decryptEntries(real(name), passphrase).map((it) => publicKeyOf(it.der));

  test.each([
    ['Key-6.dat', 'tect4', '040180ebb53e52ea', 2],
    ['Key-6.pfx', 'testplat2021', '04018080da52df34', 2],
    ['STORE_A040.dat', 'password', '040165ec10aee952', 1],
  ])('%s opens', (name, passphrase, start, count) => {
    const found = keysIn(name, passphrase);
    expect([found[0].slice(0, 16), new Set(found).size]).toEqual([start, count]);
    expectThrow(() => keysIn(name, 'wrong'), 'WRONG_PASSPHRASE');
  });

  test('the two keys of Key-6.dat have the identifiers that it states', () => {
    const plain = hex(decryptKey(real('Key-6.dat'), 'tect4'));
    for (const entry of decryptEntries(real('Key-6.dat'), 'tect4')) {
      const { scheme, publicKey } = dstu4145.importKey(entry.der);
      expect(plain).toContain(hex(dstu4145.digest(der(4, scheme.compressPublicKey(publicKey)))));
    }
  });

  test("Diia's container has the keys of its two certificates, and the first signed the documents", () => {
    const certified = ['sign', 'kep'].map((use) => publicKeyOf(real(`diia-test-${use}.cer`)));
    expect(keysIn('test-diia.p12', 'testpassword')).toEqual(certified);
    for (const kind of ['bes', 't', 'detached']) expect(publicKeyOf(real(`cades-${kind}.p7s`))).toBe(certified[0]);
  });

  test('each certificate finds its issuer in a bundle', () => {
    const files = ['root-ca-2020', '../root-ca-2012', 'justice-ca', 'diia-ca', 'diia-test-sign'].map((it) =>
      real(`${it}.cer`),
    );
    for (const file of files) expect(dstu4145.verifyCertificateSignature(file, concat(...files))).toBe(true);
  });
});
