// The WebAssembly field kernels, emitted and plain, against arithmetic done one bit at a time.
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitFields } from '../../dist/cjs/runtime/fields.js';
import { fromBigInt, toBigInt } from '../support/bytes.js';
import { kernelNames, moduleBytes, playerOf } from '../support/replay.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

const polynomials = String(read('core/src/backend/tuned_polynomials.rs'));
const listsIn = (text) => [...text.matchAll(/\[[\d, ]+\]/g)].map(([list]) => JSON.parse(list));
const tuned = listsIn(polynomials.split('macro_rules!')[1]);
const emitted = listsIn(polynomials);
const kernelOf = (exponents) => polynomials.match(`(\\w+) \\w+ \\w+ \\[${exponents.join(', ')}\\]`)?.[1] ?? 'f163';
// Every length in blocks, and degrees that fill their last block.
const untuned = [
  [2, 1, 0],
  [113, 9, 0],
  [128, 7, 2, 1, 0],
  [239, 36, 0],
  [256, 10, 5, 2, 0],
  [359, 68, 0],
  [512, 8, 5, 2, 0],
  [521, 32, 0],
];

/** Node 20 has the relaxed swizzle only behind a flag. */
if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');

function startProbe(swizzle, kernel) {
  const player = playerOf(`field_probe on ${kernel}`, swizzle);
  return (operation, fields, ...options) => {
    const outcome = player.call(operation, fields, options);
    if (typeof outcome === 'number') throw new Error(`${operation} failed with ${outcome}`);
    return splitFields(outcome).map(toBigInt);
  };
}

function referenceField(exponents) {
  const m = BigInt(exponents[0]);
  const f = exponents.reduce((sum, exponent) => sum | (1n << BigInt(exponent)), 0n);
  const mul = (a, b) => {
    let product = 0n;
    for (let shifted = a, rest = b; rest > 0n; rest >>= 1n) {
      if (rest & 1n) product ^= shifted;
      shifted <<= 1n;
      if (shifted >> m) shifted ^= f;
    }
    return product;
  };
  const square = (a, times) => (times === 0 ? a : square(mul(a, a), times - 1));

  const ones = (1n << m) - 1n;
  const bit = fc.bigInt(0n, m - 1n).map((position) => 1n << position);
  const element = fc.oneof(
    { weight: 3, arbitrary: fc.uint8Array({ minLength: 72, maxLength: 72 }).map((bytes) => toBigInt(bytes) & ones) },
    fc.constantFrom(0n, 1n, ones, f & ones, 1n << (m - 1n)),
    bit,
    bit.map((value) => value - 1n),
    bit.map((value) => ones ^ (value - 1n)),
  );
  const encode = (...values) => [f, ...values].map((value) => fromBigInt(value, 72));
  return { m, ones, mul, square, element, encode };
}

function checkArithmetic(call, field, isPlain, [a, b, c, d], times) {
  const { mul, square } = field;
  const results = call('arithmetic', field.encode(a, b, c, d), isPlain, times);
  const inverse = results.pop();
  const [ab, ac, cd] = [mul(a, b), mul(a, c), mul(c, d)];
  expect(results).toEqual([ab, ab, cd, ab, ac, ab ^ cd, ...[a, b, c].map((value) => square(value, times))]);
  expect(a === 0n ? inverse + 1n : mul(a, inverse)).toBe(1n);
}

test('every polynomial has a kernel, with swizzles to relax', () => {
  expect(tuned).toHaveLength(9);
  expect(emitted.map(kernelOf).sort()).toEqual(kernelNames.toSorted());
  for (const name of kernelNames) expect(moduleBytes(name, 'relaxed').equals(moduleBytes(name))).toBe(false);
});

describe.each(['standard', 'relaxed'])('with the %s swizzle', (swizzle) => {
  const probeFor = (exponents) => startProbe(swizzle, kernelOf(exponents));
  const cases = (kernel, polynomials) => polynomials.map((exponents) => [kernel, exponents.join(), exponents]);

  test.each([...cases('emitted', emitted), ...cases('plain', [...tuned, ...untuned])])(
    'the %s kernel is right modulo %s',
    (kernel, _, exponents) => {
      const [field, call] = [referenceField(exponents), probeFor(exponents)];
      const check = (operands, times) => checkArithmetic(call, field, Number(kernel === 'plain'), operands, times);
      const operands = fc.array(field.element, { minLength: 4, maxLength: 4 });
      fc.assert(fc.property(operands, fc.nat(6), check), { seed: 1, numRuns: 60 });
      check([field.ones, field.ones, field.ones, 1n], 1);
    },
  );

  // Products are bilinear and squares linear, so single bits expose a wrong shift or table entry.
  // The two swizzles are one generator's output, so the tuned fields are enough to show that they agree.
  const swept = swizzle === 'standard' ? emitted : tuned;
  test.each(cases('emitted', swept))('the %s kernel is right on every single bit modulo %s', (_, __, exponents) => {
    const [field, call] = [referenceField(exponents), probeFor(exponents)];
    for (let bit = 1n; bit <= field.ones; bit <<= 1n)
      checkArithmetic(call, field, 0, [bit, field.ones, field.ones, bit], 1);
  });

  test.each([[113, 9, 0], ...tuned])(
    'gathering at degree %i picks the entries, and zero past the end',
    (...exponents) => {
      const { element, encode } = referenceField(exponents);
      const call = probeFor(exponents);
      const index = fc.oneof(fc.nat(32), fc.nat(255));
      const sixteen = (item) => fc.array(item, { minLength: 16, maxLength: 16 });
      const property = fc.property(
        fc.array(element, { minLength: 32, maxLength: 32 }),
        sixteen(index),
        (table, indices) => {
          const found = call('gather', [...encode(...table), Uint8Array.from(indices)]);
          expect(found).toEqual(indices.map((index) => table[index] ?? 0n));
        },
      );
      fc.assert(property, { seed: 1, numRuns: 20 });
    },
  );
});
