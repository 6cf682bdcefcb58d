// ECDSA keys and signatures as PKI.js holds them.
import type { PublicKeyInfo } from 'pkijs';
import { BinaryCurvesError } from '../boundary/errors.js';
import type { Bytes, Curve, Hash } from '../curve/types.js';
import { importPublicKey } from '../keys/import-on-curve.js';
import { type FindCurve, notGiven } from '../webcrypto/given-curves.js';
import type { Signer } from './signer.js';

const EC_PUBLIC_KEY = '1.2.840.10045.2.1';
const OBJECT_IDENTIFIER = 6;

/** PKI.js knows the others. */
export const ECDSA_WITH_SHA224 = '1.2.840.10045.4.3.1';

const HASHES = /* @__PURE__ */ new Map<string, Hash>([
  ['1.2.840.10045.4.1', 'sha1'],
  [ECDSA_WITH_SHA224, 'sha224'],
  ['1.2.840.10045.4.3.2', 'sha256'],
  ['1.2.840.10045.4.3.3', 'sha384'],
  ['1.2.840.10045.4.3.4', 'sha512'],
]);

/** Undefined for a key of another algorithm, or on a prime curve. */
export function ecdsaSigner(curves: readonly Curve[], findCurve: FindCurve, info: PublicKeyInfo): Signer | undefined {
  const { algorithmId, algorithmParams: parameters } = info.algorithm;
  if (algorithmId !== EC_PUBLIC_KEY || !parameters) return undefined;
  const spki = new Uint8Array(info.toSchema().toBER());
  if (parameters.idBlock.tagNumber === OBJECT_IDENTIFIER) {
    const curve = findCurve(parameters.valueBlock.toString());
    return curve && signerOf(curve, importPublicKey(curve, spki));
  }
  // With explicit parameters, it must be one of the given curves in full.
  for (const curve of curves) {
    try {
      return signerOf(curve, importPublicKey(curve, spki));
    } catch (error) {
      const reason = error instanceof BinaryCurvesError && error.reason;
      if (reason === 'KEY_FILE_PRIME_CURVE') return undefined;
      if (reason !== 'KEY_FILE_WRONG_CURVE') throw error;
    }
  }
  throw notGiven("the curve of a key's explicit parameters", 'createEngine');
}

function signerOf(curve: Curve, publicKey: Bytes): Signer {
  return {
    imported: ['raw', publicKey, { name: 'ECDSA', namedCurve: curve.name }],
    verify(oid, signature, data) {
      const hash = HASHES.get(oid);
      return hash && curve.verify(signature, data, publicKey, { hash, format: 'der' });
    },
  };
}
