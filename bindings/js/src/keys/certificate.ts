import type { Hash } from '../curve/types.js';
import { keys } from '../generated/modules/keys.js';
import { splitFields } from '../runtime/fields.js';
import { unwrapFile } from './failures.js';
import { withFile } from './file.js';
import { importKey } from './import.js';

const MAX_KILOBYTES = 256;

/**
 * Whether `issuer`'s key signed a certificate or a request for one. Nothing else is checked: no dates, names or
 * extensions. `issuer` is any file that `importKey` reads; without it, the certificate's own key is used.
 */
export function verifyCertificateSignature(certificate: string | Uint8Array, issuer?: string | Uint8Array): boolean {
  const outcome = withFile(certificate, (bytes) => keys.callBriefly('read_certificate', [bytes]), MAX_KILOBYTES);
  const [ownKey, digestLength, signature, signed] = splitFields(unwrapFile(outcome));
  // Whoever passes the issuer has chosen its curve, and a certificate's own key vouches for nothing on any curve.
  const { curve, publicKey, secretKey } = importKey(issuer === undefined ? ownKey : issuer, { allowCustomCurve: true });
  secretKey?.fill(0);
  if (!signature) return false;
  const hash = digestLength[0] === 20 ? 'sha1' : (`sha${8 * digestLength[0]}` as Hash);
  return curve.verify(signature, signed, publicKey, { hash, format: 'der' });
}
