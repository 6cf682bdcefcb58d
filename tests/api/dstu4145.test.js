// DSTU 4145's keys, signatures and compression, against Bouncy Castle and the standard's formulas.
import * as entryPoint from 'binary-curves/dstu4145';
import { describe, expect, test } from 'vitest';
import { concat, fromBigInt, fromHex, hex, seededBytes, toBigInt } from '../support/bytes.js';
import { dstuNonceFinder, littleEndian, reversed, seededDstuKeyPair, signatureOf } from '../support/dstu4145.js';
import { expectThrow } from '../support/errors.js';
import { describeVectors, readOwnVectors, readVectors, uncompressedPoint } from '../support/vectors.js';

const dstu4145 = { ...entryPoint };
const { dstu163, dstu173, dstu257, dstu431 } = dstu4145;
const { cases } = readOwnVectors('dstu4145/bouncy-castle.json');
const { leafPublicKey, signatures } = readOwnVectors('dstu4145/bouncy-castle-files.json');
const message = seededBytes('message', 40);

test('the ten curves are there', () => {
  const names = Object.keys(dstu4145).filter((name) => name.startsWith('dstu'));
  expect(names.sort()).toEqual(cases.map(({ curve }) => curve));
  expect(names).toHaveLength(10);
});

describe.each(cases)('$curve', (known) => {
  const scheme = dstu4145[known.curve];
  const { curve } = scheme;
  const [secretKey, publicKey, signed] = [known.secretKey, known.publicKey, known.message].map(fromHex);

  test("has Bouncy Castle's OID, public key and compressed key", () => {
    expect([scheme.name, scheme.oid]).toEqual([known.curve, known.oid]);
    expect(hex(scheme.getPublicKey(secretKey))).toBe(known.publicKey);
    expect(curve.Point.fromBytes(curve.getPublicKey(secretKey)).negate().toBytes()).toEqual(publicKey);
    const compressed = reversed(fromHex(known.compressedBigEndian));
    expect(scheme.compressPublicKey(publicKey)).toEqual(compressed);
    expect(scheme.decompressPublicKey(compressed)).toEqual(publicKey);
    expect(scheme.decompressPublicKey(compressed.with(0, compressed[0] ^ 1))).toEqual(curve.getPublicKey(secretKey));
  });

  test.each(['gost34311', 'kupyna256'])("verifies Bouncy Castle's signature with %s, and no other", (hash) => {
    const signature = signatureOf(scheme, known[hash]);
    expect(scheme.verify(signature, signed, publicKey, { hash })).toBe(true);
    expect(scheme.verify(signature, fromHex(known[hash].digest), publicKey, { hash, prehashed: true })).toBe(true);
    expect(scheme.verify(signature, signed, publicKey)).toBe(hash === 'gost34311');
    expect(scheme.verify(signature, signed.subarray(1), publicKey, { hash })).toBe(false);
    expect(scheme.verify(signature, signed, curve.getPublicKey(secretKey), { hash })).toBe(false);
  });

  test('signs with s = e + d·r, for a nonce from the key, the digest and any entropy', () => {
    for (const extraEntropy of [undefined, message]) {
      const signature = scheme.sign(signed, secretKey, { extraEntropy });
      const [s, r] = [0, 1].map((i) => reversed(signature).subarray(i * secretKey.length, (i + 1) * secretKey.length));
      const { nonce } = dstuNonceFinder(scheme, fromHex(known.gost34311.digest))(secretKey, extraEntropy);
      expect(toBigInt(s)).toBe((toBigInt(nonce) + toBigInt(secretKey) * toBigInt(r)) % curve.order);
      expect(scheme.verify(signature, signed, publicKey)).toBe(true);
    }
  });

  test('makes keys that sign and compress, before and after it builds its tables', () => {
    const pairs = Array.from({ length: 20 }, () => scheme.keygen());
    expect(new Set(pairs.map((pair) => hex(pair.secretKey))).size).toBe(20);
    for (const pair of pairs) {
      expect(scheme.decompressPublicKey(scheme.compressPublicKey(pair.publicKey))).toEqual(pair.publicKey);
      expect(scheme.verify(scheme.sign(message, pair.secretKey), message, pair.publicKey)).toBe(true);
    }
  });
});

test.each(signatures)("$hash of $length bytes is Bouncy Castle's", ({ hash, length, digest, signature }) => {
  const long = Uint8Array.from({ length }, (_, i) => i % 251);
  expect(dstu257.verify(fromHex(signature), long, fromHex(leafPublicKey), { hash })).toBe(true);
  expect(dstu4145.digest(long, { hash })).toEqual(fromHex(digest));
  const { secretKey } = seededDstuKeyPair(dstu431, 1);
  const prehashed = dstu431.sign(fromHex(digest), secretKey, { hash, prehashed: true });
  expect(dstu431.sign(long, secretKey, { hash })).toEqual(prehashed);
});

test('digest is GOST 34.311 by default, and checks its arguments', () => {
  expect(dstu4145.digest(message)).toEqual(dstu4145.digest(message, { hash: 'gost34311' }));
  for (const args of [['text'], [message, { hash: 'sha256' }], [message, { prehashed: true }]]) {
    expectThrow(() => dstu4145.digest(...args), 'INVALID_ARGUMENT');
  }
});

describe('a signature', () => {
  const { secretKey, publicKey } = seededDstuKeyPair(dstu163, 1);
  const signature = dstu163.sign(message, secretKey);

  test('takes a digest cut to m bits, and one for zero', () => {
    const sign = (value) => dstu163.sign(littleEndian(value.toString(16), 32), secretKey, { prehashed: true });
    expect(sign(0n)).toEqual(sign(1n));
    expect(sign(1n << 163n)).toEqual(sign(1n));
    expect(sign(1n << 162n)).not.toEqual(sign(1n));
    expect(dstu163.verify(sign(0n), new Uint8Array(32), publicKey, { prehashed: true })).toBe(true);
  });

  test('is random with extraEntropy: true', () => {
    const hedged = [0, 1].map(() => dstu163.sign(message, secretKey, { extraEntropy: true }));
    expect(hedged[0]).not.toEqual(hedged[1]);
    expect(hedged.map((each) => dstu163.verify(each, message, publicKey))).toEqual([true, true]);
  });

  test('is false after any change, or out of range', () => {
    const { order } = dstu163.curve;
    const [r, s] = [signature.subarray(0, 21), signature.subarray(21)].map((half) => toBigInt(reversed(half)));
    const from = (...halves) => concat(...halves.map((half) => reversed(fromBigInt(half, 21))));
    expect(from(r, s)).toEqual(signature);
    // The last makes s·G + r·Q the neutral.
    const outOfRange = [
      from(r, s + order),
      from(r + order, s),
      from(0n, s),
      from(r, 0n),
      from(1n, toBigInt(secretKey)),
    ];
    const changed = Array.from(signature, (byte, i) => signature.with(i, byte ^ (1 << (i % 8))));
    const misshapen = [signature.subarray(1), concat(signature, [0]), new Uint8Array(0), new Uint8Array(1 << 21)];
    for (const bad of [...outOfRange, ...changed, ...misshapen]) {
      expect(dstu163.verify(bad, message, publicKey)).toBe(false);
    }
  });

  test.each([
    [{ hash: 'sha256' }, /hash must be one of 'gost34311', 'kupyna256'/],
    [{ prehashed: true }, /a prehashed gost34311 digest is 32 bytes, got 40/],
    [{ hash: 'kupyna384', prehashed: true }, /is 48 bytes, got 40/],
    [{ format: 'der' }, /unknown option 'format'/],
    [{ lowS: true }, /unknown option 'lowS'/],
    [{ prehash: false }, /takes hash, prehashed, extraEntropy/],
  ])('refuses the options %j', (options, cause) => {
    expectThrow(() => dstu163.sign(message, secretKey, options), 'INVALID_ARGUMENT', cause);
    expectThrow(() => dstu163.verify(signature, message, publicKey, options), 'INVALID_ARGUMENT', cause);
  });

  test('needs a secret key in range', () => {
    for (const key of [new Uint8Array(21), fromBigInt(dstu163.curve.order)]) {
      expectThrow(() => dstu163.sign(message, key), 'INVALID_SECRET_KEY', /from 1 to n − 1/);
      expectThrow(() => dstu163.getPublicKey(key), 'INVALID_SECRET_KEY', /from 1 to n − 1/);
    }
  });
});

describe('a public key', () => {
  const { secretKey, publicKey } = seededDstuKeyPair(dstu173, 1);
  const signature = dstu173.sign(message, secretKey);
  const compressed = dstu173.compressPublicKey(publicKey);
  const refusalOf = (action) => {
    try {
      return action() && 'valid';
    } catch ({ code, message: text }) {
      return `${code} ${text.match(/not on the curve|outside the subgroup/)}`;
    }
  };

  test('is validated in either form, with the cofactor 4', () => {
    const outcomes = new Set();
    for (let seed = 0; seed < 40; seed++) {
      const x = seededBytes(seed, 22).with(0, 0);
      const asPoints = [0, 1].map((bit) => concat([2], x.with(-1, (x.at(-1) & 0xfe) | bit)));
      const outcome = refusalOf(() => dstu173.decompressPublicKey(reversed(x)));
      expect(outcome === 'valid').toBe(asPoints.some(dstu173.curve.isValidPublicKey));
      expect(asPoints.map((point) => refusalOf(() => dstu173.compressPublicKey(point)))).toContain(outcome);
      expect(asPoints.map((point) => refusalOf(() => !dstu173.verify(signature, x, point)))).toContain(outcome);
      outcomes.add(outcome);
    }
    const refusals = ['INVALID_PUBLIC_KEY not on the curve', 'INVALID_PUBLIC_KEY outside the subgroup'];
    expect([...outcomes].sort()).toEqual([...refusals, 'valid']);
  });

  test.each([
    ['x = 0', new Uint8Array(22), /outside the subgroup/],
    ['a bit past the field', compressed.with(-1, 0x20), /too large for the field/],
    ['a SEC 1 point', publicKey, /is 22 bytes, got 45: is it a SEC 1 point/],
    ['an OCTET STRING', concat([4, 22], compressed), /OCTET STRING header/],
  ])('is not decompressed from %s', (_, bytes, cause) => {
    expectThrow(() => dstu173.decompressPublicKey(bytes), 'INVALID_PUBLIC_KEY', cause);
  });

  test('must be decompressed before it verifies', () => {
    expectThrow(() => dstu173.verify(signature, message, compressed), 'INVALID_PUBLIC_KEY', /decompressPublicKey/);
  });
});

describeVectors("the standard's", () => {
  test('curves are ours', () => {
    for (const { m, oid, gx, gy, n, h } of readVectors('dstu4145/dstu4145.json').curves) {
      const { curve, oid: ours } = dstu4145[`dstu${m}`];
      expect([ours, curve.order, curve.cofactor]).toEqual([oid, BigInt(`0x${n}`), BigInt(h)]);
      expect(curve.Point.BASE.toBytes()).toEqual(uncompressedPoint(curve, gx, gy));
    }
  });
});
