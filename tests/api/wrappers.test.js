// Our objects behind a Proxy, in a subclass, and in the other copy of the package.
import { createRequire } from 'node:module';
import { inherits, inspect } from 'node:util';
import { sect163k1 as curve, defineCurve } from 'binary-curves';
import { createECDH, ECDH } from 'binary-curves/node';
import { describe, expect, test } from 'vitest';
import { hex, seededKeyPair } from '../support/bytes.js';
import { definitionWith } from '../support/entry-points.js';
import { expectThrow } from '../support/errors.js';
import { opensslEcdh } from '../support/openssl.js';

const { secretKey, publicKey } = seededKeyPair(curve, 'wrappers');
const { Point } = curve;

/** Wraps every object that is read through it, unless that is frozen, as Vue's `reactive` and `ref` do. */
const deepProxy = (object) =>
  new Proxy(object, {
    get(target, key, receiver) {
      const value = Reflect.get(target, key, receiver);
      return typeof value === 'object' && value !== null && Object.isExtensible(value) ? deepProxy(value) : value;
    },
  });

function OldStyle(name) {
  ECDH.call(this, name);
}
inherits(OldStyle, ECDH);

test.each([
  ['behind a Proxy', (name) => new Proxy(createECDH(name), {})],
  ['behind a deep Proxy', (name) => deepProxy(createECDH(name))],
  ['from a constructor that calls ECDH on its `this`', (name) => new OldStyle(name)],
  ['from a class that extends it', (name) => new (class extends ECDH {})(name)],
])('an ECDH works %s', (_, create) => {
  const ecdh = create(curve.name);
  expect(ecdh).toBeInstanceOf(ECDH);
  expect(ecdh.generateKeys('hex')).toBe(opensslEcdh(curve.name, ecdh.getPrivateKey()).getPublicKey('hex'));
  expect(ecdh.setPrivateKey(secretKey).setPublicKey(publicKey)).toBe(ecdh);
  expect(ecdh.computeSecret(publicKey)).toEqual(opensslEcdh(curve.name, secretKey).computeSecret(publicKey));
  expect(inspect(ecdh, { showHidden: true, depth: 2 })).not.toContain('Uint8Array');
});

const required = createRequire(import.meta.url)('binary-curves');

describe.each([
  ['behind a Proxy', (point) => new Proxy(point, {})],
  ['behind a deep Proxy', deepProxy],
  ['from `require`', (point) => required.sect163k1.Point.fromBytes(point.toBytes())],
])('a Point %s', (_, wrap) => {
  const [base, zero] = [Point.BASE, Point.ZERO].map(wrap);
  const times = (k) => hex(opensslEcdh(curve.name, Uint8Array.of(k)).getPublicKey());

  test('has its methods', () => {
    const results = [base.double(), base.multiply(Uint8Array.of(3)), base.negate().negate(), base.add(Point.BASE)];
    expect(results.map((point) => hex(point.toBytes()))).toEqual([2, 3, 1, 2].map(times));
    expect([base.isZero(), zero.isZero(), base instanceof Point]).toEqual([false, true, true]);
  });

  test('is taken as an operand', () => {
    expect(hex(Point.BASE.add(base).add(zero).toBytes())).toBe(times(2));
    expect([Point.BASE.equals(base), Point.BASE.subtract(base).isZero()]).toEqual([true, true]);
  });
});

test("a Point of another curve is refused, whatever that curve's name or copy", () => {
  const namesake = defineCurve({ ...definitionWith(publicKey), name: curve.name });
  for (const { BASE } of [required.sect163r2.Point, namesake.Point]) {
    expect(BASE instanceof Point).toBe(false);
    expectThrow(() => Point.BASE.add(BASE), 'INVALID_ARGUMENT', /another curve/);
  }
});
