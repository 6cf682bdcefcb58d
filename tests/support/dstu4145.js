// DSTU 4145's numbers as bytes, and its files in the forms that Bouncy Castle does not write.
import { concat, fromBigInt, fromHex, seededKeyPair, toBigInt } from './bytes.js';
import { bitString, der, sequence } from './key-files.js';
import { nonceFromSeed } from './rfc6979.js';

export const reversed = (bytes) => Uint8Array.from(bytes).reverse();

export const littleEndian = (hex, length) => reversed(fromBigInt(BigInt(`0x${hex}`), length));

export const signatureOf = ({ curve }, { r, s }) =>
  concat(...[r, s].map((half) => littleEndian(half, curve.lengths.secretKey)));

export function seededDstuKeyPair(scheme, seed) {
  const { secretKey } = seededKeyPair(scheme.curve, seed);
  return { secretKey, publicKey: scheme.getPublicKey(secretKey) };
}

/** A function that gives the nonce of a signature on this digest, and how many candidates were rejected before it. */
export function dstuNonceFinder({ name, curve }, digest) {
  const width = curve.lengths.sharedSecret;
  const element = BigInt.asUintN(Number(name.slice(4)), toBigInt(reversed(digest))) || 1n;
  const context = concat(fromBigInt(element, width), curve.Point.BASE.toBytes().subarray(1, 1 + width));
  return (secretKey, entropy = []) => nonceFromSeed(curve, concat(secretKey, context, entropy), 'DSTU 4145-2002');
}

/** An OID under Ukraine's arc of signature algorithms, 1.2.804.2.1.1.1.1.3. */
export const dstuOid = (...arcs) => der(6, fromHex('2a8624020101010103'), arcs);

export const LITTLE_ENDIAN = dstuOid(1, 1);
export const BIG_ENDIAN = dstuOid(1, 1, 1, 1);

export const namedCurve = ({ oid }) => dstuOid(1, 1, 2, Number(oid.at(-1)));

export function integer(value) {
  const bytes = fromBigInt(BigInt(value));
  return der(2, bytes[0] < 128 ? [] : [0], bytes);
}

export const dstuSpki = (oid, parameters, key) => sequence(sequence(oid, parameters), bitString(der(4, key)));

export const dstuPkcs8 = (oid, parameters, key, ...attributes) =>
  sequence(integer(0), sequence(oid, parameters), der(4, key), ...attributes);
