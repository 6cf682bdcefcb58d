// All that the page needs of binary-curves/keys, which is fetched with the first key file.
import { importKey } from 'binary-curves/keys';
import { allCurves } from '../../shared/curves.js';
import { reasonOf } from '../../shared/errors.js';
import { CUSTOM_CURVE, type Hints, type Key, type KeyFile, sameCurve } from './key.js';
import { loadDstu } from './load-dstu.js';

export { exportPublicKey, exportSecretKey, verifyCertificateSignature } from 'binary-curves/keys';

export async function readFile(file: KeyFile, source: string, hints: Hints): Promise<Key> {
  const key = await importAny(file, source, hints);
  if (hints.curve && !sameCurve(hints.curve, key.curve)) {
    throw new Error(`The curve of this key file is ${key.curve.name}, but the menu says ${hints.curve.name}.`);
  }
  return key;
}

async function importAny(file: KeyFile, source: string, hints: Hints): Promise<Key> {
  const { curve, decrypt } = hints;
  try {
    const key = importKey(file, { allowCustomCurve: true });
    return { ...key, file, source, warning: allCurves.includes(key.curve) ? undefined : CUSTOM_CURVE };
  } catch (error) {
    const reason = reasonOf(error);
    if ((reason === 'KEY_FILE_ENCRYPTED' || reason === 'KEY_FILE_PKCS12') && decrypt) {
      return importAny(await decrypt(file), `encrypted ${source}`, { curve });
    }
    if (reason === 'KEY_FILE_DSTU4145') return { ...(await loadDstu()).readFile(file), source };
    if (reason === 'KEY_FILE_NO_CURVE' && curve) return { ...importKey(file, { curve }), file, source };
    throw error;
  }
}
