// Points and keys under a test's deep equality, when printed, and when cloned.
import assert from 'node:assert';
import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import { sect163k1 as curve, sect163r2 } from 'binary-curves';
import { exportSecretKey } from 'binary-curves/keys';
import { createECDH, createPrivateKey, createPublicKey } from 'binary-curves/node';
import { describe, expect, test } from 'vitest';
import { hex, seededKeyPair } from '../support/bytes.js';
import { thrownBy } from '../support/errors.js';

const { Point } = curve;
const [one, other] = [1, 2].map((seed) => seededKeyPair(curve, seed));
const compressed = curve.convertPublicKey(one.publicKey, 'compressed');
const fileOf = ({ secretKey }, type) => exportSecretKey(curve, secretKey, { type });
const ecdhOf = ({ secretKey }) => createECDH(curve.name).setPrivateKey(secretKey);
const sharedPoint = Point.fromBytes(other.publicKey).multiply(one.secretKey);

describe.each([
  [
    'a Point',
    sharedPoint,
    Point.fromBytes(one.publicKey).multiply(other.secretKey),
    [sharedPoint.negate(), Point.BASE, Point.ZERO, sect163r2.Point.BASE],
  ],
  [
    'a prepared key',
    curve.preparePublicKey(one.publicKey),
    curve.preparePublicKey(compressed),
    [curve.preparePublicKey(other.publicKey)],
  ],
  [
    'a KeyObject',
    createPrivateKey(fileOf(one)),
    createPrivateKey(fileOf(one, 'sec1')),
    [createPrivateKey(fileOf(other)), createPublicKey(fileOf(one))],
  ],
  [
    'an ECDH',
    ecdhOf(one),
    ecdhOf(one),
    [ecdhOf(other), createECDH(curve.name), ecdhOf(other).setPublicKey(one.publicKey)],
  ],
])('%s', (_, value, same, others) => {
  test('equals only the same value', () => {
    assert.deepStrictEqual(value, same);
    expect(value).toStrictEqual(same);
    for (const different of others) {
      assert.notDeepStrictEqual(value, different);
      expect(value).not.toEqual(different);
    }
  });

  test('shows no secret', () => {
    const failedComparison = thrownBy(() => assert.deepStrictEqual(value, others[0])).message;
    const printed = inspect(value, {
      getters: true,
      showHidden: true,
      depth: 4,
      breakLength: Number.POSITIVE_INFINITY,
      compact: true,
    });
    const text = [failedComparison, printed, JSON.stringify(value)].join();
    expect(text).toContain(curve.name);
    const encoding = sharedPoint.toBytes();
    for (const secret of [one.secretKey, encoding.subarray(1), createHash('sha256').update(encoding).digest()]) {
      for (const part of [secret.subarray(1, 9), secret.subarray(-8)]) {
        expect(text).not.toContain(hex(part));
        expect(text).not.toContain(part.join(', '));
      }
    }
  });

  test('refuses to be cloned, and says what to send', () => {
    const { name, message } = thrownBy(() => structuredClone(value));
    expect([name, message]).toEqual(['DataCloneError', expect.stringContaining('send ')]);
  });
});
