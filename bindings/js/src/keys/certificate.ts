import { hashHere } from '../curve/call.js';
import { dataOf } from '../curve/curve-data.js';
import { Hash } from '../generated/options.js';
import { importKey } from './import.js';
import { type Files, isSignedBy } from './issuer.js';

/**
 * Whether `issuer`'s key signed a certificate or a request for one. Nothing else is checked: no dates, names or
 * extensions. `issuer` is any file that `importKey` reads, or a bundle of certificates in which it is found by name.
 * @example verifyCertificateSignature(request, request); // by its own key
 * @throws `INVALID_KEY_FILE` for a signed document, and for a chain whose leaf is not its first key.
 */
export function verifyCertificateSignature(...files: Files): boolean {
  return isSignedBy(
    files,
    'ecdsa',
    importKey,
    ({ curve }, signed, hash) => hashHere(dataOf(curve), signed, { operation: 'digest', hash }),
    ({ curve, publicKey }, signature, digest, hash) =>
      curve.verify(signature, digest, publicKey, { hash: Hash[hash], prehashed: true, format: 'der' }),
  );
}
