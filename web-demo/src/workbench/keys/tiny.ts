// What the workbench needs of tiny-ECDH-c's secret keys, beyond binary-curves/tiny-ecdh.
import type { Curve } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { attempt } from '../../shared/errors.js';
import { sameBytes } from '../../shared/hex.js';

/** The bytes in one number, which fills whole 32-bit words; 0 on a curve that the library lacks. */
export function tinyWidth(curve: Curve): number {
  return attempt(() => tinyEcdh(curve)) ? 4 * Math.ceil(curve.lengths.sharedSecret / 4) : 0;
}

/** What ecdh_generate_keys makes of these bytes, if it clears any of their bits. */
export function masked(curve: Curve, bytes: Uint8Array): Uint8Array | undefined {
  const secretKey = attempt(() => tinyEcdh(curve).generateKeys(bytes).secretKey);
  return secretKey && !sameBytes(secretKey, bytes) ? secretKey : undefined;
}

/**
 * The reverse of `secretKeyToSec1`. Where the cofactor is 4, the library reads a key in base −2. With M the bits
 * 1010…10, the digits of d in that base are (d + M) xor M. M stops below the bits that ecdh_generate_keys clears,
 * so those are 0 whenever they can be.
 */
export function tinySecretKey(curve: Curve, secretKey: Uint8Array): Uint8Array {
  // Refuses a curve that the library lacks.
  tinyEcdh(curve);
  const tiny = new Uint8Array(tinyWidth(curve));
  const keptBits = curve.order.toString(2).length - 1;
  const withBits = (count: number) => {
    const pattern = curve.cofactor === 4n ? 0xaa : 0;
    const negative = tiny.map((_, index) => pattern & ~(0xff << Math.min(Math.max(count - 8 * index, 0), 8)));
    const sum = curve.scalar.add(secretKey, negative.slice().reverse()).reverse();
    return negative.map((byte, index) => byte ^ (sum[index] ?? 0));
  };
  const short = withBits(keptBits);
  return short[keptBits >> 3] >> (keptBits & 7) ? withBits(keptBits + 1) : short;
}
