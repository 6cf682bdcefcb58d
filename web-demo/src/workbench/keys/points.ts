// Bytes as a public key. A point is validated, so one that has both coordinates and reads at all reads rightly.
import { type Curve, curveNames, getCurve } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { attempt } from '../../shared/errors.js';
import type { Hex } from '../../shared/hex.js';
import { CAUTIONS, type Key, type Layout, sameCurve } from './key.js';
import { tinyWidth } from './tiny.js';

interface PointLayout {
  id: Layout;
  source: string;
  lengths(curve: Curve): number[];
  toSec1(curve: Curve, bytes: Uint8Array): Uint8Array;
}

export const POINT_LAYOUTS: readonly PointLayout[] = [
  {
    id: 'public',
    source: 'a SEC 1 point',
    lengths: ({ lengths }) => [lengths.compressedPublicKey, lengths.publicKey],
    toSec1: (curve, bytes) => curve.convertPublicKey(bytes, 'uncompressed'),
  },
  {
    id: 'tiny-public',
    source: "a point in tiny-ECDH-c's layout",
    lengths: (curve) => (tinyWidth(curve) ? [2 * tinyWidth(curve)] : []),
    toSec1: (curve, bytes) => tinyEcdh(curve).publicKeyToSec1(bytes),
  },
  {
    id: 'bare-public',
    source: 'x then y, without a prefix',
    lengths: ({ lengths }) => [lengths.publicKey - 1],
    toSec1: (curve, bytes) => curve.convertPublicKey(Uint8Array.of(4, ...bytes), 'uncompressed'),
  },
  {
    id: 'public',
    source: 'a SEC 1 point in an OCTET STRING, as PKCS#11 gives it',
    lengths: ({ lengths: { publicKey } }) => [publicKey + (publicKey < 128 ? 2 : 3)],
    toSec1: (curve, bytes) => curve.convertPublicKey(bytes.subarray(-curve.lengths.publicKey), 'uncompressed'),
  },
];

export type Point = Key & { layout: Layout; isCompressed: boolean };

/** Every public key that the bytes are on these curves. Of a curve with two names, only the first is kept. */
export function pointsIn({ bytes, words }: Hex, curves: readonly Curve[] = curveNames.map(getCurve)): Point[] {
  const points = curves.flatMap((curve) =>
    POINT_LAYOUTS.flatMap(({ id, source, lengths, toSec1 }): Point[] => {
      const isTiny = id === 'tiny-public';
      const [publicKey] = (isTiny && words ? [bytes, words] : [bytes])
        .filter(({ length }) => lengths(curve).includes(length))
        .flatMap((order) => attempt(() => toSec1(curve, order)) ?? []);
      const isCompressed = bytes.length === curve.lengths.compressedPublicKey;
      const warning = isCompressed ? CAUTIONS.compressed : undefined;
      return publicKey ? [{ curve, publicKey, source, isTiny, layout: id, isCompressed, warning }] : [];
    }),
  );
  return points.filter((point, index) => points.findIndex(({ curve }) => sameCurve(curve, point.curve)) === index);
}

/** Whether the bytes are the x of a public key, or start as one does. So do up to a quarter of all secret keys. */
export function mayBeHalfAPoint(curve: Curve, { bytes, words }: Hex): boolean {
  const { sharedSecret: fieldBytes, publicKey: pointBytes } = curve.lengths;
  const isX = (x: Uint8Array) => curve.isValidPublicKey(Uint8Array.of(2, ...x));
  const isTinyX = (x?: Uint8Array) =>
    x?.length === tinyWidth(curve) && !x.subarray(fieldBytes).some(Boolean) && isX(x.slice(0, fieldBytes).reverse());
  // n·h is close to 2^m, and a coordinate's first byte holds the bits that whole bytes leave over.
  const topBits = Math.round(Math.log2(Number(curve.order * curve.cofactor))) - 8 * (fieldBytes - 1);
  const isStart =
    ([2, 3, 4, 6, 7].includes(bytes[0]) && bytes[1] >> topBits === 0 && bytes.length < pointBytes) ||
    (bytes[0] >> topBits === 0 && bytes.length === fieldBytes - 1);
  return isStart || (bytes.length === fieldBytes && isX(bytes)) || isTinyX(bytes) || isTinyX(words);
}
