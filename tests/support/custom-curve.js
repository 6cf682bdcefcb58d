import { defineCurve, sect163k1 } from 'binary-curves';
import { hex, seededKeyPair } from './bytes.js';

const [gx, gy] = hex(seededKeyPair(sect163k1, 'generator').publicKey.subarray(1)).match(/.{42}/g);

/** sect163k1 with another generator: the same order, but the parameters of no named curve. */
export const custom = defineCurve({
  poly: [163, 7, 6, 3, 0],
  a: '1',
  b: '1',
  gx,
  gy,
  n: sect163k1.order.toString(16),
  h: 2,
});
