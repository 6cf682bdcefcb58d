// DSTU 4145's key files and certificates.
import { createCipheriv, pbkdf2Sync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BinaryCurvesError } from 'binary-curves';
import * as entryPoint from 'binary-curves/dstu4145';
import * as keys from 'binary-curves/keys';
import { describe, expect, test } from 'vitest';
import { concat, fromBigInt, fromHex, hex, seededBytes } from '../support/bytes.js';
import {
  BIG_ENDIAN,
  dstuOid,
  dstuPkcs8,
  dstuSpki,
  integer,
  LITTLE_ENDIAN,
  littleEndian,
  namedCurve,
  reversed,
  seededDstuKeyPair,
  signatureOf,
} from '../support/dstu4145.js';
import { expectThrow } from '../support/errors.js';
import {
  base64,
  bitString,
  certificate,
  der,
  fieldsOf,
  opensslKey,
  pem,
  sec1,
  sequence,
  valueIn,
} from '../support/key-files.js';
import { describeVectors, readOwnVectors, readVectors, uncompressedPoint } from '../support/vectors.js';

const dstu4145 = { ...entryPoint };
const { dstu257, dstu431, importKey, verifyCertificateSignature } = dstu4145;
const { cases } = readOwnVectors('dstu4145/bouncy-castle.json');
const made = readOwnVectors('dstu4145/bouncy-castle-files.json');
const decode = (text) => new Uint8Array(Buffer.from(text, 'base64'));
const [root, leaf] = [made.root, made.leaves[0].certificate].map(decode);
const allowCustomCurve = true;

/** Whether a certificate verifies. A refusal is a no. */
function verifies(...files) {
  try {
    return verifyCertificateSignature(...files);
  } catch (error) {
    if (error instanceof BinaryCurvesError && !error.cause) return false;
    throw error;
  }
}

/** The places in the signed part of a certificate where a changed bit goes unnoticed. */
function unnoticedChanges(file, issuer) {
  const [start, { length }] = [file.length - valueIn(file).length, fieldsOf(file)[0]];
  const places = Array.from({ length }, (_, i) => start + i);
  return places.filter((at) => verifies(file.with(at, file[at] ^ (1 << (at % 8))), issuer));
}

/** PBES2, with PBKDF2 and AES-256-CBC. */
function underAes(file, passphrase) {
  const salt = seededBytes('salt', 16);
  const cipher = createCipheriv('aes-256-cbc', pbkdf2Sync(passphrase, salt, 1, 32, 'sha1'), salt);
  const algorithm = (oid, parameters) => sequence(der(6, fromHex(oid)), parameters);
  const derivation = algorithm('2a864886f70d01050c', sequence(der(4, salt), integer(1)));
  const steps = sequence(derivation, algorithm('60864801650304012a', der(4, salt)));
  return sequence(algorithm('2a864886f70d01050d', steps), der(4, cipher.update(file), cipher.final()));
}

describe('importKey', () => {
  test.each(cases)("reads Bouncy Castle's files on $curve", (known) => {
    const expected = { scheme: dstu4145[known.curve], publicKey: fromHex(known.publicKey) };
    expect(importKey(fromHex(known.spki))).toStrictEqual(expected);
    expect(importKey(fromHex(known.pkcs8))).toStrictEqual({ ...expected, secretKey: fromHex(known.secretKey) });
  });

  describe.each(made.keys)('on $curve', ({ curve, secretKey, publicKey, files }) => {
    test.each(Object.entries(files))('reads %s', (form, file) => {
      if (curve === 'custom') expectThrow(() => importKey(file), 'INVALID_KEY_FILE', /allowCustomCurve/);
      const key = importKey(file, { allowCustomCurve: curve === 'custom' });
      expect([key.scheme.name, key.scheme.oid, hex(key.publicKey)]).toEqual([curve, dstu4145[curve]?.oid, publicKey]);
      expect(key.secretKey && hex(key.secretKey)).toBe(form.startsWith('PKCS#8') ? secretKey : undefined);
      expect(key.scheme.getPublicKey(fromHex(secretKey))).toEqual(key.publicKey);
    });

    const spkis = Object.entries(files).filter(([form]) => form.endsWith('-endian'));
    test.each(spkis)('reads a bare, little-endian secret key with the parameters of %s', (_, file) => {
      const [oid, parameters] = fieldsOf(fieldsOf(decode(file))[0]);
      // Some programs pad the key to whole words, and add attributes.
      for (const key of [fromHex(secretKey), fromHex(`00000000${secretKey}`)]) {
        const pkcs8 = dstuPkcs8(oid, parameters, reversed(key), der(0xa0));
        const imported = importKey(pkcs8, { allowCustomCurve });
        expect([imported.secretKey, imported.publicKey].map(hex)).toEqual([secretKey, publicKey]);
      }
    });
  });

  const { secretKey, publicKey } = seededDstuKeyPair(dstu257, 1);
  const named = sequence(namedCurve(dstu257));
  const compressed = dstu257.compressPublicKey(publicKey);
  const spki = dstuSpki(LITTLE_ENDIAN, named, compressed);
  const pkcs8 = dstuPkcs8(LITTLE_ENDIAN, named, reversed(secretKey));

  test('takes a file however it was saved', () => {
    const text = pem('CERTIFICATE', leaf);
    const signedData = der(0xa0, sequence(integer(1), der(0x31), sequence(), der(0xa0, root, leaf), der(0x31)));
    const forms = [
      leaf,
      text,
      base64(leaf),
      `\ufeff${text.replaceAll('\n', '\r\n')}`,
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      text + pem('CERTIFICATE', root),
      sequence(der(6, fromHex('2a864886f70d010702')), signedData),
    ];
    for (const form of forms) {
      expect(importKey(form)).toStrictEqual({ scheme: dstu257, publicKey: fromHex(made.leafPublicKey) });
      expect(verifyCertificateSignature(form, root)).toBe(true);
    }
    const pair = pem('PUBLIC KEY', spki) + pem('PRIVATE KEY', pkcs8);
    const decrypted = keys.decryptKey(underAes(pkcs8, 'secret'), 'secret');
    for (const form of [pair, decrypted])
      expect(importKey(form)).toStrictEqual({ scheme: dstu257, publicKey, secretKey });
  });

  test("takes a key that names Kupyna's algorithm", () => {
    expect(importKey(dstuSpki(dstuOid(6, 1, 1), named, compressed)).publicKey).toEqual(publicKey);
  });

  const explicit = fieldsOf(fieldsOf(fieldsOf(decode(made.keys[1].files['SPKI, explicit, little-endian']))[0])[1])[0];
  const withField = (place, field) =>
    dstuSpki(LITTLE_ENDIAN, sequence(sequence(...fieldsOf(explicit).with(place, field))), compressed);
  const withParameters = (...fields) => dstuSpki(LITTLE_ENDIAN, sequence(...fields), compressed);
  const container = (oid) =>
    sequence(sequence(der(6, fromHex(oid)), sequence(der(4, [1, 2, 3, 4]))), der(4, secretKey));
  const other = dstu257.compressPublicKey(seededDstuKeyPair(dstu257, 2).publicKey);

  test.each([
    ['an S-box of its own', withParameters(namedCurve(dstu257), der(4, seededBytes(1, 64))), 'UNSUPPORTED', /S-box/],
    ['an unknown variant', dstuSpki(dstuOid(9), named, compressed), 'UNSUPPORTED', /variant of DSTU 4145/],
    ['a key in a normal basis', dstuSpki(dstuOid(1, 2), named, compressed), 'INVALID_KEY_FILE', /normal basis/],
    ['a curve in a normal basis', withField(0, sequence(integer(173))), 'INVALID_KEY_FILE', /normal basis/],
    ['an unknown curve', withParameters(dstuOid(1, 1, 2, 10)), 'INVALID_KEY_FILE', /not one of DSTU 4145's ten/],
    ['no curve', dstuSpki(LITTLE_ENDIAN, der(5), compressed), 'INVALID_KEY_FILE', /which curve/],
    ['an even degree', withField(0, sequence(integer(256), integer(3))), 'INVALID_KEY_FILE', /even degree/],
    ['a reducible polynomial', withField(0, sequence(integer(257), integer(13))), 'INVALID_CURVE', /irreducible/],
    ['a composite order', withField(3, integer(dstu257.curve.order + 1n)), 'INVALID_CURVE', /not an odd prime/],
    ['a generator of order 2', withField(4, der(4, [0])), 'INVALID_CURVE', /n times the generator/],
    ['a short key', dstuSpki(LITTLE_ENDIAN, named, compressed.subarray(1)), 'INVALID_KEY_FILE', /width/],
    ['a key of order 2', dstuSpki(BIG_ENDIAN, named, new Uint8Array(33)), 'INVALID_PUBLIC_KEY', /outside the subgroup/],
    ['a secret key of 0', dstuPkcs8(BIG_ENDIAN, named, new Uint8Array(32)), 'INVALID_SECRET_KEY', /from 1 to n − 1/],
    ['two keys', concat(spki, dstuSpki(LITTLE_ENDIAN, named, other)), 'INVALID_KEY_FILE', /two or more/],
    ['two curves', concat(spki, fromHex(cases[0].spki)), 'INVALID_KEY_FILE', /two or more/],
    ['a false pair', concat(pkcs8, dstuSpki(LITTLE_ENDIAN, named, other)), 'INVALID_KEY_FILE', /does not belong/],
    ['an ECDSA key', opensslKey('sect233k1').file('pkcs8'), 'INVALID_KEY_FILE', /see binary-curves\/keys/],
    ['a root before its leaf', concat(root, leaf), 'INVALID_KEY_FILE', /out of order/],
    ['a cut-off file', leaf.subarray(0, -1), 'INVALID_KEY_FILE', /cut off/],
    ["IIT's container", container('2b0601040181974601010102'), 'INVALID_KEY_FILE', /decryptKey/],
    ['encrypted PKCS#8', container('2a864886f70d01050d'), 'INVALID_KEY_FILE', /decryptKey/],
    ['PKCS#12', sequence(integer(3), sequence(), sequence()), 'INVALID_KEY_FILE', /PKCS#12.*decryptKey/],
    ['a Java keystore', fromHex('feedfeed0000000200000001'), 'INVALID_KEY_FILE', /keystore.*decryptKey/],
    ['a file past the limit', new Uint8Array(2 ** 21 + 1), 'INVALID_KEY_FILE', /larger than 2 MB/],
  ])('refuses %s', (_, file, code, cause) => {
    expectThrow(() => importKey(file, { allowCustomCurve }), code, cause);
  });

  test('is the one that binary-curves/keys points to', () => {
    expectThrow(() => keys.importKey(spki), 'INVALID_KEY_FILE', /binary-curves\/dstu4145/);
  });
});

describe('verifyCertificateSignature', () => {
  test.each(made.leaves)('takes $hash as $oid, from its issuer alone', (known) => {
    expect(verifyCertificateSignature(known.certificate, root)).toBe(true);
    expect(verifyCertificateSignature(known.certificate, known.certificate)).toBe(false);
    expect(verifyCertificateSignature(known.certificate, fromHex(cases[9].pkcs8))).toBe(false);
  });

  test("uses a root's own key, on any sound curve", () => {
    expect([root, made.customRoot].map((file) => verifyCertificateSignature(file, file))).toEqual([true, true]);
  });

  test('notices a change in any byte of the signed part', () => {
    expect(unnoticedChanges(leaf, root)).toEqual([]);
  });

  const [signed, algorithm, signature] = fieldsOf(leaf);
  const halves = valueIn(valueIn(signature).subarray(1));
  const [r, s] = [halves.subarray(0, halves.length / 2), halves.subarray(halves.length / 2)];
  const withSignature = (...parts) => sequence(signed, algorithm, bitString(der(4, ...parts)));
  const zeros = new Uint8Array(40);

  test('takes r and s at any one width', () => {
    expect(verifyCertificateSignature(withSignature(r, zeros, s, zeros), root)).toBe(true);
  });

  test.each([
    ['r and s swapped', withSignature(s, r)],
    ['an odd length', withSignature(r, s, [0])],
    ['padding that is not zero', withSignature(r, zeros, s, zeros.with(-1, 1))],
    ['no signature', withSignature()],
    ['no OCTET STRING', sequence(signed, algorithm, bitString(halves))],
    ['another algorithm outside', sequence(signed, sequence(BIG_ENDIAN), bitString(der(4, reversed(halves))))],
    ['ECDSA', certificate(opensslKey('sect233k1').privateKey, 'Other')],
  ])('is false for %s', (_, file) => {
    expect(verifyCertificateSignature(file, root)).toBe(false);
  });

  test("needs an issuer, and a file whose first key is the certificate's", () => {
    expectThrow(() => verifyCertificateSignature(root), 'INVALID_ARGUMENT', /issuer/);
    for (const first of [root, fromHex(cases[6].spki), fromHex(cases[6].pkcs8)]) {
      expectThrow(() => verifyCertificateSignature(concat(first, leaf), root), 'INVALID_KEY_FILE', /readEntries/);
    }
  });

  test('needs a certificate', () => {
    expectThrow(() => verifyCertificateSignature(fromHex(cases[9].spki), root), 'INVALID_KEY_FILE', /no certificate/);
  });
});

describe('exporting', () => {
  const { exportPublicKey, exportSecretKey } = dstu4145;

  test.each(cases)("gives Bouncy Castle's public key on $curve, and a secret key that is read again", (known) => {
    const [scheme, secretKey, publicKey] = [dstu4145[known.curve], fromHex(known.secretKey), fromHex(known.publicKey)];
    const spki = exportPublicKey(scheme, publicKey, { format: 'der' });
    const [algorithm, key] = fieldsOf(spki);
    expect(hex(fieldsOf(algorithm)[0])).toBe(hex(LITTLE_ENDIAN));
    expect(hex(key)).toBe(hex(bitString(der(4, reversed(fromHex(known.compressedBigEndian))))));
    expect(exportPublicKey(scheme, publicKey)).toBe(pem('PUBLIC KEY', spki));
    for (const [bare, inner] of [
      [undefined, sec1(secretKey)],
      [true, reversed(secretKey)],
    ]) {
      const file = exportSecretKey(scheme, secretKey, { bare });
      expect(file).toBe(pem('PRIVATE KEY', sequence(integer(0), algorithm, der(4, inner))));
      const opened = keys.decryptKey(keys.encryptKey(file, 'x', { iterations: 1 }), 'x');
      expect(importKey(opened)).toStrictEqual({ scheme, secretKey, publicKey });
    }
  });

  test('spells out a custom curve', () => {
    const { scheme, publicKey } = importKey(made.customRoot, { allowCustomCurve });
    const pair = scheme.keygen();
    expect(importKey(exportPublicKey(scheme, publicKey), { allowCustomCurve }).publicKey).toEqual(publicKey);
    expect(importKey(exportSecretKey(scheme, pair.secretKey), { allowCustomCurve })).toMatchObject(pair);
    expectThrow(
      () => keys.exportSecretKey(scheme.curve, pair.secretKey),
      'INVALID_ARGUMENT',
      /binary-curves\/dstu4145/,
    );
  });

  test("is not for ECDSA's functions, whose file would hold the opposite public key", () => {
    const { secretKey, publicKey } = dstu257.keygen();
    expectThrow(() => keys.exportSecretKey(dstu257.curve, secretKey), 'INVALID_ARGUMENT', /binary-curves\/dstu4145/);
    expectThrow(() => keys.exportPublicKey(dstu257.curve, publicKey), 'INVALID_ARGUMENT', /binary-curves\/dstu4145/);
    expectThrow(() => exportSecretKey(dstu257.curve, secretKey), 'INVALID_ARGUMENT', /scheme/);
    expectThrow(() => exportSecretKey(dstu257, new Uint8Array(32)), 'INVALID_SECRET_KEY');
  });
});

describeVectors('published', () => {
  test('signatures verify, each under its own generator', () => {
    const { signatures } = readVectors('dstu4145/dstu4145.json');
    expect(signatures).toHaveLength(5);
    for (const { domain, d, qx, qy, hash, r, s } of signatures) {
      const { m, poly, a, b, gx, gy, n, h } = domain;
      const taps = sequence(...poly.slice(1, -1).reverse().map(integer));
      const field = sequence(integer(m), der(6, fromHex('2a8648ce3d01020303')), taps);
      const parameters = sequence(
        integer(1),
        sequence(der(6, fromHex('2a8648ce3d0102')), field),
        sequence(der(4, fromHex(a)), der(4, fromHex(b))),
        der(4, [4], fromHex(gx), fromHex(gy)),
        integer(`0x${n}`),
        integer(h),
      );
      const file = dstuPkcs8(BIG_ENDIAN, parameters, reversed(fromBigInt(BigInt(`0x${d}`))));
      const { scheme, publicKey } = importKey(file, { allowCustomCurve });
      expect(publicKey).toEqual(uncompressedPoint(scheme.curve, qx, qy));
      const verify = (digest) => scheme.verify(signatureOf(scheme, { r, s }), digest, publicKey, { prehashed: true });
      const digest = littleEndian(hash, 32);
      expect([verify(digest), verify(digest.with(0, digest[0] ^ 1))]).toEqual([true, false]);
    }
  });

  test("Ukraine's root certificate of 2012 verifies under its own key, and not after any change", () => {
    const file = new Uint8Array(readFileSync(join(process.env.BINARY_CURVES_VECTORS, 'dstu4145/root-ca-2012.cer')));
    expect(importKey(file).scheme).toBe(dstu431);
    expect(verifyCertificateSignature(file, file)).toBe(true);
    expect(unnoticedChanges(file, file)).toEqual([]);
  });
});
