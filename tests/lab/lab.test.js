import { curveNames, defineCurve, getCurve, sect163k1, sect163r2, sect233k1, sect233r1 } from 'binary-curves';
import {
  algorithmsFor,
  countOperationsVartime,
  multiplySplitVartime,
  multiplyVartime,
  optionsFor,
  recodeVartime,
} from 'binary-curves/lab';
import { createPool } from 'binary-curves/workers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fromBigInt, fromHex, hex, seededKeyPair, toBigInt } from '../support/bytes.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { readOwnVectors } from '../support/vectors.js';

const LADDER = { algorithm: 'montgomery-ladder' };
const GENERAL = ['montgomery-ladder', 'double-and-add', 'halve-and-add', 'double-halve'];
/** A Koblitz curve that no standard names. */
const DEFINED = {
  poly: [107, 9, 7, 4, 0],
  a: '01',
  b: '01',
  gx: '07555555555555555555555554ef',
  gy: '00e950909ebe88dfa2b0d1f26e45',
  n: '040000000000002541ed66dc641f',
  h: 2,
};

/** Every algorithm that the curve has, in every window and coordinate system. */
function everyChoice(curve) {
  return algorithmsFor(curve).flatMap((algorithm) => {
    const { windows, coordinates } = optionsFor(curve, algorithm);
    if (windows.length === 0) return [{ algorithm }];
    return windows.flatMap((window) => coordinates.map((it) => ({ algorithm, window, coordinates: it })));
  });
}

function task(curve) {
  const scalar = seededKeyPair(curve, 'scalar').secretKey;
  const point = seededKeyPair(curve, 'point').publicKey;
  return { scalar, point, expected: curve.Point.fromBytes(point).multiply(scalar).toBytes() };
}

const differing = (curve, scalar, point, choices, expected) =>
  choices.filter((choice) => hex(multiplyVartime(curve, scalar, point, choice)) !== hex(expected));

describe('multiplyVartime', () => {
  test.each(curveNames)('every choice gives the constant-time product on %s', (name) => {
    const curve = getCurve(name);
    const { scalar, point, expected } = task(curve);
    expect(differing(curve, scalar, point, everyChoice(curve), expected)).toEqual([]);
  });

  test('runs on a defined curve', () => {
    const curve = defineCurve(DEFINED);
    const { scalar, point, expected } = task(curve);
    expect(algorithmsFor(curve)).toContain('tau-tau');
    expect(differing(curve, scalar, point, everyChoice(curve), expected)).toEqual([]);
  });

  test('reduces the scalar, takes a compressed point, and writes the neutral as 00', () => {
    for (const curve of [sect163k1, getCurve('c2tnb191v3')]) {
      const { scalar, point, expected } = task(curve);
      const [choices, short] = [everyChoice(curve), curve.convertPublicKey(point, 'compressed')];
      const large = fromBigInt(toBigInt(scalar) + (curve.order << 700n));
      expect(differing(curve, large, short, choices, expected)).toEqual([]);
      expect(differing(curve, fromBigInt(curve.order), point, choices, [0])).toEqual([]);
    }
  });

  test.each(['c2tnb191v1', 'sect163k1', 'sect239k1', 'c2pnb208w1'])('every multiplier agrees on %s', (name) => {
    const curve = getCurve(name);
    const { scalar, point, expected } = task(curve);
    const models = ['shift-xor', 'mulgfs', 'mulgfs2'].flatMap((multiplier) =>
      ['tailored', 'flexible'].map((reduction) => ({ multiplier, reduction })),
    );
    const algorithms = algorithmsFor(curve);
    const choices = [{ multiplier: 'comb' }, ...models].flatMap((model, index) => [
      { ...LADDER, ...model },
      { algorithm: algorithms.at(-1 - (index % algorithms.length)), ...model },
    ]);
    expect(differing(curve, scalar, point, choices, expected)).toEqual([]);
  });
});

describe('the edge cases', () => {
  test('every choice gives the published secret, and the whole point of the ladder', () => {
    const cases = readOwnVectors('edge-cases.json').cases.filter(({ error }) => !error);
    expect(cases.length).toBeGreaterThan(1000);
    const choices = new Map(cases.map(({ curve }) => [curve]));
    for (const name of choices.keys()) choices.set(name, everyChoice(getCurve(name)));
    for (const { curve: name, kind, secretKey, publicKey, shared } of cases) {
      const [curve, scalar, point] = [getCurve(name), fromHex(secretKey), fromHex(publicKey)];
      const expected = multiplyVartime(curve, scalar, point, LADDER);
      expect(hex(expected.subarray(1, 1 + curve.lengths.sharedSecret))).toBe(shared);
      expect(differing(curve, scalar, point, choices.get(name), expected), `${name} ${kind}`).toEqual([]);
    }
  });

  test('every bad point is refused', () => {
    const cases = readOwnVectors('edge-cases.json').cases.filter(({ error }) => error === 'INVALID_PUBLIC_KEY');
    expect(cases.length).toBeGreaterThan(100);
    for (const { curve, secretKey, publicKey, error } of cases) {
      const choice = { algorithm: 'double-and-add' };
      expectThrow(() => multiplyVartime(getCurve(curve), fromHex(secretKey), fromHex(publicKey), choice), error);
    }
  });
});

describe('choices', () => {
  const { scalar, point } = task(sect163r2);

  test('algorithmsFor follows the curve', () => {
    expect(algorithmsFor(sect163r2)).toEqual(GENERAL);
    expect(algorithmsFor(getCurve('c2tnb431r1'))).not.toContain('halve-and-add');
    const having = (algorithm) => curveNames.filter((name) => algorithmsFor(getCurve(name)).includes(algorithm));
    expect(having('hessian-msb-first').sort()).toEqual(['c2tnb191v3', 'c2tnb239v2', 'c2tnb431r1']);
    expect(having('tnaf').filter((name) => !name.startsWith('wap'))).toEqual(
      curveNames.filter((name) => /^sect\d+k1$/.test(name)),
    );
  });

  test('optionsFor gives the defaults that are used', () => {
    expect(optionsFor(sect163r2, 'montgomery-ladder')).toEqual({ windows: [], coordinates: [], defaults: LADDER });
    const { defaults, ...options } = optionsFor(sect163r2, 'double-halve');
    expect(options).toEqual({
      windows: [2, 3, 4, 5, 6],
      coordinates: ['lopez-dahab', 'kim-kim'],
      splitAt: { min: 0, max: 164 },
    });
    const count = (choice) => countOperationsVartime(sect163r2, scalar, point, choice);
    expect(count(defaults)).toEqual(count({ algorithm: 'double-halve' }));
    expect(count(defaults)).not.toEqual(count({ ...defaults, splitAt: defaults.splitAt + 9 }));
  });

  test.each([
    ['sect163r2', 'tnaf', /'tnaf' does not run on sect163r2: .*Koblitz/],
    ['c2pnb208w1', 'double-halve', /8 divides the cofactor/],
    ['sect163k1', 'hessian-lsb-first', /point of order 3/],
    ['c2pnb272w1', 'hessian-msb-first', /odd degree/],
  ])('%s refuses %s with the reason', (name, algorithm, message) => {
    const curve = getCurve(name);
    expectThrow(() => multiplyVartime(curve, scalar, task(curve).point, { algorithm }), 'UNSUPPORTED', message);
    expectThrow(() => recodeVartime(curve, scalar, { algorithm }), 'UNSUPPORTED', message);
    expectThrow(() => optionsFor(curve, algorithm), 'UNSUPPORTED', message);
  });

  test.each([
    [undefined, /choice must be an object/],
    ['tnaf', /choice must be an object/],
    [{}, /algorithm must be one of/],
    [{ algorithm: 'naf' }, /algorithm must be one of .* got 'naf'/],
    ...[1, 7, -1, 65535, 65540].map((window) => [{ ...LADDER, window }, `window must be from 2 to 6, got ${window}`]),
    [{ ...LADDER, window: 2.5 }, /window must be an integer, got 2.5/],
    [{ ...LADDER, window: '4' }, /window must be an integer, got string/],
    [{ ...LADDER, coordinates: 'affine' }, /coordinates must be one of/],
    [{ ...LADDER, multiplier: 'fast' }, /multiplier must be one of/],
    [{ ...LADDER, multiplier: 'comb', reduction: 'flexible' }, /no word product/],
    [{ algorithm: 'double-halve', splitAt: 165 }, /splitAt must be from 0 to 164 .* got 165/],
    [{ algorithm: 'double-halve', splitAt: -1 }, /splitAt must be from 0 to 164/],
  ])('%j is an invalid argument', (choice, message) => {
    expectThrow(() => multiplyVartime(sect163r2, scalar, point, choice), 'INVALID_ARGUMENT', message);
  });

  test('operands are checked', () => {
    expectThrow(() => multiplyVartime('sect163r2', scalar, point, LADDER), 'INVALID_ARGUMENT', /getCurve/);
    expectThrow(() => multiplyVartime(sect163r2, 5n, point, LADDER), 'INVALID_ARGUMENT', /scalar must be/);
    expectThrow(() => multiplyVartime(sect163r2, scalar, hex(point), LADDER), 'INVALID_ARGUMENT', /point must be/);
    expectThrow(() => multiplyVartime(sect163k1, scalar, point, LADDER), 'INVALID_PUBLIC_KEY', /not on the curve/);
  });
});

describe('recodeVartime', () => {
  const evaluate = (digits) => digits.reduceRight((sum, digit) => 2n * sum + BigInt(digit), 0n);

  test('gives the digits of the scalar, or of its multiple by a power of two', () => {
    const { scalar } = task(sect233r1);
    const value = (choice) => evaluate(recodeVartime(sect233r1, scalar, choice));
    const k = toBigInt(scalar);
    expect([value(LADDER), value({ algorithm: 'double-and-add' })]).toEqual([k, k]);
    expect(value({ algorithm: 'halve-and-add' })).toBe((k << 233n) % sect233r1.order);
    expect(value({ algorithm: 'double-halve', splitAt: 100 })).toBe((k << 100n) % sect233r1.order);
    expect(recodeVartime(sect233r1, Uint8Array.of(0), LADDER)).toEqual([]);
  });

  test("gives Solinas's τNAF of 9", () => {
    expect(recodeVartime(sect163k1, Uint8Array.of(9), { algorithm: 'tnaf', window: 2 })).toEqual([1, 0, 0, -1, 0, 1]);
  });
});

describe('countOperationsVartime', () => {
  const none = { sqrt: 0, halfTrace: 0, invert: 1 };

  // With a window of 2 there is no table, and the last step to affine coordinates takes 2M + 1S + I.
  function shape(curve, choice) {
    const { scalar, point } = task(curve);
    const digits = recodeVartime(curve, scalar, { window: 2, ...choice });
    return {
      counts: countOperationsVartime(curve, scalar, point, { window: 2, ...choice }),
      additions: digits.filter(Boolean).length - 1,
      steps: digits.length - 1,
      lowest: digits.findIndex(Boolean),
    };
  }

  test.each([
    ['lopez-dahab', 5],
    ['kim-kim', 4],
  ])('in %s coordinates a doubling is 4M + 5S, and an addition 8M + %iS', (coordinates, squares) => {
    const { counts, additions, steps } = shape(sect233r1, { algorithm: 'double-and-add', coordinates });
    expect(counts).toEqual({
      ...none,
      mul: 4 * steps + 8 * additions + 2,
      square: 5 * steps + squares * additions + 1,
    });
  });

  test('τ is 3S, and τ⁻¹ three square roots', () => {
    const { counts, additions, steps, lowest } = shape(sect233k1, { algorithm: 'tnaf', coordinates: 'lopez-dahab' });
    expect(counts).toEqual({ ...none, mul: 8 * additions + 2, square: 3 * steps + 5 * additions + 1 });
    expect(shape(sect233k1, { algorithm: 'tau-inverse-tau', splitAt: 0 }).counts.sqrt).toBe(3 * (233 - lowest));
  });

  test('a halving is 1M, a half-trace and a square root, and solves for the next in advance', () => {
    const { counts, additions, lowest } = shape(sect233r1, { algorithm: 'halve-and-add' });
    // Each term takes 1M to leave λ-representation.
    expect(counts.mul).toBe(233 - lowest + (additions + 1) + 8 * additions + 2);
    expect(counts).toMatchObject({ halfTrace: 233 - lowest + 1, sqrt: 233 - lowest, invert: 1 });
  });

  test('a table takes one inversion, and the multiplier changes no count', () => {
    const choice = { algorithm: 'double-and-add', window: 6 };
    expect(shape(sect163r2, choice).counts.invert).toBe(2);
    expect(shape(sect163r2, { ...choice, multiplier: 'mulgfs2' })).toEqual(shape(sect163r2, choice));
  });

  test('in Hessian form a doubling is 6M + 3S, and an addition 12M', () => {
    const { counts, additions, steps } = shape(getCurve('c2tnb191v3'), { algorithm: 'hessian-msb-first' });
    expect(counts).toEqual({ ...none, mul: 6 * steps + 12 * additions + 2 + 7, square: 3 * steps });
  });
});

describe('multiplySplitVartime', () => {
  let pool;
  beforeAll(async () => {
    pool = await createPool();
  });
  afterAll(() => pool.close());

  test.each([
    ['sect233r1', 'double-halve'],
    ['c2pnb176v1', 'double-halve'],
    ['sect283k1', 'tau-inverse-tau'],
    ['sect571k1', 'tau-tau'],
  ])('%s, %s: two workers give the product, wherever it is split', async (name, algorithm) => {
    const curve = getCurve(name);
    const { scalar, point, expected } = task(curve);
    const { min, max } = optionsFor(curve, algorithm).splitAt;
    const options = [undefined, min, 77, max].map((splitAt) => ({ splitAt }));
    for (const option of [...options, { multiplier: 'comb', coordinates: 'kim-kim', window: 3 }]) {
      const result = await multiplySplitVartime(pool, curve, scalar, point, { algorithm, ...option });
      expect(result.point).toEqual(expected);
      expect(result.halves.map(({ worker }) => worker).sort()).toEqual([0, 1]);
    }
  });

  test('rejects an algorithm without halves, and a pool that is none or is closed', async () => {
    const { scalar, point } = task(sect163k1);
    const split = (on, algorithm) => multiplySplitVartime(on, sect163k1, scalar, point, { algorithm });
    await expectRejection(split(pool, 'tnaf'), 'INVALID_ARGUMENT', /'tnaf' has no halves/);
    await expectRejection(split({}, 'tau-tau'), 'INVALID_ARGUMENT', /createPool/);
    const closed = await createPool({ workers: 1 });
    await closed.close();
    await expectRejection(split(closed, 'tau-tau'), 'POOL_CLOSED');
  });
});
