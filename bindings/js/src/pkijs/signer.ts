import { quoteName } from '../boundary/arguments.js';
import { BinaryCurvesError } from '../boundary/errors.js';

/** The public key of a certificate or a request, which has been validated. */
export interface Signer {
  /** What WebCrypto's `importKey` takes to make a `CryptoKey` of it. */
  readonly imported: [format: 'raw' | 'spki', keyData: BufferSource, algorithm: EcKeyImportParams | Algorithm];
  /** Undefined if the algorithm with this OID is not for such a key. `isInCms` tells a document from a certificate. */
  verify(oid: string, signature: Uint8Array, data: Uint8Array, isInCms: boolean): boolean | undefined;
}

export function unknownSignature(oid: string): BinaryCurvesError {
  const message = `the signature's algorithm, ${quoteName(oid)}, is not supported`;
  return new BinaryCurvesError('UNSUPPORTED', message, 'KEY_FILE_SIGNATURE_ALGORITHM');
}
