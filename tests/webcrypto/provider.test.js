// What the provider computes, against OpenSSL, and what it has beyond the standard.
import { createPrivateKey, createPublicKey, diffieHellman, sign, verify } from 'node:crypto';
import { inspect } from 'node:util';
import { defineCurve, getCurve, sect163k1, sect233k1, sect283k1 } from 'binary-curves';
import { createCrypto } from 'binary-curves/webcrypto';
import { afterEach, expect, test, vi } from 'vitest';
import { concat, hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { definitionWith } from '../support/entry-points.js';
import { expectThrow } from '../support/errors.js';
import { certificate, opensslKey } from '../support/key-files.js';
import { sharedCurveNames } from '../support/openssl.js';
import { readOwnVectors } from '../support/vectors.js';

const { subtle } = createCrypto({ curves: sharedCurveNames.map(getCurve) });
const [ecdh, ecdsa] = ['ECDH', 'ECDSA'].map((name) => (namedCurve) => ({ name, namedCurve }));
const SHA256 = { name: 'ECDSA', hash: 'SHA-256' };
const message = seededBytes('message', 100);

afterEach(() => vi.unstubAllGlobals());

test.each(sharedCurveNames)("%s: files, secrets and signatures are OpenSSL's", async (name) => {
  const theirs = opensslKey(name);
  const [pkcs8, spki] = ['pkcs8', 'spki'].map((type) => theirs.file(type, 'der'));
  const privateKey = await subtle.importKey('pkcs8', pkcs8, ecdsa(name), true, ['sign']);
  const publicKey = await subtle.importKey('spki', spki, ecdsa(name), true, ['verify']);
  expect(hex(await subtle.exportKey('pkcs8', privateKey))).toBe(hex(pkcs8));
  expect(hex(await subtle.exportKey('spki', publicKey))).toBe(hex(spki));
  const { d, x, y } = await subtle.exportKey('jwk', privateKey);
  const decoded = [d, x, y].map((text) => Buffer.from(text, 'base64url'));
  expect(hex(concat(decoded[0], [4], ...decoded.slice(1)))).toBe(hex(concat(theirs.secretKey, theirs.publicKey)));

  const key = { key: theirs.privateKey, dsaEncoding: 'ieee-p1363' };
  for (const bits of [1, 256, 384, 512]) {
    const algorithm = { name: 'ECDSA', hash: `SHA-${bits}` };
    expect(verify(`sha${bits}`, message, key, Buffer.from(await subtle.sign(algorithm, privateKey, message)))).toBe(
      true,
    );
    expect(await subtle.verify(algorithm, publicKey, sign(`sha${bits}`, message, key), message)).toBe(true);
  }

  const own = await subtle.generateKey(ecdh(name), false, ['deriveBits']);
  const peer = await subtle.importKey('raw', theirs.pointAs('compressed'), ecdh(name), true, []);
  const ownFile = { key: Buffer.from(await subtle.exportKey('spki', own.publicKey)), format: 'der', type: 'spki' };
  const secret = diffieHellman({ privateKey: theirs.privateKey, publicKey: createPublicKey(ownFile) });
  expect(hex(await subtle.deriveBits({ name: 'ECDH', public: peer }, own.privateKey))).toBe(hex(secret));
});

test.each([
  ['AES-GCM', 'iv', { additionalData: new Uint8Array(3), tagLength: 96 }],
  ['AES-CBC', 'iv', {}],
  ['AES-CTR', 'counter', { length: 64 }],
])('wrapKey under %s takes its %s as it was at the call', async (name, member, others) => {
  const wrapper = await subtle.generateKey({ name, length: 128 }, false, ['wrapKey', 'decrypt']);
  const { privateKey } = await subtle.generateKey(ecdh('sect283k1'), true, ['deriveBits']);
  const algorithm = { name, [member]: new Uint8Array(16), ...others };
  const atTheCall = structuredClone(algorithm);
  const wrapping = subtle.wrapKey('pkcs8', privateKey, wrapper, algorithm);
  algorithm[member].fill(1);
  const opened = await subtle.decrypt(atTheCall, wrapper, await wrapping);
  expect(hex(opened)).toBe(hex(await subtle.exportKey('pkcs8', privateKey)));
});

test('a point outside the subgroup is a DataError, whose cause has the reason', async () => {
  const { curve, publicKey } = readOwnVectors('outside-subgroup.json').cases[1];
  await expect(subtle.importKey('raw', Buffer.from(publicKey, 'hex'), ecdh(curve), true, [])).rejects.toMatchObject({
    name: 'DataError',
    cause: { reason: 'PUBLIC_KEY_OUTSIDE_SUBGROUP' },
  });
});

test('only the structure that the format names is read', async () => {
  const [key, explicit] = [opensslKey('sect283k1'), opensslKey('sect283k1', 'explicit')];
  for (const [format, file, usage] of [
    ['pkcs8', key.file('sec1', 'der'), 'sign'],
    ['pkcs8', Buffer.from(key.file('pkcs8')), 'sign'],
    ['pkcs8', explicit.file('pkcs8', 'der'), 'sign'],
    ['spki', explicit.file('spki', 'der'), 'verify'],
    ['spki', certificate(createPrivateKey(key.file('pkcs8')), 'device'), 'verify'],
  ]) {
    await expect(subtle.importKey(format, file, ecdsa('K-283'), true, [usage])).rejects.toMatchObject({
      name: 'DataError',
      message: expect.stringContaining('binary-curves/keys'),
    });
  }
});

test('a damaged file is a DataError, or the key that it was', async () => {
  const key = opensslKey('sect163k1');
  for (const [format, usage] of [
    ['spki', 'verify'],
    ['pkcs8', 'sign'],
  ]) {
    const file = key.file(format, 'der');
    for (const [index, change] of seededBytes(format, file.length).entries()) {
      for (const damaged of [
        file.subarray(0, index),
        file.map((byte, i) => (i === index ? byte ^ (change | 1) : byte)),
      ]) {
        const outcome = await subtle.importKey(format, damaged, ecdsa('K-163'), true, [usage]).then(
          async (read) => hex(await subtle.exportKey(format, read)),
          ({ name }) => name,
        );
        expect(['DataError', hex(file)]).toContain(outcome);
      }
    }
  }
});

test("a curve has all of getCurve's names, and keys of any two of them work together", async () => {
  const first = await subtle.generateKey(ecdh('K-283'), true, ['deriveBits']);
  const jwk = await subtle.exportKey('jwk', first.publicKey);
  const secrets = new Set();
  for (const name of ['sect283k1', 'k-283', 'nistk283', 'NIST K-283', 'ansit283k1', '1.3.132.0.16']) {
    const peer = await subtle.importKey('jwk', jwk, ecdh(name), true, []);
    expect(peer.algorithm.namedCurve).toBe(name);
    secrets.add(hex(await subtle.deriveBits({ name: 'ECDH', public: peer }, first.privateKey)));
  }
  expect(secrets.size).toBe(1);
});

test('a curve that was not passed is named in the error', async () => {
  const generating = createCrypto({ curves: [sect233k1] }).subtle.generateKey(ecdh('K-283'), true, ['deriveBits']);
  await expect(generating).rejects.toMatchObject({
    name: 'NotSupportedError',
    message: 'sect283k1 is not among the curves that were passed to createCrypto',
    cause: { reason: 'CURVE_NOT_GIVEN' },
  });
});

test('a custom curve goes by its own name, and its files by explicit parameters', async () => {
  const curve = defineCurve(definitionWith(seededKeyPair(sect163k1, 'generator').publicKey));
  const { subtle } = createCrypto({ curves: [curve] });
  const pair = await subtle.generateKey(ecdsa('mine'), true, ['sign', 'verify']);
  const pkcs8 = Buffer.from(await subtle.exportKey('pkcs8', pair.privateKey));
  const signature = await subtle.sign(
    SHA256,
    await subtle.importKey('pkcs8', pkcs8, ecdsa('mine'), false, ['sign']),
    message,
  );
  const key = { key: pkcs8, format: 'der', type: 'pkcs8', dsaEncoding: 'ieee-p1363' };
  expect(verify('sha256', message, { ...key, key: createPrivateKey(key) }, Buffer.from(signature))).toBe(true);

  const twin = defineCurve(definitionWith(seededKeyPair(sect163k1, 'another').publicKey));
  expectThrow(() => createCrypto({ curves: [curve, twin] }), 'INVALID_ARGUMENT', /two curves are named 'mine'/);
});

test('createCrypto refuses anything but a list of curves', () => {
  for (const options of [
    undefined,
    {},
    [sect283k1],
    { curves: sect283k1 },
    { curves: ['K-283'] },
    { curves: [], curve: 1 },
  ]) {
    expectThrow(() => createCrypto(options), 'INVALID_ARGUMENT');
  }
});

test('a key cannot be cloned, compares by value, and shows no secret', async () => {
  const keys = [opensslKey('sect283k1'), opensslKey('sect283k1')];
  const read = (key) => subtle.importKey('pkcs8', key.file('pkcs8', 'der'), ecdsa('K-283'), false, ['sign']);
  const [key, again, other] = await Promise.all([keys[0], keys[0], keys[1]].map(read));
  expect(() => structuredClone(key)).toThrow(/exportKey or wrapKey/);
  expect(key).toEqual(again);
  expect(key).not.toEqual(other);
  expect(JSON.stringify(key)).toBe('{}');
  const shown = inspect(key, { showHidden: true, getters: true, customInspect: false, depth: 9 });
  expect(shown).toContain(hex(keys[0].publicKey));
  expect(shown).not.toMatch(new RegExp(`${hex(keys[0].secretKey)}|Uint8Array`));
  expect(inspect(key)).toContain('K-283');
  await expect(crypto.subtle.sign(SHA256, key, message)).rejects.toThrow();
});

test("it can take the platform's place, and keeps its other members", async () => {
  vi.stubGlobal('crypto', createCrypto({ curves: [sect283k1] }));
  const { getRandomValues, randomUUID, subtle } = crypto;
  expect(getRandomValues(new Uint8Array(32)).some(Boolean)).toBe(true);
  expect(randomUUID()).toHaveLength(36);
  expect(hex(await subtle.digest('SHA-1', new Uint8Array(0)))).toBe('da39a3ee5e6b4b0d3255bfef95601890afd80709');
  for (const name of ['K-283', 'P-256']) {
    expect((await subtle.generateKey(ecdh(name), false, ['deriveBits'])).publicKey.algorithm.namedCurve).toBe(name);
  }
});

test('on a page with no crypto.subtle, our curves work and the rest says why it does not', async () => {
  vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) });
  vi.stubGlobal('CryptoKey', undefined);
  const { subtle } = createCrypto({ curves: [sect283k1] });
  const { privateKey, publicKey } = await subtle.generateKey(ecdsa('K-283'), false, ['sign', 'verify']);
  expect(await subtle.verify(SHA256, publicKey, await subtle.sign(SHA256, privateKey, message), message)).toBe(true);
  await expect(subtle.digest('SHA-256', message)).rejects.toThrow(/HTTPS/);
});
