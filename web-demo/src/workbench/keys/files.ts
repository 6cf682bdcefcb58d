// All that the page needs of binary-curves/keys, which is fetched with the first key.
import { importKey } from 'binary-curves/keys';
import { allCurves } from '../../shared/curves.js';
import { messageOf } from '../../shared/errors.js';
import { type Hints, type Key, sameCurve } from './key.js';

export { exportPublicKey, exportSecretKey } from 'binary-curves/keys';

const CUSTOM_CURVE =
  'The file brings a curve of its own. That passes every check, but whoever chose it may have chosen a weak one.';

export function readFile(file: string | Uint8Array, source: string, { curve }: Hints): Key {
  const key = importOnAnyCurve(file, curve);
  if (curve && !sameCurve(curve, key.curve)) {
    throw new Error(`The curve of this key file is ${key.curve.name}, but the menu says ${curve.name}.`);
  }
  return { ...key, source, warning: allCurves.includes(key.curve) ? undefined : CUSTOM_CURVE };
}

function importOnAnyCurve(file: string | Uint8Array, curve: Hints['curve']): Omit<Key, 'source'> {
  try {
    return importKey(file, { allowCustomCurve: true });
  } catch (error) {
    const message = messageOf(error);
    if (/holds no key/.test(message)) throw new Error('This holds no key: it is not PEM, DER, base64 or hex.');
    if (!/does not say which curve/.test(message)) throw error;
    if (!curve) throw new Error(`${message} Choose it in the menu.`);
    return importKey(file, { curve });
  }
}
