export { defineCurve } from './define-curve.js';
export { BinaryCurvesError, type ErrorCode } from './errors.js';
export * from './generated/curves.js';
export { curveNames, getCurve } from './get-curve.js';
export type {
  Curve,
  CurveParameters,
  Hash,
  KeyPair,
  Point,
  PointClass,
  PointFormat,
  ScalarArithmetic,
  SignatureFormat,
  SignatureOptions,
} from './types.js';
