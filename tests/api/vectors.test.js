import { createHash } from 'node:crypto';
import { curveNames, getCurve } from 'binary-curves';
import * as ecdh from 'binary-curves/ecdh';
import { describe, expect, test } from 'vitest';
import { fromBigInt, fromHex, hex, toBigInt } from '../support/bytes.js';
import { expectThrow, thrownBy } from '../support/errors.js';
import {
  compactSignature,
  describeVectors,
  readCavp,
  readOwnVectors,
  readVectors,
  uncompressedPoint,
} from '../support/vectors.js';

/** Checks the count too, so that a reader that finds nothing cannot pass. */
function forEachOf(records, count, check) {
  expect(records).toHaveLength(count);
  for (const [index, record] of records.entries()) {
    check(record, getCurve(record.curve), `#${index} on ${record.curve} ${record.kind ?? ''}`);
  }
}

/** Runs the check on the curves of binary-curves/ecdh too. */
function forBothEntries(records, count, check) {
  forEachOf(records, count, check);
  const onNistCurves = records.filter(({ curve }) => getCurve(curve).name in ecdh);
  expect(new Set(onNistCurves.map(({ curve }) => curve)).size).toBe(10);
  forEachOf(onNistCurves, onNistCurves.length, (record, { name }, label) =>
    check(record, { ...ecdh }[name], `/ecdh ${label}`),
  );
}

describeVectors('curve parameters', () => {
  test('curves.json', () => {
    const curves = readVectors('curves.json').curves.filter(({ checks }) => checks.nPrime);
    expect([...curveNames].sort()).toEqual(curves.map(({ name }) => name).sort());
    for (const { name, aliases, oid, n, h, gx, gy } of curves) {
      const curve = getCurve(name);
      expect(curve).toMatchObject({ name, oid: oid ?? undefined, order: BigInt(`0x${n}`), cofactor: BigInt(h) });
      expect(curve.Point.BASE.toBytes()).toEqual(uncompressedPoint(curve, gx, gy));
      for (const alias of aliases) expect(getCurve(alias)).toBe(curve);
    }
  });
});

describe("key agreement, on this project's vectors", () => {
  test('edge-cases.json', () => {
    forBothEntries(
      readOwnVectors('edge-cases.json').cases,
      1938,
      ({ secretKey, publicKey, shared, error }, curve, label) => {
        const compute = () => curve.computeSecret(fromHex(secretKey), fromHex(publicKey));
        if (error) expect(thrownBy(compute).code, label).toBe(error);
        else expect(hex(compute()), label).toBe(shared);
        expect(curve.isValidPublicKey(fromHex(publicKey)), label).toBe(error !== 'INVALID_PUBLIC_KEY');
      },
    );
  });

  test('outside-subgroup.json', () => {
    forEachOf(readOwnVectors('outside-subgroup.json').cases, 110, ({ publicKey }, curve, label) => {
      const point = fromHex(publicKey);
      expect(curve.isValidPublicKey(point), label).toBe(false);
      for (const cofactor of [false, true]) {
        const one = curve.scalar.reduce(Uint8Array.of(1));
        expectThrow(() => curve.computeSecret(one, point, { cofactor }), 'INVALID_PUBLIC_KEY', /subgroup/);
      }
      expectThrow(() => curve.verify(point, point, point), 'INVALID_PUBLIC_KEY');
      expectThrow(() => curve.Point.fromBytes(point), 'INVALID_PUBLIC_KEY');
    });
  });
});

describeVectors('key agreement', () => {
  test('NIST CDH primitive', () => {
    forBothEntries(readCavp('KAS_ECC_CDH_PrimitiveTest.txt', 'COUNT'), 250, (record, curve, label) => {
      const secretKey = fromHex(record.dIUT);
      const peer = uncompressedPoint(curve, record.QCAVSx, record.QCAVSy);
      expect(curve.getPublicKey(secretKey), label).toEqual(uncompressedPoint(curve, record.QIUTx, record.QIUTy));
      expect(hex(curve.computeSecret(secretKey, peer, { cofactor: true })), label).toBe(record.ZIUT);
    });
  });

  test('NIST KeyPair', () => {
    forBothEntries(readCavp('KeyPair.rsp', 'd'), 100, ({ d, Qx, Qy }, curve, label) => {
      expect(curve.getPublicKey(fromHex(d)), label).toEqual(uncompressedPoint(curve, Qx, Qy));
    });
  });

  test('NIST PKV', () => {
    forBothEntries(readCavp('PKV.rsp', 'Qx'), 120, ({ Qx, Qy, Result }, curve, label) => {
      expect(curve.isValidPublicKey(uncompressedPoint(curve, Qx, Qy)), label).toBe(Result.startsWith('P'));
    });
  });
});

describeVectors('signatures', () => {
  // The API takes no nonce, so NIST's is put through the signing equation by way of Point and scalar.
  test('NIST SigGen', () => {
    forEachOf(readCavp('SigGen.txt', 'Msg'), 750, ({ Msg, d, Qx, Qy, k, R, S, hash }, curve, label) => {
      const publicKey = uncompressedPoint(curve, Qx, Qy);
      expect(curve.getPublicKey(fromHex(d)), label).toEqual(publicKey);
      const signature = compactSignature(curve, R, S);
      expect(curve.verify(signature, fromHex(Msg), publicKey, { hash }), label).toBe(true);

      const { scalar, Point, order, lengths } = curve;
      const digest = createHash(hash).update(fromHex(Msg)).digest();
      const excessBits = Math.max(0, 8 * digest.length - order.toString(2).length);
      const e = fromBigInt(toBigInt(digest) >> BigInt(excessBits));
      const noncePoint = Point.BASE.multiply(fromHex(k)).toBytes();
      const r = scalar.reduce(noncePoint.subarray(1, 1 + lengths.sharedSecret));
      const s = scalar.multiply(scalar.invert(fromHex(k)), scalar.add(e, scalar.multiply(r, fromHex(d))));
      expect(hex(r) + hex(s), label).toBe(hex(signature));
    });
  });

  test('NIST SigVer', () => {
    forEachOf(readCavp('SigVer.rsp', 'Msg'), 750, ({ Msg, Qx, Qy, R, S, Result, hash }, curve, label) => {
      const publicKey = uncompressedPoint(curve, Qx, Qy);
      const isValid = curve.verify(compactSignature(curve, R, S), fromHex(Msg), publicKey, { hash });
      expect(isValid, label).toBe(Result.startsWith('P'));
    });
  });

  test('RFC 6979', () => {
    const records = readVectors('rfc6979/ecdsa-binary.json').curves.flatMap((key) =>
      key.signatures.map((signature) => ({ ...key, ...signature })),
    );
    forEachOf(records, 100, ({ x, hash, message, r, s }, curve, label) => {
      const signature = curve.sign(Buffer.from(message), fromHex(x), { hash: hash.replace('SHA-', 'sha') });
      expect(hex(signature), label).toBe(hex(compactSignature(curve, r, s)));
    });
  });
});
