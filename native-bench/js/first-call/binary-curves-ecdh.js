// Importing this file loads the library and does one key agreement.
import { sect283k1 } from 'binary-curves/ecdh';

const { secretKey, publicKey } = sect283k1.keygen();
export const secret = sect283k1.computeSecret(secretKey, publicKey);
