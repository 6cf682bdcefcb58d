// Only through `export *` does esbuild keep the other files named here out of a page's first download.
export * from './define-curve.js';
export * from './errors.js';
export * from './generated/curves.js';
export * from './get-curve.js';
export type {
  Curve,
  CurveParameters,
  Hash,
  KeyPair,
  Point,
  PointClass,
  PointFormat,
  PreparedPublicKey,
  ScalarArithmetic,
  SignatureFormat,
  SignatureOptions,
} from './types.js';
