import { generateKeyPairSync, X509Certificate } from 'node:crypto';
import { BinaryCurvesError } from 'binary-curves';
import { importKey, verifyCertificateSignature } from 'binary-curves/keys';
import { describe, expect, test } from 'vitest';
import { concat } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import {
  certificate,
  certificateRequest,
  der,
  fieldsOf,
  oid,
  opensslKey,
  pem,
  pkcs7,
  sequence,
} from '../support/key-files.js';
import { sharedCurveNames } from '../support/openssl.js';

const [device, middle, prime] = ['sect163k1', 'sect283k1', 'prime256v1'].map((name) => opensslKey(name));
const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey;
const asPem = (...certificates) => certificates.map((one) => pem('CERTIFICATE', one)).join('');
const byMiddle = { issuer: 'middle', issuerKey: middle.privateKey };
const leaf = certificate(device.privateKey, 'device', { ...byMiddle, isAuthority: false });

describe("a chain gives its leaf's key", () => {
  test.each([
    ['RSA', rsa, true],
    ['a prime curve', prime.privateKey, undefined],
    ['the same curve', opensslKey('sect163k1').privateKey, true],
  ])('in any order, under a root on %s', (_, root, isAuthority) => {
    const chain = [
      leaf,
      certificate(middle.privateKey, 'middle', { issuer: 'root', issuerKey: root, isAuthority }),
      certificate(root, 'root', { isAuthority }),
    ];
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const ordered = [...order].map((place) => chain[place]);
      for (const file of [asPem(...ordered), concat(...ordered), pkcs7(...ordered), pem('PKCS7', pkcs7(...ordered))]) {
        expect(importKey(file).publicKey).toEqual(device.publicKey);
        expect(verifyCertificateSignature(file, middle.file('spki'))).toBe(true);
      }
    }
  });

  test.each(
    Object.entries({
      'other case and spaces': der(12, Buffer.from('  café   ca ')),
      TeletexString: der(20, Buffer.from('Café CA', 'latin1')),
      BMPString: der(30, Buffer.from('Café CA', 'utf16le').swap16()),
      UniversalString: der(28, ...[...'Café CA'].map((letter) => [0, 0, 0, letter.charCodeAt(0)])),
    }),
  )("with the issuer's name in %s", (_, issuer) => {
    const own = certificate(device.privateKey, 'device', { issuer, issuerKey: middle.privateKey });
    expect(importKey(asPem(certificate(middle.privateKey, 'Café CA'), own)).publicKey).toEqual(device.publicKey);
    expectThrow(
      () => importKey(asPem(certificate(middle.privateKey, 'CaféCA'), own)),
      'INVALID_KEY_FILE',
      /different keys/,
    );
  });

  test('of up to 64 certificates', () => {
    const issuers = Array.from({ length: 64 }, (_, place) =>
      certificate(prime.privateKey, place === 0 ? 'middle' : `${place}`, { issuer: `${place + 1}` }),
    );
    expect(importKey(pkcs7(...issuers.slice(0, 63), leaf)).publicKey).toEqual(device.publicKey);
    expectThrow(() => importKey(pkcs7(...issuers, leaf)), 'INVALID_KEY_FILE', /limit of 64/);
  });

  test('but certificates that issued each other have no leaf', () => {
    const file = asPem(
      certificate(device.privateKey, 'device', byMiddle),
      certificate(middle.privateKey, 'middle', { issuer: 'device' }),
    );
    expectThrow(() => importKey(file), 'INVALID_KEY_FILE', /different keys/);
  });

  test("also with OpenSSL's trust settings after it", () => {
    const trust = sequence(sequence(oid('2b06010505070301'), oid('2b06010505070302')), der(4, [1, 2, 3]));
    expect(importKey(pem('TRUSTED CERTIFICATE', concat(leaf, trust))).publicKey).toEqual(device.publicKey);
  });
});

describe('verifyCertificateSignature', () => {
  const HASHES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512'];

  test.each(sharedCurveNames.map((name, place) => [name, HASHES[place % 5]]))('on %s with %s', (name, hash) => {
    const issuer = opensslKey(name);
    const issued = certificate(rsa, 'device', { issuer: 'issuer', issuerKey: issuer.privateKey, hash });
    expect(
      new X509Certificate(issued).verify(new X509Certificate(certificate(issuer.privateKey, 'issuer')).publicKey),
    ).toBe(true);
    expect(verifyCertificateSignature(issued, issuer.file('spki'))).toBe(true);
    expect(verifyCertificateSignature(issued, device.file('spki'))).toBe(false);
    expect(verifyCertificateSignature(certificateRequest(issuer.privateKey, 'device', hash))).toBe(true);
  });

  test("takes any of the issuer's files, and else the certificate's own key", () => {
    const own = certificate(middle.privateKey, 'middle', { version: 1 });
    for (const issuer of [own, asPem(own), middle.file('sec1'), middle.file('pkcs8', 'der')]) {
      expect(verifyCertificateSignature(asPem(leaf), issuer)).toBe(true);
    }
    expect([own, leaf].map((one) => verifyCertificateSignature(one))).toEqual([true, false]);
  });

  test('accepts no change to any byte', () => {
    const verdicts = Array.from(leaf, (byte, place) => {
      try {
        return verifyCertificateSignature(leaf.with(place, byte ^ 1), middle.file('spki'));
      } catch (error) {
        expect(error).toBeInstanceOf(BinaryCurvesError);
        return 'refused';
      }
    });
    expect(new Set(verdicts)).toEqual(new Set([false, 'refused']));
  });

  test('is false for a signature by RSA, and where the two algorithms differ', () => {
    const byRsa = certificate(device.privateKey, 'device', { issuer: 'root', issuerKey: rsa });
    expect(verifyCertificateSignature(byRsa, middle.file('spki'))).toBe(false);
    const [signed, algorithm, signature] = fieldsOf(leaf);
    const withNull = sequence(signed, sequence(...fieldsOf(algorithm), der(5)), signature);
    expect(verifyCertificateSignature(withNull, middle.file('spki'))).toBe(false);
  });

  test('throws where it has no verdict', () => {
    const bySha3 = certificate(device.privateKey, 'device', { hash: 'sha3-256' });
    expectThrow(() => verifyCertificateSignature(bySha3), 'UNSUPPORTED', /SHA-2/);
    for (const [files, cause] of [
      [[middle.file('spki'), leaf], /no certificate/],
      [[leaf, certificate(rsa, 'middle')], /RSA/],
      [[asPem(leaf, bySha3)], /not one chain/],
      [[asPem(leaf).padEnd(2 ** 18 + 1)], /256 KB/],
    ]) {
      expectThrow(() => verifyCertificateSignature(...files), 'INVALID_KEY_FILE', cause);
    }
    expectThrow(() => verifyCertificateSignature(leaf, null), 'INVALID_ARGUMENT');
  });
});
