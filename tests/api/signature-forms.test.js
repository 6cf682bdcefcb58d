// Signatures as other software has them: low s, the field's width, and digests that we do not compute.
import crypto from 'node:crypto';
import { sect233k1 as curve, getCurve } from 'binary-curves';
import { exportSecretKey, importKey } from 'binary-curves/keys';
import { expect, test } from 'vitest';
import { concat, fromBigInt, fromHex, seededBytes, seededKeyPair, toBigInt } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import { readOwnVectors } from '../support/vectors.js';

const FORMATS = ['compact', 'der', 'field-width'];
const { secretKey, publicKey } = seededKeyPair(curve, 'forms');
const key = exportSecretKey(curve, secretKey);
const message = seededBytes('message', 50);
const external = { hash: 'external', prehashed: true };

test('lowS gives the lower of s and n − s, and refuses the higher', () => {
  const width = curve.lengths.secretKey;
  const seen = new Set();
  for (let i = 0; i < 12; i++) {
    const text = Uint8Array.of(i);
    const plain = curve.sign(text, secretKey);
    const s = toBigInt(plain.subarray(width));
    const isLow = s <= curve.order / 2n;
    const low = curve.sign(text, secretKey, { lowS: true });
    expect(low).toEqual(concat(plain.subarray(0, width), fromBigInt(isLow ? s : curve.order - s, width)));
    expect(crypto.verify('sha256', text, { key, dsaEncoding: 'ieee-p1363' }, low)).toBe(true);
    expect([low, plain].map((one) => curve.verify(one, text, publicKey, { lowS: true }))).toEqual([true, isLow]);
    expect(curve.verify(plain, text, publicKey)).toBe(true);
    seen.add(isLow);
  }
  expect(seen.size).toBe(2);
});

test.each(readOwnVectors('ipv8.json').cases)("py-ipv8's signature on $curve is read, and converts", (vector) => {
  const [spki, text, signature] = [vector.spki, vector.message, vector.signature].map(fromHex);
  const { curve, publicKey } = importKey(spki);
  const options = { hash: 'sha1', format: 'field-width' };
  expect([text, message].map((one) => curve.verify(signature, one, publicKey, options))).toEqual([true, false]);
  const der = curve.convertSignature(signature, 'field-width', 'der');
  expect(crypto.verify('sha1', text, { key: spki, format: 'der', type: 'spki' }, der)).toBe(true);
  expect(curve.convertSignature(der, 'der', 'field-width')).toEqual(signature);
});

test('convertSignature gives what sign gives, between any two formats', () => {
  const signed = (format) => curve.sign(message, secretKey, { format });
  expect([signed('compact').length, signed('field-width').length]).toEqual([58, 60]);
  for (const from of FORMATS) {
    for (const to of FORMATS) expect(curve.convertSignature(signed(from), from, to)).toEqual(signed(to));
  }
});

test.each(FORMATS)('a malformed signature is false as %s, and does not convert', (format) => {
  const others = FORMATS.filter((other) => other !== format).map((format) =>
    curve.sign(message, secretKey, { format }),
  );
  const { length } = curve.sign(message, secretKey, { format });
  for (const bad of [...others, new Uint8Array(length), new Uint8Array(length).fill(255), new Uint8Array(2 ** 21)]) {
    expect(curve.verify(bad, message, publicKey, { format })).toBe(false);
    expectThrow(() => curve.convertSignature(bad, format, 'der'), 'INVALID_ARGUMENT', /two integers/);
  }
  expectThrow(() => curve.convertSignature(others[0], format), 'INVALID_ARGUMENT', /to must be one of/);
});

test.each(['sect163k1', 'sect283r1', 'sect571k1', 'c2pnb176v1'])(
  'external digests on %s agree with OpenSSL',
  (name) => {
    const curve = getCurve(name);
    const { secretKey, publicKey } = seededKeyPair(curve, 'external');
    const key = exportSecretKey(curve, secretKey);
    for (const hash of ['sha3-224', 'sha3-256', 'sha3-384', 'sha3-512', 'sha256']) {
      const digest = crypto.createHash(hash).update(message).digest();
      const options = { ...external, format: 'der' };
      expect(crypto.verify(hash, message, key, curve.sign(digest, secretKey, options))).toBe(true);
      const theirs = crypto.sign(hash, message, key);
      expect([digest, message].map((one) => curve.verify(theirs, one, publicKey, options))).toEqual([true, false]);
    }
  },
);

test('an external digest has 1 to 128 bytes, and counts by its leftmost bits', () => {
  const digest = seededBytes('digest', 128);
  const asSha256 = (bytes) => curve.sign(bytes, secretKey, { prehashed: true });
  expect(curve.sign(digest, secretKey, external)).toEqual(asSha256(digest.subarray(0, 32)));
  // The order has 232 bits, so three of SHA-256's bytes are dropped.
  const padded = concat(new Uint8Array(28), [7], new Uint8Array(3));
  expect(curve.sign(Uint8Array.of(7), secretKey, external)).toEqual(asSha256(padded));
  for (const bad of [new Uint8Array(0), new Uint8Array(129)]) {
    expectThrow(() => curve.sign(bad, secretKey, external), 'INVALID_ARGUMENT', /1 to 128 bytes/);
    expectThrow(() => curve.verify(bad, bad, publicKey, external), 'INVALID_ARGUMENT', /1 to 128 bytes/);
  }
  expectThrow(() => curve.sign(digest, secretKey, { hash: 'external' }), 'INVALID_ARGUMENT', /prehashed: true/);
});

test('a secret key of n or more is pointed to scalar.reduce', () => {
  expectThrow(() => curve.sign(message, fromBigInt(curve.order + 5n)), 'INVALID_SECRET_KEY', /scalar\.reduce/);
});
