// Only through `export *` does esbuild keep the other files named here out of a page's first download.

export * from './boundary/public.js';
export * from './curve/define-curve.js';
export * from './curve/get-curve.js';
export type {
  Bytes,
  Curve,
  CurveParameters,
  EcdhCurve,
  Hash,
  KeyPair,
  Point,
  PointClass,
  PointFormat,
  PreparedPublicKey,
  ScalarArithmetic,
  SignatureFormat,
  SignatureOptions,
} from './curve/types.js';
export * from './generated/curves.js';
