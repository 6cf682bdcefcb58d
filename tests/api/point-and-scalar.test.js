import { curveNames, getCurve, sect163k1, sect163r2 } from 'binary-curves';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromBigInt, hex, seededBytes, toBigInt } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import { opensslEcdh, sharedCurveNames } from '../support/openssl.js';

test.each(curveNames)('%s: scalars equal BigInt arithmetic', (name) => {
  const { scalar, order: n, lengths } = getCurve(name);
  const edges = [0n, 1n, n - 1n, n, n + 1n, (1n << 1024n) - 1n].map((value) => fromBigInt(value));
  const integer = fc.oneof(fc.constantFrom(...edges), fc.uint8Array({ maxLength: 128, size: 'max' }));
  const modN = (value) => fromBigInt(((value % n) + n) % n, lengths.secretKey);
  const property = fc.property(integer, integer, (a, b) => {
    const [x, y] = [toBigInt(a), toBigInt(b)];
    expect(scalar.reduce(a)).toEqual(modN(x));
    expect(scalar.negate(a)).toEqual(modN(-x));
    expect(scalar.add(a, b)).toEqual(modN(x + y));
    expect(scalar.multiply(a, b)).toEqual(modN(x * y));
    if (x % n === 0n) expectThrow(() => scalar.invert(a), 'INVALID_ARGUMENT', /inverse/);
    else expect((toBigInt(scalar.invert(a)) * x) % n).toBe(1n);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test.each(sharedCurveNames)('%s: points follow the group law, by OpenSSL', (name) => {
  const { Point, order: n } = getCurve(name);
  const [a, b] = ['a', 'b'].map((seed) => toBigInt(seededBytes(seed, 100)));
  const multipleOfBase = (k) => opensslEcdh(name, fromBigInt(((k % n) + n) % n)).getPublicKey();
  const expectMultiple = (point, k) => expect(hex(point.toBytes())).toBe(hex(multipleOfBase(k)));
  const p = Point.BASE.multiply(fromBigInt(a));
  const q = Point.fromBytes(multipleOfBase(b));

  expectMultiple(Point.BASE, 1n);
  expectMultiple(p, a);
  expectMultiple(p.add(q), a + b);
  expectMultiple(p.subtract(q), a - b);
  expectMultiple(p.negate(), -a);
  expectMultiple(p.double(), 2n * a);
  expectMultiple(p.add(q).multiply(fromBigInt(b)), (a + b) * b);
  expectMultiple(q.multiply(fromBigInt(n - 1n)), -b);
});

describe.each(['sect163k1', 'sect233k1', 'sect283r1', 'curve2251', 'c2pnb176v1'])('%s', (name) => {
  const curve = getCurve(name);

  test('ZERO is the neutral element', () => {
    const { BASE, ZERO } = curve.Point;
    const p = BASE.multiply(seededBytes('p', 20));
    const zeros = [p.subtract(p), p.add(p.negate()), ZERO.add(ZERO), ZERO.double(), ZERO.negate()];
    for (const point of [BASE, p])
      zeros.push(point.multiply(Uint8Array.of(0)), point.multiply(fromBigInt(curve.order)));
    for (const zero of [...zeros, ZERO.multiply(Uint8Array.of(7))]) {
      expect([zero.isZero(), zero.equals(ZERO), zero.equals(p), p.equals(zero)]).toEqual([true, true, false, false]);
      expect(zero.toBytes('compressed')).toEqual(Uint8Array.of(0));
      expect(zero.add(p).toBytes()).toEqual(p.toBytes());
      expect(p.add(zero).toBytes()).toEqual(p.toBytes());
    }
    expect(p.isZero()).toBe(false);
  });

  test('equality and encoding do not depend on how a point was reached', () => {
    const { BASE, fromBytes } = curve.Point;
    const three = BASE.double().add(BASE);
    expect(three.equals(BASE.multiply(Uint8Array.of(3)))).toBe(true);
    expect(three.equals(three.negate())).toBe(false);
    for (const format of ['uncompressed', 'compressed', 'hybrid']) {
      expect(three.toBytes(format)).toEqual(curve.getPublicKey(fromBigInt(3n, curve.lengths.secretKey), { format }));
      expect(fromBytes(three.toBytes(format)).equals(three)).toBe(true);
    }
  });
});

test('points come only from their own curve, validated', () => {
  const { Point } = sect163k1;
  expect(Point.BASE).toBeInstanceOf(Point);
  expect(Object.isFrozen(Point.BASE)).toBe(true);
  expectThrow(() => Point.BASE.add(sect163r2.Point.BASE), 'INVALID_ARGUMENT', /another curve/);
  expectThrow(() => Point.BASE.equals(Point.BASE.toBytes()), 'INVALID_ARGUMENT', /Uint8Array/);
  expectThrow(() => Point.BASE.multiply(3n), 'INVALID_ARGUMENT', /bigint/);
  expectThrow(() => Point.fromBytes(sect163r2.Point.BASE.toBytes()), 'INVALID_PUBLIC_KEY');
  expectThrow(() => Point.fromBytes(Uint8Array.of(4)), 'INVALID_PUBLIC_KEY');
  expect(Point.fromBytes(Point.ZERO.toBytes()).isZero()).toBe(true);
  expectThrow(() => new Point({}, new Uint8Array(300)), 'INVALID_ARGUMENT', /fromBytes/);
});
