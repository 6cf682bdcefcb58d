// The nonces of RFC 6979 §3.2 with SHA-256, by node:crypto and bigints.
import { createHash, createHmac } from 'node:crypto';
import { concat, fromBigInt, toBigInt } from './bytes.js';

const bitsOf = ({ order }) => order.toString(2).length;
const leftmostBits = (curve, bytes) => toBigInt(bytes) >> BigInt(Math.max(0, 8 * bytes.length - bitsOf(curve)));

/** The nonce of a signature, and how many candidates were rejected before it. */
export function findNonce(curve, secretKey, message, entropy = []) {
  const digest = leftmostBits(curve, createHash('sha256').update(message).digest()) % curve.order;
  return nonceFromSeed(curve, concat(secretKey, fromBigInt(digest, curve.lengths.secretKey), entropy));
}

export function nonceFromSeed(curve, seed, firstKey = new Uint8Array(32)) {
  const { order, lengths } = curve;
  let [key, value] = [firstKey, new Uint8Array(32).fill(1)];
  const mac = (...parts) =>
    createHmac('sha256', key)
      .update(concat(...parts))
      .digest();
  const reseed = (...parts) => {
    key = mac(value, ...parts);
    value = mac(value);
  };
  reseed([0], seed);
  reseed([1], seed);
  for (let rejections = 0; ; rejections++) {
    let candidate = [];
    while (8 * candidate.length < bitsOf(curve)) {
      value = mac(value);
      candidate = concat(candidate, value);
    }
    const nonce = leftmostBits(curve, candidate);
    if (nonce > 0n && nonce < order) return { nonce: fromBigInt(nonce, lengths.secretKey), rejections };
    reseed([0]);
  }
}
