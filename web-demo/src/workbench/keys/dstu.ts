// All that the page needs of binary-curves/dstu4145, which is fetched with the first such file.
import { importKey } from 'binary-curves/dstu4145';
import { CUSTOM_CURVE, type Key, type KeyFile } from './key.js';

export { verifyCertificateSignature } from 'binary-curves/dstu4145';

export function readFile(file: KeyFile): Omit<Key, 'source'> {
  const { scheme, publicKey, secretKey } = importKey(file, { allowCustomCurve: true });
  return {
    curve: scheme.curve,
    publicKey,
    secretKey,
    file,
    isDstu: true,
    warning: scheme.oid ? undefined : CUSTOM_CURVE,
  };
}
