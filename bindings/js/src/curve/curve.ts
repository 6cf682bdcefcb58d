import { readFlag, readOptions, refuseOptions } from '../boundary/options.js';
import { agreementOn } from './agreement.js';
import { CurveData, type CurveFacts, type CurveModule, DATA } from './curve-data.js';
import { readPointFormat, readPublicKey, readSecretKey } from './key-checks.js';
import { createPointClass } from './point.js';
import { preparationOf, preparePublicKey, withinBound } from './prepared.js';
import { createScalarArithmetic } from './scalar.js';
import { convertSignature, sign, verify } from './signatures.js';
import type { Curve, PointClass, ScalarArithmetic } from './types.js';

/** Cheap, since importing the package does it for every named curve. The methods do not use `this`. */
export function createCurve(module: CurveModule, facts: CurveFacts): Curve {
  const data = new CurveData(module, facts);
  const agreement = agreementOn(data, readSecretKey, readPublicKey);
  let pointClass: PointClass | undefined;
  let scalarArithmetic: ScalarArithmetic | undefined;

  const curve: Curve = {
    ...agreement,
    oid: facts.oid,
    securityBits: facts.securityBits,
    order: facts.order,
    cofactor: facts.cofactor,

    get backend() {
      return module.backend;
    },

    ready: () => module.ready(),

    computeSecret(secretKey, publicKey, options) {
      if (!preparationOf(publicKey)) return agreement.computeSecret(secretKey, publicKey, options);
      const cofactor = readFlag(readOptions(options, 'cofactor').cofactor, 'cofactor');
      const keys = [readSecretKey(data, secretKey), readPublicKey(data, publicKey)] as const;
      return withinBound(data, () => data.call('compute_secret_prepared', keys, cofactor));
    },

    preparePublicKey(publicKey, surplus?: unknown) {
      refuseOptions(surplus);
      return preparePublicKey(data, curve.convertPublicKey(publicKey, 'uncompressed'));
    },

    convertPublicKey(publicKey, format, surplus?: unknown) {
      refuseOptions(surplus);
      const choice = readPointFormat(format);
      return data.call('convert_public_key', [readPublicKey(data, publicKey)], choice);
    },

    sign: (message, secretKey, options) => sign(data, message, secretKey, options),
    verify: (signature, message, publicKey, options) => verify(data, signature, message, publicKey, options),

    convertSignature(signature, from, to, surplus?: unknown) {
      refuseOptions(surplus);
      return convertSignature(data, signature, from, to);
    },

    get Point() {
      pointClass ??= createPointClass(data);
      return pointClass;
    },

    get scalar() {
      scalarArithmetic ??= createScalarArithmetic(data);
      return scalarArithmetic;
    },
  };
  return Object.freeze(Object.defineProperty(curve, DATA, { value: data }));
}
