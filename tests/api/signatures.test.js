import crypto from 'node:crypto';
import { getCurve, sect233r1 } from 'binary-curves';
import { describe, expect, test } from 'vitest';
import { concat, fromBigInt, hex, seededBytes, seededKeyPair, toBigInt } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import { sharedCurveNames } from '../support/openssl.js';

const HASHES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512'];
const ENCODINGS = { compact: 'ieee-p1363', der: 'der' };

/** A key made by OpenSSL, and its raw parts: SEC 1's secret follows its version, and SPKI ends in the point. */
function opensslKeys(curve) {
  const { privateKey, publicKey } = crypto.generateKeyPairSync('ec', { namedCurve: curve.name });
  const sec1 = privateKey.export({ type: 'sec1', format: 'der' });
  const start = sec1.indexOf('02010104', 0, 'hex') + 5;
  return {
    key: privateKey,
    secretKey: sec1.subarray(start, start + sec1[start - 1]),
    publicKey: publicKey.export({ type: 'spki', format: 'der' }).subarray(-curve.lengths.publicKey),
  };
}

test.each(sharedCurveNames)('%s signs and verifies with node:crypto in both directions', (name) => {
  const curve = getCurve(name);
  const { key, secretKey, publicKey } = opensslKeys(curve);
  const message = seededBytes(name, 100);
  for (const [index, hash] of HASHES.entries()) {
    const format = index % 2 ? 'der' : 'compact';
    const theirKey = { key, dsaEncoding: ENCODINGS[format] };
    const ours = curve.sign(message, secretKey, { hash, format });
    expect(crypto.verify(hash, message, theirKey, ours), `${hash} ${format}`).toBe(true);
    const theirs = crypto.sign(hash, message, theirKey);
    expect(curve.verify(theirs, message, publicKey, { hash, format }), `${hash} ${format}`).toBe(true);
    expect(curve.verify(theirs, message.subarray(1), publicKey, { hash, format })).toBe(false);
  }
});

describe('on sect233r1', () => {
  const curve = sect233r1;
  const { secretKey, publicKey } = seededKeyPair(curve, 'signer');
  const message = seededBytes('message', 50);
  const signature = curve.sign(message, secretKey);
  const width = curve.lengths.secretKey;
  const [r, s] = [toBigInt(signature.subarray(0, width)), toBigInt(signature.subarray(width))];
  const compact = (...values) => concat(...values.map((value) => fromBigInt(value, width)));

  test.each([0, 1, 32767, 32768, 32769, 65536, 5_000_001])(
    'a message of %i bytes signs as its digest does',
    (length) => {
      const long = seededBytes(length, length + 1).subarray(1);
      for (const hash of HASHES) {
        const digest = crypto.createHash(hash).update(long).digest();
        const signed = curve.sign(long, secretKey, { hash });
        expect(hex(signed)).toBe(hex(curve.sign(digest, secretKey, { hash, prehashed: true })));
        expect(curve.verify(signed, digest, publicKey, { hash, prehashed: true })).toBe(true);
      }
    },
  );

  test('the defaults are SHA-256 and the compact form', () => {
    expect(curve.sign(message, secretKey, { hash: 'sha256', format: 'compact', prehashed: false })).toEqual(signature);
  });

  test('a prehashed digest must have the length of its hash', () => {
    const digest = new Uint8Array(20);
    expectThrow(() => curve.sign(digest, secretKey, { prehashed: true }), 'INVALID_ARGUMENT', /32 bytes, got 20/);
    expectThrow(() => curve.verify(signature, digest, publicKey, { prehashed: true }), 'INVALID_ARGUMENT');
  });

  test('extra entropy changes the nonce', () => {
    const signWith = (extraEntropy) => curve.sign(message, secretKey, { extraEntropy });
    const hedged = [signWith(true), signWith(true), signWith(Uint8Array.of(1)), signWith(Uint8Array.of(2))];
    expect(new Set([signature, ...hedged].map(hex)).size).toBe(5);
    for (const each of hedged) expect(curve.verify(each, message, publicKey)).toBe(true);
    expect(signWith(Uint8Array.of(1))).toEqual(hedged[2]);
  });

  test('both s and n − s verify', () => {
    expect(curve.verify(compact(r, s), message, publicKey)).toBe(true);
    expect(curve.verify(compact(r, curve.order - s), message, publicKey)).toBe(true);
  });

  test('malformed signatures are false', () => {
    const n = curve.order;
    const der = curve.sign(message, secretKey, { format: 'der' });
    const outOfRange = [compact(0n, s), compact(r, 0n), compact(0n, 0n), compact(r + n, s), compact(r, s + n)];
    for (const bad of [...outOfRange, new Uint8Array(0), signature.subarray(1), concat(signature, [0]), der]) {
      expect(curve.verify(bad, message, publicKey)).toBe(false);
    }
    const longForm = concat([0x30, 0x81], der.subarray(1));
    for (const bad of [signature, der.subarray(0, -1), concat(der, [0]), longForm, new Uint8Array(0)]) {
      expect(curve.verify(bad, message, publicKey, { format: 'der' })).toBe(false);
    }
  });

  test('a bad public key throws, whatever the signature', () => {
    const offCurve = publicKey.with(-1, publicKey.at(-1) ^ 1);
    for (const any of [signature, new Uint8Array(0), new Uint8Array(1000)]) {
      expectThrow(() => curve.verify(any, message, offCurve), 'INVALID_PUBLIC_KEY', /not on/);
    }
  });
});
