// All that the page needs of binary-curves/dstu4145, which is fetched with the first such file.
import { exportPublicKey, exportSecretKey, importKey, verifyCertificateSignature } from 'binary-curves/dstu4145';
import { CAUTIONS, type Key, type KeyFile, secretOf } from './key.js';

export function importDstu(file: KeyFile): Omit<Key, 'source'> {
  const { scheme, ...pair } = importKey(file, { allowCustomCurve: true });
  const dstu: Key['dstu'] = {
    hasSigned: (certificate) => verifyCertificateSignature(certificate, file),
    write: (type, format) =>
      type === 'spki'
        ? exportPublicKey(scheme, pair.publicKey, { format })
        : exportSecretKey(scheme, secretOf(pair), { format }),
  };
  return { ...pair, curve: scheme.curve, dstu, warning: scheme.oid ? undefined : CAUTIONS.customCurve };
}
