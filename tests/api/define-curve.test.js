import { defineCurve, sect163k1 } from 'binary-curves';
import { createPool } from 'binary-curves/workers';
import { expect, onTestFinished, test } from 'vitest';
import { fromBigInt, hex, seededBytes, seededKeyPair, toBigInt } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import { multiplyPoint, pointsOn } from '../support/reference-curve.js';
import { describeVectors, readVectors, uncompressedPoint } from '../support/vectors.js';

const base = sect163k1.Point.BASE.toBytes();
const K163 = {
  poly: [163, 7, 6, 3, 0],
  a: '1',
  b: '1',
  gx: hex(base.subarray(1, 22)),
  gy: hex(base.subarray(22)),
  n: sect163k1.order.toString(16),
  h: 2,
};

/** Checks a defined curve against the bit-by-bit reference. */
function expectToWork(parameters) {
  const curve = defineCurve(parameters);
  const [alice, bob] = [seededKeyPair(curve, 'alice'), seededKeyPair(curve, 'bob')];
  const product = (toBigInt(alice.secretKey) * toBigInt(bob.secretKey)) % curve.order;
  const [x, y] = multiplyPoint(parameters, product, [BigInt(`0x${parameters.gx}`), BigInt(`0x${parameters.gy}`)]);
  const compressed = curve.convertPublicKey(bob.publicKey, 'compressed');
  expect(curve.computeSecret(alice.secretKey, compressed)).toEqual(fromBigInt(x, curve.lengths.sharedSecret));
  expect(curve.getPublicKey(fromBigInt(product))).toEqual(uncompressedPoint(curve, x.toString(16), y.toString(16)));
  const message = seededBytes('message', 10);
  expect(curve.verify(curve.sign(message, alice.secretKey), message, alice.publicKey)).toBe(true);
  return curve;
}

describeVectors('published curves', () => {
  test('the ten of DSTU 4145 are accepted, and work on one thread and on two', async () => {
    const { curves } = readVectors('dstu4145/dstu4145.json');
    const pool = await createPool();
    onTestFinished(pool.close);
    expect(curves).toHaveLength(10);
    for (const parameters of curves) {
      const curve = expectToWork(parameters);
      expect(curve).toMatchObject({ name: parameters.name, cofactor: BigInt(parameters.h) });
      const { secretKey, publicKey } = curve.keygen();
      expect(await pool.computeSecret(curve, secretKey, publicKey)).toEqual(curve.computeSecret(secretKey, publicKey));
    }
  });

  test('all of curves.json is accepted, except the Oakley groups', () => {
    for (const parameters of readVectors('curves.json').curves) {
      if (parameters.checks.nPrime) expect(defineCurve(parameters).order).toBe(BigInt(`0x${parameters.n}`));
      else expectThrow(() => defineCurve(parameters), 'INVALID_CURVE', /not an odd prime/);
    }
  });
});

test('a curve is its parameters, whatever its name', () => {
  const curve = expectToWork({ ...K163, name: 'sect283k1' });
  expect(curve).toMatchObject({ name: 'sect283k1', oid: undefined, securityBits: 80, lengths: sect163k1.lengths });
  const spelledOtherwise = defineCurve({
    ...K163,
    poly: [0, 3, 6, 7, 163],
    a: '0x0001',
    n: K163.n.toUpperCase(),
    h: 2n,
  });
  expect(spelledOtherwise.Point.BASE.toBytes()).toEqual(base);
});

test('more curves than a module keeps do not get mixed up', () => {
  const key = (value) => new Uint8Array(21).with(20, value);
  const curves = Array.from({ length: 40 }, (_, i) => {
    const generator = sect163k1.getPublicKey(key(i + 1));
    return defineCurve({ ...K163, gx: hex(generator.subarray(1, 22)), gy: hex(generator.subarray(22)) });
  });
  for (const i of [...curves.keys(), 39, 20, 0, 39, 17, 16]) {
    expect(curves[i].getPublicKey(key(3))).toEqual(sect163k1.getPublicKey(key(3 * (i + 1))));
  }
});

/** A Koblitz curve over a tiny field, with a generator of the prime order `n`. */
function tinyCurve(poly, a, n, h) {
  const curve = { poly, a, b: '1', n: n.toString(16), h };
  for (const point of pointsOn(curve)) {
    const generator = multiplyPoint(curve, BigInt(h), point);
    if (generator) return { ...curve, gx: generator[0].toString(16), gy: generator[1].toString(16) };
  }
}

test('a toy curve is taken, though 2^131 = 1 mod n would fail the MOV condition on a large one', () => {
  expectToWork({ poly: [9, 1, 0], a: '1', b: '31', gx: '189', gy: '125', n: (263).toString(16), h: 2 });
});

test.each([
  [/not irreducible/, { poly: [163, 7, 6, 2, 0] }],
  [/exponents/, { poly: [163, 7, 7, 3, 0] }],
  [/exponents/, { poly: [577, 25, 0] }],
  [/exponents/, { poly: [163, 6.5, 0] }],
  [/exponents/, { poly: [] }],
  [/too large for the field/, { a: (1n << 163n).toString(16) }],
  [/too large/, { gx: 'f'.repeat(1 << 20) }],
  [/gy must be hex/, { gy: '04:1f' }],
  [/b is zero/, { b: '0' }],
  [/generator is not on the curve/, { gy: '1234' }],
  [/not an odd prime/, { n: (sect163k1.order + 2n).toString(16) }],
  [/not an odd prime/, { n: '0' }],
  [/n times the generator/, { n: ((1n << 127n) - 1n).toString(16) }],
  [/Hasse/, { h: 4 }],
  [/positive integer/, { h: 0 }],
  [/above 4√q/, tinyCurve([5, 2, 0], '1', 11, 2)],
  [/MOV/, tinyCurve([7, 1, 0], '1', 71, 2)],
])('the failed condition is named: %s', (message, change) => {
  expectThrow(() => defineCurve({ ...K163, ...change }), 'INVALID_CURVE', message);
});

test('wrong types are refused', () => {
  const changes = [{ poly: '163,7,6,3,0' }, { a: 1 }, { n: undefined }, { h: '2' }, { name: 5 }];
  for (const parameters of [undefined, 'sect163k1', ...changes.map((change) => ({ ...K163, ...change }))]) {
    expectThrow(() => defineCurve(parameters), 'INVALID_ARGUMENT');
  }
});
