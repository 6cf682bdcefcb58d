// binary-curves/ecdh: key agreement alone on the ten NIST curves, for the smallest download and the quickest start.
export * from '../boundary/public.js';
export type { Bytes, EcdhCurve, KeyPair, PointFormat } from '../curve/types.js';
export * from '../generated/ecdh.js';
