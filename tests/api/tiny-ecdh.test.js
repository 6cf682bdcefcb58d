import * as main from 'binary-curves';
import * as ecdh from 'binary-curves/ecdh';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { describe, expect, test } from 'vitest';
import { concat, fromBigInt, fromHex, hex, seededBytes, toBigInt } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import { opensslEcdh } from '../support/openssl.js';
import { describeVectors, readOwnVectors, readVectors } from '../support/vectors.js';

const { getCurve, sect163r1 } = main;
const WIDTHS = { 163: 24, 233: 32, 283: 36, 409: 52, 571: 72 };
const names = Object.keys(WIDTHS).flatMap((m) => [`K-${m}`, `B-${m}`]);

describe.each(Object.entries({ 'binary-curves': main, 'binary-curves/ecdh': ecdh }))(
  'on the curves of %s',
  (_, entry) => {
    describe.each(names)('%s', (name) => {
      const [curve, m] = [getCurve(name), Number(name.slice(2))];
      const width = WIDTHS[m];
      const tiny = tinyEcdh(entry[curve.name]);
      const littleEndian = (value) => fromBigInt(value, width).reverse();

      /** Horner's rule, as the library's double-and-add runs it. */
      function multiplier(secretKey) {
        const base = name.startsWith('K') && m > 163 ? -2n : 2n;
        const bits = [...toBigInt(secretKey.toReversed()).toString(2)];
        return bits.reduce((sum, bit) => sum * base + BigInt(bit), 0n);
      }

      function opensslMultiple(k) {
        const point = opensslEcdh(
          curve.name,
          fromBigInt(((k % curve.order) + curve.order) % curve.order),
        ).getPublicKey();
        const middle = 1 + curve.lengths.sharedSecret;
        return concat(
          ...[point.subarray(1, middle), point.subarray(middle)].map((value) => littleEndian(toBigInt(value))),
        );
      }

      test('keys and secrets are the points that OpenSSL computes', () => {
        const random = Buffer.from(seededBytes(name, width));
        const [own, peer] = [tiny.generateKeys(random), tiny.generateKeys()];
        expect(hex(random)).toBe(hex(seededBytes(name, width)));
        expect(own.publicKey).toStrictEqual(opensslMultiple(multiplier(own.secretKey)));

        // A shared secret uses every bit that it is given.
        for (const secretKey of [own.secretKey, random]) {
          const product = multiplier(secretKey) * multiplier(peer.secretKey);
          expect(tiny.sharedSecret(secretKey, peer.publicKey)).toStrictEqual(opensslMultiple(product));
          const withCofactor = tinyEcdh(entry[curve.name], { cofactor: true }).sharedSecret(secretKey, peer.publicKey);
          expect(withCofactor).toStrictEqual(opensslMultiple(product * curve.cofactor));
        }
      });

      test('keys convert to and from those of OpenSSL', () => {
        const { secretKey, publicKey } = tiny.generateKeys(seededBytes(name, width));
        const openssl = opensslEcdh(curve.name, tiny.secretKeyToSec1(secretKey));
        expect(hex(tiny.publicKeyToSec1(publicKey))).toBe(openssl.getPublicKey('hex'));
        expect(tiny.publicKeyFromSec1(openssl.getPublicKey(null, 'compressed'))).toStrictEqual(publicKey);
      });

      test('the bits from bitlen(n) − 1 upward are cleared', () => {
        const kept = BigInt(curve.order.toString(2).length - 1);
        expect(tiny.generateKeys(new Uint8Array(width).fill(255)).secretKey).toStrictEqual(
          littleEndian(2n ** kept - 1n),
        );
      });

      test('random bytes of fewer than m/2 bits are refused', () => {
        const least = 2n ** BigInt((m >> 1) - 1);
        expect(tiny.generateKeys(littleEndian(least)).secretKey).toStrictEqual(littleEndian(least));
        expectThrow(() => tiny.generateKeys(littleEndian(least - 1n)), 'INVALID_SECRET_KEY', /too small/);
      });
    });

    test('bad input is refused, with the cause', () => {
      const { sect163r2, sect233k1 } = entry;
      const tiny = tinyEcdh(sect163r2);
      const { secretKey, publicKey } = tiny.generateKeys(seededBytes('bad', 24));
      const refuse = (peer, cause) =>
        expectThrow(() => tiny.sharedSecret(secretKey, peer), 'INVALID_PUBLIC_KEY', cause);
      refuse(sect163r2.keygen().publicKey, /48 bytes, got 43.*SEC 1/);
      refuse(new Uint8Array(48), /not on the curve/);
      refuse(publicKey.with(24, publicKey[24] ^ 1), /not on the curve/);
      refuse(publicKey.with(23, 1), /too large/);
      refuse(publicKey.with(47, 1), /too large/);

      const orderTwo = new Uint8Array(64).with(32, 1);
      expectThrow(
        () => tinyEcdh(sect233k1).sharedSecret(seededBytes(0, 32), orderTwo),
        'INVALID_PUBLIC_KEY',
        /subgroup/,
      );
      expectThrow(
        () => tiny.sharedSecret(secretKey.subarray(0, 21), publicKey),
        'INVALID_SECRET_KEY',
        /24 bytes, got 21/,
      );
      expectThrow(() => tiny.sharedSecret(new Uint8Array(24), publicKey), 'INVALID_SECRET_KEY', /0 mod n/);
      expectThrow(() => tiny.generateKeys(new Uint8Array(24).with(23, 1)), 'INVALID_SECRET_KEY', /0 mod n/);
      expectThrow(() => tiny.generateKeys('random'), 'INVALID_ARGUMENT');
      expectThrow(() => tinyEcdh(sect163r2, { cofactor: 1 }), 'INVALID_ARGUMENT');
      expectThrow(() => tinyEcdh('sect163r2'), 'INVALID_ARGUMENT');
      expectThrow(() => tinyEcdh(sect163r1), 'UNSUPPORTED', /ten NIST curves/);
    });

    test.each(readOwnVectors('tiny-ecdh-cofactor.json').cases)('both builds of the C library on $curve', (vector) => {
      for (const [cofactor, expected] of [
        [false, vector.shared],
        [true, vector.cofactorShared],
      ]) {
        const tiny = tinyEcdh(entry[getCurve(vector.curve).name], { cofactor });
        const { secretKey, publicKey } = tiny.generateKeys(fromHex(vector.randomBytes));
        const shared = tiny.sharedSecret(secretKey, fromHex(vector.peerPublicKey));
        expect([secretKey, publicKey, shared].map(hex)).toEqual([vector.secretKey, vector.publicKey, expected]);
      }
    });

    describeVectors("tiny-ECDH-c's own outputs", () => {
      test('all 30 match', () => {
        const { cases } = readVectors('tiny-ecdh.json');
        expect(cases).toHaveLength(30);
        for (const vector of cases) {
          const tiny = tinyEcdh(entry[getCurve(vector.curve).name]);
          const { secretKey, publicKey } = tiny.generateKeys(fromHex(vector.randomBytes));
          const shared = tiny.sharedSecret(secretKey, fromHex(vector.peerPublicKey));
          expect([secretKey, publicKey, shared].map(hex)).toEqual([vector.secretKey, vector.publicKey, vector.shared]);
        }
      });
    });
  },
);
