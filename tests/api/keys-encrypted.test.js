import { createCipheriv, createHmac, createPrivateKey, generateKeyPairSync, pbkdf2Sync, scryptSync } from 'node:crypto';
import { BinaryCurvesError, curve2251, getCurve, sect233r1 } from 'binary-curves';
import { decryptKey, encryptKey, exportSecretKey, importKey, importSecretKey } from 'binary-curves/keys';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, hex, seededKeyPair, toBigInt } from '../support/bytes.js';
import { expectThrow, thrownBy } from '../support/errors.js';
import {
  asBer,
  bag,
  base64,
  certificate,
  der,
  fieldsOf,
  integer,
  oid,
  opensslKey,
  pem,
  pkcs12,
  sec1,
  sequence,
  valueIn,
} from '../support/key-files.js';
import { sharedCurveNames } from '../support/openssl.js';
import { load } from '../support/replay.js';
import { readOwnVectors } from '../support/vectors.js';

const PASSPHRASE = 'пароль-é-🔑';
const CIPHERS = ['aes-128-cbc', 'aes-192-cbc', 'aes-256-cbc', 'des-ede3-cbc'];
const key = opensslKey('sect233r1');
const byOpenssl = (type, format, cipher = 'aes-256-cbc', { privateKey } = key) =>
  privateKey.export({ type, format, cipher, passphrase: PASSPHRASE });
const openedByOpenssl = (file, passphrase = PASSPHRASE) =>
  createPrivateKey({ key: file, passphrase, type: 'pkcs8', format: typeof file === 'string' ? 'pem' : 'der' }).export({
    type: 'pkcs8',
    format: 'pem',
  });

const octets = (length) => der(4, new Uint8Array(length));
const AES = sequence(oid('60864801650304012a'), octets(16));
const pbes2 = (derivation, cipher = AES) => sequence(oid('2a864886f70d01050d'), sequence(derivation, cipher));
const pbkdf2 = (count, salt = 8) => sequence(oid('2a864886f70d01050c'), sequence(octets(salt), integer(count)));
const scrypt = (...costs) => sequence(oid('2b06010401da47040b'), sequence(octets(8), ...costs.map(integer)));
const encryptedBy = (algorithm, data = octets(32)) => sequence(algorithm, data);

describe('decryptKey', () => {
  const samples = readOwnVectors('encrypted-keys.json');

  test.each(samples.cases)('opens $kind', ({ passphrase, holds, base64: digits }) => {
    const file = Buffer.from(digits, 'base64');
    const { publicKey, secretKey } = importKey(decryptKey(file, passphrase));
    expect([hex(publicKey), secretKey && hex(secretKey)]).toEqual([
      samples.publicKey,
      holds === 'key' ? samples.secretKey : undefined,
    ]);
    expectThrow(() => decryptKey(file, 'пароль'), 'WRONG_PASSPHRASE');
  });

  test.each(CIPHERS)('opens what OpenSSL encrypts with %s', (cipher) => {
    for (const [type, format] of [
      ['pkcs8', 'pem'],
      ['pkcs8', 'der'],
      ['sec1', 'pem'],
    ]) {
      for (const passphrase of [PASSPHRASE, Buffer.from(PASSPHRASE)]) {
        expect(hex(decryptKey(byOpenssl(type, format, cipher), passphrase))).toBe(hex(key.file(type, 'der')));
      }
    }
  });

  test.each(['pkcs8', 'sec1'])('opens %s however it was saved', (type) => {
    const text = byOpenssl(type, 'pem');
    const chain = pem('CERTIFICATE', certificate(key.privateKey, 'device'));
    for (const file of [
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', ' '),
      JSON.stringify(text),
      Buffer.from(`\uFEFF${text}`, 'utf16le'),
      base64(Buffer.from(text)),
      `Bag Attributes\n${pem('EC PARAMETERS', key.parameters)}${chain}${text}`,
      asBer(byOpenssl('pkcs8', 'der'), 'indefinite'),
    ]) {
      expect(importSecretKey(sect233r1, decryptKey(file, PASSPHRASE))).toEqual(key.secretKey);
    }
    expectThrow(() => decryptKey(encodeURIComponent(text), PASSPHRASE), 'INVALID_KEY_FILE', /URL/);
    expectThrow(
      () => decryptKey(text.replace(/.{4}\n-----END/, '\n-----END'), PASSPHRASE),
      'INVALID_KEY_FILE',
      /cut off/,
    );
  });

  test('passes a plain file through, as DER', () => {
    for (const format of ['pem', 'der'])
      expect(hex(decryptKey(key.file('sec1', format), ''))).toBe(hex(key.file('sec1', 'der')));
    const largest = der(0x30, der(5, new Uint8Array(2 ** 21 - 10)));
    expect(Buffer.from(decryptKey(largest, 'x'.repeat(1024))).equals(largest)).toBe(true);
    expectThrow(() => decryptKey(concat(largest, [0]), ''), 'INVALID_KEY_FILE', /2 MB/);
  });

  test("leaves it to the import to name another algorithm's key", () => {
    const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 });
    for (const type of ['pkcs1', 'pkcs8']) {
      expectThrow(
        () => importKey(decryptKey(byOpenssl(type, 'pem', undefined, rsa), PASSPHRASE)),
        'INVALID_KEY_FILE',
        /RSA/,
      );
    }
  });

  test('calls every wrong passphrase wrong, also the one in 256 that gives valid padding', () => {
    const withoutMac = samples.cases.find(({ kind }) => kind.includes('no MAC, one iteration'));
    const files = [
      byOpenssl('sec1', 'pem'),
      encryptKey(key.file('sec1'), PASSPHRASE, { iterations: 1 }),
      withoutMac.base64,
    ];
    for (const file of files) {
      const codes = Array.from({ length: 1500 }, (_, guess) => thrownBy(() => decryptKey(file, `${guess}`)).code);
      expect(new Set(codes)).toEqual(new Set(['WRONG_PASSPHRASE']));
    }
  });

  function underAes(derivation, secret) {
    const cipher = createCipheriv('aes-256-cbc', secret, new Uint8Array(16));
    return encryptedBy(pbes2(derivation), der(4, cipher.update(key.file('pkcs8', 'der')), cipher.final()));
  }
  const opens = (file, passphrase = 'x') =>
    expect(importKey(decryptKey(file, passphrase)).secretKey).toEqual(key.secretKey);

  test.each([
    [2, 1, 1],
    [16, 3, 5],
    [4, 40_000, 1],
  ])('runs scrypt as OpenSSL does, with N, r, p = %i, %i, %i', (N, r, p) => {
    opens(underAes(scrypt(N, r, p), scryptSync('x', new Uint8Array(8), 32, { N, r, p, maxmem: 2 ** 27 })));
  });

  test('runs scrypt in 256 MB after it has in 128 MB', { timeout: 60_000 }, () => {
    for (const N of [2 ** 17, 2 ** 18]) {
      opens(underAes(scrypt(N, 8, 1), scryptSync('x', new Uint8Array(8), 32, { N, maxmem: 2 ** 29 })));
    }
  });

  const HMAC_SHA1 = sequence(oid('2a864886f70d0207'));
  const macOf = (count) => () => sequence(sequence(sequence(oid('2b0e03021a')), octets(20)), octets(8), integer(count));
  const bagOf = (count) => bag(2, encryptedBy(pbes2(pbkdf2(count))));
  const plainKey = bag(1, key.file('pkcs8', 'der'));
  const pbmac1 = (count, length) => (safes) => {
    const derivation = sequence(oid('2a864886f70d01050c'), sequence(octets(8), integer(count), integer(length)));
    const tag = createHmac('sha1', pbkdf2Sync('x', new Uint8Array(8), 1, length, 'sha1'))
      .update(safes)
      .digest();
    return sequence(
      sequence(sequence(oid('2a864886f70d01050e'), sequence(derivation, HMAC_SHA1)), der(4, tag)),
      octets(8),
    );
  };

  test.each([
    ['sha512-224', '0c'],
    ['sha512-256', '0d'],
  ])('takes %s in PBKDF2 and in a MAC', (hash, arc) => {
    const { byMac, publicKey } = readOwnVectors('keystore.json');
    expect(hex(importKey(decryptKey(byMac[hash], 'x')).publicKey)).toBe(publicKey);
    const cost = sequence(octets(8), integer(3), sequence(oid(`2a864886f70d02${arc}`), der(5)));
    opens(underAes(sequence(oid('2a864886f70d01050c'), cost), pbkdf2Sync('x', new Uint8Array(8), 3, 32, hash)));
  });

  test('takes a key of 20 bytes in PBMAC1, and no shorter one', () => {
    opens(pkcs12(plainKey, pbmac1(1, 20)));
    expectThrow(() => decryptKey(pkcs12(plainKey, pbmac1(1, 20)), 'y'), 'WRONG_PASSPHRASE');
    expectThrow(() => decryptKey(pkcs12(plainKey, pbmac1(1, 19)), 'x'), 'INVALID_KEY_FILE', /under 20 bytes/);
  });

  test('finds a key in nested safes, to a depth of 8', () => {
    const nested = (depth) => (depth === 0 ? plainKey : bag(6, sequence(nested(depth - 1))));
    for (const depth of [1, 8]) opens(pkcs12(nested(depth)));
    expectThrow(() => decryptKey(pkcs12(nested(9)), 'x'), 'INVALID_KEY_FILE', /limit of 8/);
  });

  test("puts the leaf first among a store's certificates", () => {
    const chain = [
      certificate(opensslKey('sect163k1').privateKey, 'root'),
      certificate(key.privateKey, 'device', { issuer: 'root' }),
    ];
    const bags = chain.map((one) => bag(3, sequence(oid('2a864886f70d01091601'), der(0xa0, der(4, one)))));
    expect(decryptKey(pkcs12(concat(...bags)), '')).toEqual(concat(...chain.toReversed()));
  });

  test('counts the second try that a passphrase of other than ASCII gets', () => {
    expectThrow(() => decryptKey(pkcs12(plainKey, macOf(5_000_001)), 'é'), 'INVALID_KEY_FILE', /10,000,000/);
  });

  test.each([
    ['PBKDF2', encryptedBy(pbes2(pbkdf2(10_000_001))), /10,000,000 iterations/],
    ['PBKDF2, past 64 bits', encryptedBy(pbes2(pbkdf2(2n ** 70n + 1n))), /10,000,000 iterations/],
    [
      'an older scheme',
      encryptedBy(sequence(oid('2a864886f70d010c0103'), sequence(octets(8), integer(2 ** 32 + 1)))),
      /10,000,000/,
    ],
    ['a MAC', pkcs12(bagOf(1), macOf(2 ** 31)), /10,000,000/],
    ["each block of a MAC's long key", pkcs12(plainKey, pbmac1(1e6, 256)), /10,000,000/],
    ['many bags together', pkcs12(concat(...Array(11).fill(bagOf(1e6))), macOf(1)), /10,000,000/],
    ['many keys together', concat(...Array(11).fill(encryptedBy(pbes2(pbkdf2(1e6))))), /10,000,000/],
    ["scrypt's memory", encryptedBy(pbes2(scrypt(2 ** 19, 8, 1))), /256 MB/],
    ["scrypt's time", encryptedBy(pbes2(scrypt(2, 1, 2 ** 29))), /10,000,000/],
    ['a salt', encryptedBy(pbes2(pbkdf2(1, 257))), /256 bytes/],
    [
      'no iterations',
      encryptedBy(pbes2(sequence(oid('2a864886f70d01050c'), sequence(octets(8), der(2, [0]))))),
      /damaged/,
    ],
    ["scrypt's N", encryptedBy(pbes2(scrypt(1000, 8, 1))), /damaged/],
  ])('refuses the cost of %s before any work', (_, file, cause) => {
    // Work would end in WRONG_PASSPHRASE.
    expectThrow(() => decryptKey(file, 'x'), 'INVALID_KEY_FILE', cause);
  });

  test('names a cipher that it lacks', () => {
    for (const type of ['pkcs8', 'sec1']) {
      expectThrow(() => decryptKey(byOpenssl(type, 'pem', 'camellia-128-cbc'), PASSPHRASE), 'UNSUPPORTED', /cipher/);
    }
  });

  test.each(['no MAC, one iteration', 'one iteration, -legacy'])(
    'gives the key or a refusal for any change to PKCS#12 with %s',
    (name) => {
      const { base64: digits, passphrase } = samples.cases.find(({ kind }) => kind.includes(name));
      const file = new Uint8Array(Buffer.from(digits, 'base64'));
      const outcomes = Array.from(file, (byte, place) => {
        try {
          return hex(importKey(decryptKey(file.with(place, byte ^ (1 << (place % 8))), passphrase)).publicKey);
        } catch (error) {
          expect(error).toBeInstanceOf(BinaryCurvesError);
          return 'refused';
        }
      });
      expect(new Set([samples.publicKey, ...outcomes])).toEqual(new Set([samples.publicKey, 'refused']));
    },
  );
});

describe('encryptKey', () => {
  const quickly = { iterations: 10 };

  test('writes PBES2 with AES-256-CBC and 600,000 iterations of PBKDF2 with SHA-256', () => {
    const file = encryptKey(key.file('sec1'), PASSPHRASE, { format: 'der' });
    const [derivation, cipher] = fieldsOf(fieldsOf(fieldsOf(file)[0])[1]);
    const [salt, count, hmac] = fieldsOf(fieldsOf(derivation)[1]);
    expect([valueIn(salt).length, toBigInt(valueIn(count)), hex(hmac)]).toEqual([
      16,
      600_000n,
      '300c06082a864886f70d02090500',
    ]);
    expect(hex(fieldsOf(cipher)[0])).toBe(hex(fieldsOf(AES)[0]));
    expect(openedByOpenssl(file)).toBe(key.file('pkcs8'));
  });

  test.each(sharedCurveNames)('OpenSSL reads it on %s', (name) => {
    const own = opensslKey(name);
    expect(openedByOpenssl(encryptKey(own.file('sec1'), PASSPHRASE, quickly))).toBe(own.file('pkcs8'));
  });

  test('takes a secret key from any file, and any passphrase', () => {
    const short = sec1([1, 2], key.parameters);
    const explicit = exportSecretKey(curve2251, seededKeyPair(curve2251, 0).secretKey);
    const withCertificate = pem('CERTIFICATE', certificate(key.privateKey, 'device')) + key.file('pkcs8');
    for (const file of [short, explicit, withCertificate, asBer(key.file('pkcs8', 'der'), 'indefinite')]) {
      for (const passphrase of ['', Buffer.from(fromHex('ff00fe')), 'x'.repeat(1000)]) {
        const encrypted = encryptKey(file, passphrase, quickly);
        expect(encrypted).toMatch(/^-----BEGIN ENCRYPTED PRIVATE KEY-----\n/);
        expect(importKey(openedByOpenssl(encrypted, passphrase))).toEqual(importKey(file));
        expect(importKey(decryptKey(encrypted, passphrase))).toEqual(importKey(file));
      }
    }
  });

  test("keeps the file's certificates after the key, and refuses to lose them in DER", () => {
    const chain = [
      certificate(key.privateKey, 'device', { issuer: 'root' }),
      certificate(opensslKey('prime256v1').privateKey, 'root'),
    ];
    const text = chain.map((one) => pem('CERTIFICATE', one)).join('');
    const file = encryptKey(text + key.file('sec1'), PASSPHRASE, quickly);
    expect(file.split('-----END ENCRYPTED PRIVATE KEY-----\n')[1]).toBe(text);
    expect(openedByOpenssl(file)).toBe(key.file('pkcs8'));
    expectThrow(() => encryptKey(text + key.file('sec1'), 'x', { format: 'der' }), 'INVALID_KEY_FILE', /certificates/);
  });

  test("gives a key no public part from a stranger's certificate", () => {
    const stranger = pem('CERTIFICATE', certificate(opensslKey('sect233r1').privateKey, 'stranger'));
    const file = encryptKey(pem('EC PRIVATE KEY', sec1(key.secretKey, key.parameters)) + stranger, PASSPHRASE, quickly);
    expect(importKey(openedByOpenssl(file)).publicKey).toEqual(key.publicKey);
    expectThrow(
      () => encryptKey(key.file('sec1') + opensslKey('sect233r1').file('sec1'), 'x'),
      'INVALID_KEY_FILE',
      /different keys/,
    );
  });

  test('draws a new salt and IV each time', () => {
    const [first, second] = [0, 1].map(() => {
      const [derivation, cipher] = fieldsOf(
        fieldsOf(fieldsOf(encryptKey(key.file('sec1'), 'x', { ...quickly, format: 'der' }))[0])[1],
      );
      return [fieldsOf(fieldsOf(derivation)[1])[0], fieldsOf(cipher)[1]].map(hex);
    });
    expect(new Set([...first, ...second]).size).toBe(4);
  });

  test.each(CIPHERS)('for binary-curves/node, also writes %s and legacy PEM', (cipher) => {
    for (const type of ['pkcs8', 'sec1']) {
      const file = load('keys/encryption.js').encrypt(key.file('pkcs8'), PASSPHRASE, { ...quickly, cipher, type });
      expect(file.includes(`DEK-Info: ${cipher.toUpperCase()},`)).toBe(type === 'sec1');
      expect(openedByOpenssl(file)).toBe(key.file('pkcs8'));
    }
  });

  test('refuses what is no plain secret key, and bad options', () => {
    expectThrow(() => encryptKey(key.file('spki'), 'x'), 'INVALID_KEY_FILE', /no secret key/);
    expectThrow(() => encryptKey(byOpenssl('pkcs8', 'pem'), 'x'), 'INVALID_KEY_FILE', /encrypted/);
    expectThrow(() => encryptKey(sec1([1]), 'x'), 'INVALID_KEY_FILE', /which curve/);
    for (const value of [[0], valueIn(integer(getCurve('sect233r1').order))]) {
      expectThrow(() => encryptKey(sec1(value, key.parameters), 'x'), 'INVALID_SECRET_KEY');
    }
    for (const options of [
      { iterations: 0 },
      { iterations: 1e7 + 1 },
      { format: 'jwk' },
      { cipher: 'des3' },
      { type: 'sec1' },
    ]) {
      expectThrow(() => encryptKey(key.file('sec1'), 'x', options), 'INVALID_ARGUMENT');
    }
    for (const passphrase of [undefined, 7, 'é'.repeat(513)]) {
      expectThrow(() => encryptKey(key.file('sec1'), passphrase), 'INVALID_ARGUMENT', /passphrase/);
    }
  });
});
