import { ECDH } from 'node:crypto';
import { curveNames, getCurve, sect163k1, sect233k1 } from 'binary-curves';
import { describe, expect, test, vi } from 'vitest';
import { concat, fromBigInt, hex, seededKeyPair, toBigInt } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import { opensslEcdh, sharedCurveNames } from '../support/openssl.js';

const FORMATS = ['uncompressed', 'compressed', 'hybrid'];

test('OpenSSL has 40 of the 41 curves', () => {
  expect(curveNames.filter((name) => !sharedCurveNames.includes(name))).toEqual(['curve2251']);
  expect(sharedCurveNames).toHaveLength(40);
});

describe.each(sharedCurveNames)('%s agrees with node:crypto', (name) => {
  const curve = getCurve(name);

  test.each(FORMATS)('in both directions, with %s points', (format) => {
    const ours = curve.keygen({ format });
    const theirs = opensslEcdh(name, seededKeyPair(curve, format).secretKey);
    const theirKey = theirs.getPublicKey(null, format);

    expect(hex(curve.computeSecret(ours.secretKey, theirKey))).toBe(hex(theirs.computeSecret(ours.publicKey)));
    expect(hex(curve.getPublicKey(theirs.getPrivateKey(), { format }))).toBe(hex(theirKey));
    for (const other of FORMATS) {
      expect(hex(curve.convertPublicKey(theirKey, other))).toBe(ECDH.convertKey(theirKey, name, null, 'hex', other));
    }
  });

  test('on the extreme keys, and with the cofactor', () => {
    const peer = seededKeyPair(curve, 'peer');
    for (const key of [1n, 2n, curve.order - 1n]) {
      const bytes = fromBigInt(key, curve.lengths.secretKey);
      const theirs = opensslEcdh(name, bytes);
      expect(hex(curve.getPublicKey(bytes))).toBe(theirs.getPublicKey('hex'));
      expect(hex(curve.computeSecret(bytes, peer.publicKey))).toBe(hex(theirs.computeSecret(peer.publicKey)));
    }
    const { secretKey } = seededKeyPair(curve, 'cofactor');
    const scaled = opensslEcdh(name, fromBigInt((toBigInt(secretKey) * curve.cofactor) % curve.order));
    const secret = curve.computeSecret(secretKey, peer.publicKey, { cofactor: true });
    expect(hex(secret)).toBe(hex(scaled.computeSecret(peer.publicKey)));
  });
});

test.each(curveNames)('%s writes the lengths that it states', (name) => {
  const curve = getCurve(name);
  const { secretKey, publicKey } = curve.keygen();
  expect(curve.lengths).toEqual({
    secretKey: secretKey.length,
    publicKey: publicKey.length,
    compressedPublicKey: curve.convertPublicKey(publicKey, 'compressed').length,
    sharedSecret: curve.computeSecret(secretKey, publicKey).length,
    signature: curve.sign(publicKey, secretKey).length,
  });
  expect(secretKey.length).toBe(fromBigInt(curve.order).length);
});

test('a public key stays the same once repeated use has built the generator table', () => {
  for (let seed = 0; seed < 100; seed++) {
    const { secretKey, publicKey } = seededKeyPair(sect233k1, seed);
    expect(hex(publicKey)).toBe(opensslEcdh('sect233k1', secretKey).getPublicKey('hex'));
  }
});

test('secret keys may be 8 bytes short, or padded with zeros up to 128 bytes', () => {
  const expected = sect233k1.getPublicKey(fromBigInt(0x1234n, 29));
  for (const length of [21, 30, 128]) expect(sect233k1.getPublicKey(fromBigInt(0x1234n, length))).toEqual(expected);
  expectThrow(() => sect233k1.getPublicKey(fromBigInt(0x1234n, 20)), 'INVALID_SECRET_KEY');
  expectThrow(() => sect233k1.getPublicKey(fromBigInt(0x1234n, 129)), 'INVALID_SECRET_KEY', /29 bytes, got 129/);
  expectThrow(() => sect233k1.getPublicKey(concat([1], fromBigInt(5n, 127))), 'INVALID_SECRET_KEY');
  expectThrow(() => sect233k1.getPublicKey(new Uint8Array(0)), 'INVALID_SECRET_KEY');
});

describe('keygen', () => {
  function withDraws(next, action) {
    const spy = vi.spyOn(globalThis.crypto, 'getRandomValues').mockImplementation((bytes) => {
      bytes.set(fromBigInt(next(), bytes.length));
      return bytes;
    });
    try {
      return action();
    } finally {
      spy.mockRestore();
    }
  }

  test('draws again rather than reduce, and reaches n − 1', () => {
    const n = sect163k1.order;
    const aboveTheOrdersBits = 0x1fn << 163n;
    const draws = [0n, n, n + 1n, (1n << 168n) - 1n, (n - 1n) | aboveTheOrdersBits];
    expect(toBigInt(withDraws(() => draws.shift(), sect163k1.keygen).secretKey)).toBe(n - 1n);
  });

  test('does not hang on a source that gives only zeros', () => {
    expectThrow(() => withDraws(() => 0n, sect163k1.keygen), 'UNSUPPORTED', /getRandomValues/);
  });
});
