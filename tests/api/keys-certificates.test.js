import { createPrivateKey, createPublicKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { BinaryCurvesError } from 'binary-curves';
import { decryptKey, encryptKey, importKey, readEntries, verifyCertificateSignature } from 'binary-curves/keys';
import * as node from 'binary-curves/node';
import { describe, expect, test } from 'vitest';
import { concat } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import {
  base64,
  certificate,
  certificateRequest,
  der,
  fieldsOf,
  oid,
  opensslKey,
  pem,
  pkcs7,
  sequence,
  signedData,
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
  ])('first, or anywhere in a bundle, under a root on %s', (_, root, isAuthority) => {
    const chain = [
      leaf,
      certificate(middle.privateKey, 'middle', { issuer: 'root', issuerKey: root, isAuthority }),
      certificate(root, 'root', { isAuthority }),
    ];
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const ordered = [...order].map((place) => chain[place]);
      const loose = [asPem(...ordered), concat(...ordered)];
      const isLeafFirst = order[0] === '0';
      for (const file of [...(isLeafFirst ? loose : []), pkcs7(...ordered), pem('PKCS7', pkcs7(...ordered))]) {
        expect(importKey(file).publicKey).toEqual(device.publicKey);
        expect(verifyCertificateSignature(file, middle.file('spki'))).toBe(true);
      }
      for (const file of isLeafFirst ? [] : loose) {
        expectThrow(() => importKey(file), 'INVALID_KEY_FILE', /out of order.*readEntries/);
        expectThrow(() => verifyCertificateSignature(file, middle.file('spki')), 'INVALID_KEY_FILE', /out of order/);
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
    expect(importKey(asPem(own, certificate(middle.privateKey, 'Café CA'))).publicKey).toEqual(device.publicKey);
    expectThrow(
      () => importKey(asPem(certificate(middle.privateKey, 'CaféCA'), own)),
      'INVALID_KEY_FILE',
      /different keys/,
    );
  });

  test("but Node's private key is read whatever certificates are beside it", () => {
    const file = device.file('pkcs8') + asPem(certificate(middle.privateKey, 'middle'));
    const [ours, theirs] = [node.createPrivateKey(file), createPrivateKey(file)];
    expect(ours.export({ type: 'pkcs8', format: 'pem' })).toBe(theirs.export({ type: 'pkcs8', format: 'pem' }));
  });

  test('of up to 10,000 certificates', () => {
    const root = certificate(prime.privateKey, 'middle');
    const small = sequence(
      sequence(...fieldsOf(fieldsOf(root)[0]).with(4, sequence()).with(6, sequence())),
      sequence(),
      der(3),
    );
    const bundle = (count) => pkcs7(Buffer.concat(Array(count).fill(small)), leaf);
    expect(importKey(bundle(9999)).publicKey).toEqual(device.publicKey);
    expectThrow(() => importKey(bundle(10_000)), 'INVALID_KEY_FILE', /limit of 10,000/);
  });

  test("but not one that names an end entity's certificate as its issuer", () => {
    const stranger = certificate(middle.privateKey, 'stranger', { issuer: 'device' });
    expectThrow(() => importKey(asPem(leaf, stranger)), 'INVALID_KEY_FILE', /out of order/);
    expectThrow(() => importKey(pkcs7(leaf, stranger)), 'INVALID_KEY_FILE', /different keys/);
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
    const request = certificateRequest(issuer.privateKey, 'device', hash);
    expect(verifyCertificateSignature(request, request)).toBe(true);
  });

  test("takes any of the issuer's files, whatever name it has", () => {
    const own = certificate(middle.privateKey, 'another name', { version: 1 });
    for (const issuer of [own, asPem(own), middle.file('sec1'), middle.file('pkcs8', 'der')]) {
      expect(verifyCertificateSignature(asPem(leaf), issuer)).toBe(true);
    }
    expect([own, leaf].map((one) => verifyCertificateSignature(one, one))).toEqual([true, false]);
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
    expectThrow(() => verifyCertificateSignature(bySha3, bySha3), 'UNSUPPORTED', /SHA-2/);
    for (const [files, cause] of [
      [[middle.file('spki'), leaf], /no certificate/],
      [[leaf, certificate(rsa, 'middle')], /RSA/],
      [[asPem(leaf, bySha3), leaf], /not one chain.*readEntries/],
      [[asPem(leaf).padEnd(2 ** 21 + 1), leaf], /2 MB/],
    ]) {
      expectThrow(() => verifyCertificateSignature(...files), 'INVALID_KEY_FILE', cause);
    }
    const own = certificate(device.privateKey, 'device');
    for (const missing of [null, undefined]) {
      expectThrow(() => verifyCertificateSignature(own, missing), 'INVALID_ARGUMENT', /issuer/);
    }
  });

  test("checks no file from which other software takes a stranger's key", () => {
    const stranger = opensslKey('sect163k1');
    const untidy = (text) => [
      `${text.replace(/^/gm, '  ')}\n`,
      `Cert: ${text}`,
      `${text.replaceAll('\n', ' ')}\n`,
      text.replaceAll('CERTIFICATE', 'DEVICE CERTIFICATE'),
    ];
    const impostor = asPem(certificate(stranger.privateKey, 'middle'));
    for (const file of [
      impostor + asPem(leaf),
      pem('PKCS7', pkcs7(leaf)) + impostor,
      stranger.file('spki') + asPem(leaf),
      asPem(leaf) + stranger.file('spki'),
      stranger.file('pkcs8') + asPem(leaf),
      pem('PKCS7', pkcs7(leaf)) + stranger.file('pkcs8'),
      ...untidy(asPem(leaf)).flatMap((skipped) => [skipped + impostor, skipped + stranger.file('pkcs8')]),
      Buffer.from(concat(leaf, sequence(der(4, Buffer.from(`\n${impostor}`))))),
    ]) {
      const taken = file.includes('PRIVATE') ? createPrivateKey(file) : file;
      expect(createPublicKey(taken).export({ type: 'spki', format: 'pem' })).toBe(stranger.file('spki'));
      expectThrow(() => verifyCertificateSignature(file, middle.file('spki')), 'INVALID_KEY_FILE', /readEntries/);
    }
    const chain = asPem(leaf, certificate(middle.privateKey, 'middle'));
    const endings = ['\r', '\r\n', ' \n', '\\n'].map((ending) => chain.replaceAll('\n', ending));
    for (const file of [...untidy(chain).toSpliced(1, 1), ...untidy(asPem(leaf)), ...endings, `\ufeff${chain}`]) {
      expect(verifyCertificateSignature(file, middle.file('spki'))).toBe(true);
    }
    for (const type of ['spki', 'pkcs8']) {
      expect(verifyCertificateSignature(device.file(type) + asPem(leaf), middle.file('spki'))).toBe(true);
    }
  });

  describe('with a bundle', () => {
    const root = opensslKey('sect233k1').privateKey;
    const inter = certificate(middle.privateKey, 'middle', { issuer: 'root', issuerKey: root });
    const chain = [inter, certificate(root, 'root')];
    const [older, byRsa] = [device.privateKey, rsa].map((key) => certificate(key, 'middle'));

    test('finds the issuer by name, and tries each that has it', () => {
      for (const bundle of [asPem(...chain), asPem(byRsa, older, ...chain), pkcs7(...chain.toReversed(), older)]) {
        expect([leaf, ...chain].map((one) => verifyCertificateSignature(one, bundle))).toEqual([true, true, true]);
      }
      expect(verifyCertificateSignature(leaf, asPem(byRsa, older))).toBe(false);
      expect(verifyCertificateSignature(leaf, asPem(certificate(middle.privateKey, 'renamed'), chain[1]))).toBe(false);
    });

    test("takes one as large as that of Ukraine's authorities, also as PEM", () => {
      const others = Array.from({ length: 484 }, (_, place) =>
        certificate(prime.privateKey, `${place}`.padEnd(700, '.')),
      );
      expect(asPem(...others).length).toBeGreaterThan(2 ** 20);
      for (const bundle of [asPem(...others, inter), pkcs7(...others, inter)]) {
        expect(verifyCertificateSignature(leaf, bundle)).toBe(true);
        expect(readEntries(bundle)).toHaveLength(485);
      }
    });
  });
});

describe('a signed document', () => {
  const own = certificate(middle.privateKey, 'middle', { issuer: 'root', issuerKey: rsa, keyIdentifier: [7, 7] });
  const byName = (one) => sequence(...[3, 1].map((place) => fieldsOf(fieldsOf(one)[0])[place]));
  const signers = [byName(own), der(0x80, [7, 7])];

  test.each(signers.map((it) => [it]))("gives its signer's key, which need not be a leaf: %#", (signer) => {
    expect(importKey(signedData([leaf, own], [signer])).publicKey).toEqual(middle.publicKey);
    expectThrow(() => importKey(signedData([leaf], [signer])), 'INVALID_KEY_FILE', /lacks its signer's.*readEntries/);
  });

  test('gives no key if it has two signers', () => {
    const file = signedData([leaf, own], [byName(leaf), byName(own)]);
    expectThrow(() => importKey(file), 'INVALID_KEY_FILE', /several signers.*readEntries/);
    expect(readEntries(file).map((entry) => entry.der)).toEqual([leaf, own]);
  });

  test('and a bundle, stay whole beside a key that is encrypted', () => {
    const root = certificate(rsa, 'root');
    for (const document of [signedData([root, leaf, own], [byName(leaf)]), pkcs7(root, own, leaf)]) {
      const encrypted = encryptKey(device.file('pkcs8') + pem('PKCS7', document), 'pass', { iterations: 1 });
      expect(encrypted).toContain(pem('PKCS7', document));
      expect(importKey(decryptKey(encrypted, 'pass')).publicKey).toEqual(device.publicKey);
    }
  });

  test('in S/MIME is named as that', () => {
    const message = `MIME-Version: 1.0\nContent-Type: application/pkcs7-mime; name="smime.p7m"\n\n${base64(signedData([own], signers))}`;
    expectThrow(() => importKey(message), 'INVALID_KEY_FILE', /S\/MIME.*-outform DER/);
  });

  test('is not vouched for by its certificate', () => {
    const file = signedData([leaf], [byName(leaf)]);
    expectThrow(() => verifyCertificateSignature(file, middle.file('spki')), 'INVALID_KEY_FILE', /signed document/);
  });
});
