import { runInNewContext } from 'node:vm';
import { BinaryCurvesError, sect163r2, sect283k1 } from 'binary-curves';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { concat, fromBigInt, hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { expectError, expectThrow, thrownBy } from '../support/errors.js';

const curve = sect283k1;
const { secretKey, publicKey } = seededKeyPair(curve, 'arguments');
const message = seededBytes('message', 40);
const signature = curve.sign(message, secretKey);
const { Point, scalar } = curve;

/** Every place that takes bytes: a call, a valid value, and the code for one that is too long, if that throws. */
const PLACES = {
  getPublicKey: [(x) => curve.getPublicKey(x), secretKey, 'INVALID_SECRET_KEY'],
  'computeSecret, secret key': [(x) => curve.computeSecret(x, publicKey), secretKey, 'INVALID_SECRET_KEY'],
  'computeSecret, public key': [(x) => curve.computeSecret(secretKey, x), publicKey, 'INVALID_PUBLIC_KEY'],
  isValidPublicKey: [(x) => curve.isValidPublicKey(x), publicKey, false],
  convertPublicKey: [(x) => curve.convertPublicKey(x, 'hybrid'), publicKey, 'INVALID_PUBLIC_KEY'],
  'sign, message': [(x) => curve.sign(x, secretKey), message],
  'sign, digest': [(x) => curve.sign(x, secretKey, { prehashed: true }), seededBytes(0, 32), 'INVALID_ARGUMENT'],
  'sign, secret key': [(x) => curve.sign(message, x), secretKey, 'INVALID_SECRET_KEY'],
  'sign, entropy': [(x) => curve.sign(message, secretKey, { extraEntropy: x ?? null }), message, 'INVALID_ARGUMENT'],
  'verify, signature': [(x) => curve.verify(x, message, publicKey), signature, false],
  'verify, message': [(x) => curve.verify(signature, x, publicKey), message],
  'verify, public key': [(x) => curve.verify(signature, message, x), publicKey, 'INVALID_PUBLIC_KEY'],
  'Point.fromBytes': [(x) => Point.fromBytes(x).toBytes(), publicKey, 'INVALID_PUBLIC_KEY'],
  'Point.multiply': [(x) => Point.BASE.multiply(x).toBytes(), secretKey, 'INVALID_ARGUMENT'],
  'scalar.add': [(x) => scalar.add(secretKey, x), secretKey, 'INVALID_ARGUMENT'],
  'scalar.invert': [(x) => scalar.invert(x), secretKey, 'INVALID_ARGUMENT'],
};
const huge = new Uint8Array(256 << 20);

describe.each(Object.entries(PLACES))('%s', (_, [call, valid, whenTooLong]) => {
  const expected = call(valid);

  test('takes a Buffer, an array from another realm, shared memory and any offset, and changes none', () => {
    const foreign = runInNewContext('new Uint8Array(bytes)', { bytes: valid });
    const shared = new Uint8Array(new SharedArrayBuffer(valid.length));
    shared.set(valid);
    for (const input of [Buffer.from(valid), foreign, shared, concat([1, 2, 3], valid, [4]).subarray(3, -1)]) {
      expect(call(input)).toEqual(expected);
      expect(hex(input)).toBe(hex(valid));
    }
  });

  if (typeof expected !== 'boolean') {
    test('returns a fresh array that owns its memory', () => {
      const output = call(valid);
      expect(output.constructor).toBe(Uint8Array);
      expect(output.buffer.byteLength).toBe(output.length);
      output.fill(0);
      expect(call(valid)).toEqual(expected);
    });
  }

  test('refuses other types without quoting them', () => {
    const lookalike = { length: valid.length, [Symbol.toStringTag]: 'Uint8Array' };
    const views = [new Uint16Array(valid), new Int8Array(valid), new DataView(valid.buffer)];
    for (const input of [undefined, null, 7, 7n, hex(valid), [...valid], valid.buffer, lookalike, ...views]) {
      const error = thrownBy(() => call(input));
      expectError(error, 'INVALID_ARGUMENT', /must be a Uint8Array/);
      expect(error.message).not.toContain(hex(valid).slice(2, 12));
    }
  });

  if (whenTooLong !== undefined) {
    test('refuses 256 MB without copying it', () => {
      const set = vi.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'set');
      try {
        if (whenTooLong === false) expect(call(huge)).toBe(false);
        else expectThrow(() => call(huge), whenTooLong, /got 268435456/);
        expect(set.mock.calls.some(([source]) => source.buffer === huge.buffer)).toBe(false);
      } finally {
        set.mockRestore();
      }
    });
  }

  test('answers any bytes with a result or a BinaryCurvesError, and the next call works', () => {
    const detached = Uint8Array.from(valid);
    structuredClone(detached, { transfer: [detached.buffer] });
    const oneByteChanged = fc.tuple(fc.nat(valid.length - 1), fc.nat(255)).map(([at, byte]) => valid.with(at, byte));
    const attempt = (input) => {
      try {
        call(input);
      } catch (error) {
        expect(error).toBeInstanceOf(BinaryCurvesError);
      }
    };
    attempt(detached);
    const inputs = fc.oneof(oneByteChanged, fc.uint8Array({ maxLength: 150, size: 'max' }));
    fc.assert(fc.property(inputs, attempt), { seed: 1, numRuns: 60 });
    expect(call(valid)).toEqual(expected);
  });
});

test.each([
  [() => curve.keygen({ format: 'raw' }), /format must be one of 'uncompressed', 'compressed', 'hybrid', got 'raw'/],
  [() => curve.getPublicKey(secretKey, true), /options must be an object, got boolean/],
  [() => curve.getPublicKey(secretKey, 'compressed'), /options must be an object, got string/],
  [() => curve.convertPublicKey(publicKey, 'toString'), /format must be one of/],
  [() => curve.computeSecret(secretKey, publicKey, { cofactor: 'false' }), /cofactor must be true or false/],
  [() => curve.sign(message, secretKey, { hash: 'SHA-256' }), /hash must be one of 'sha1'/],
  [() => curve.sign(message, secretKey, { prehashed: 1 }), /prehashed must be true or false/],
  [() => curve.verify(signature, message, publicKey, { format: 'pem' }), /format must be one of 'compact', 'der'/],
  [() => Point.BASE.toBytes(true), /format must be one of/],
])('an unknown option value is refused: %#', (call, expected) => {
  expectThrow(call, 'INVALID_ARGUMENT', expected);
});

describe('messages name the cause', () => {
  const pair = seededKeyPair(sect163r2, 'messages');
  const point = pair.publicKey;

  test.each([
    [new Uint8Array(48), /^sect163r2 public keys are 22 or 43 bytes, got 48: .* binary-curves\/tiny-ecdh$/],
    [point.subarray(1), /04 before x and y missing/],
    [pair.secretKey, /is this a secret key/],
    [concat([0x30, 0x40], new Uint8Array(64)), /binary-curves\/keys/],
    [publicKey, /another curve/],
    [point.with(0, 5), /first byte/],
    [point.with(1, 0xff), /too large/],
    [point.with(-1, point.at(-1) ^ 1), /not on the curve/],
    [concat([2], new Uint8Array(21)), /subgroup/],
  ])('of a bad public key: %#', (key, expected) => {
    expectThrow(() => sect163r2.computeSecret(pair.secretKey, key), 'INVALID_PUBLIC_KEY', expected);
  });

  test('of a bad secret key, and do not hold it', () => {
    const tooLarge = fromBigInt(sect163r2.order + 0x1234567n);
    const error = thrownBy(() => sect163r2.getPublicKey(tooLarge));
    expectError(error, 'INVALID_SECRET_KEY', /1 to n − 1/);
    expect(error.name).toBe('BinaryCurvesError');
    expect(error.stack).toMatch(/^BinaryCurvesError: /);
    expect(error.message).not.toMatch(/[0-9a-f]{8}/);
  });
});
