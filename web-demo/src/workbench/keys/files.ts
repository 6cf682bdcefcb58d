// Lists the entries of a key file, and says which of them stands for it.
import { type Curve, curveNames, getCurve } from 'binary-curves';
import { type Entry, exportPublicKey, importKey, readEntries, verifyCertificateSignature } from 'binary-curves/keys';
import { messageOf, reasonOf } from '../../shared/errors.js';
import { fetched } from '../../shared/fetched.js';
import { sameBytes, toHex } from '../../shared/hex.js';
import { CAUTIONS, type Certificate, type Hints, type Key, type KeyFile, type Offer, sameCurve } from './key.js';

const KINDS = { secretKey: 'Secret key', publicKey: 'Public key', certificate: 'Certificate', request: 'Request' };

export async function readFile(file: KeyFile, form: string, { curve, decrypt }: Hints): Promise<Offer> {
  let [entries, isEncrypted] = [[] as Entry[], false];
  try {
    entries = readEntries(file);
  } catch (error) {
    if (!decrypt || !['KEY_FILE_ENCRYPTED', 'KEY_FILE_PKCS12'].includes(reasonOf(error) ?? '')) throw error;
    [entries, isEncrypted] = [await decrypt(file), true];
  }
  if (entries.length === 0)
    throw new Error('This file holds no key and no certificate, though it may hold parameters.');

  const source = isEncrypted ? `encrypted ${form}` : form;
  const certificates: Certificate[] = [];
  const choices: { key?: Key; label: string }[] = [];
  for (const entry of entries) {
    let key: Key | undefined;
    let about: string;
    try {
      // The only key of a file may have its curve's parameters beside it.
      key = { ...(await importAny(entries.length > 1 || isEncrypted ? entry.der : file, curve)), source, certificates };
      const hasY = toHex(entry.der).includes(toHex(key.publicKey.subarray(-8)));
      if (entry.type === 'publicKey' && !hasY) key.warning ??= CAUTIONS.compressed;
      about = `${key.curve.name}, public key ${toHex(key.publicKey.subarray(0, 5))}…`;
    } catch (error) {
      if (entries.length === 1) throw error;
      about = messageOf(error);
    }
    const names = entry.type.endsWith('Key') ? undefined : (await fetched(import('./names.js'))).namesIn(entry);
    if (names) certificates.push({ ...names, der: entry.der, key });
    const title = names?.subject.title ?? (entry.name && `“${entry.name}”`);
    choices.push({ key, label: `${KINDS[entry.type]}${title ? ` ${title}` : ''}: ${about}` });
  }
  if (choices.length === 1) return { key: choices[0].key };

  // The only secret key; failing any, the one that the library takes: a chain's leaf, or a document's signer.
  const secret = choices.filter((_, index) => entries[index].type === 'secretKey');
  const taken = await importAny(file, curve).catch(() => undefined);
  const usual = choices.find(({ key }) => key && taken && sameBytes(key.publicKey, taken.publicKey));
  const { key } = (secret.length > 1 ? undefined : (secret[0] ?? usual)) ?? {};
  return { key, choices, prompt: `The file has ${choices.length} entries: pick one` };
}

async function importAny(file: KeyFile, chosen?: Curve): Promise<Omit<Key, 'source'>> {
  let key: Omit<Key, 'source'>;
  try {
    key = importKey(file, { allowCustomCurve: true });
    if (!curveNames.map(getCurve).includes(key.curve)) key = { ...key, warning: CAUTIONS.customCurve };
  } catch (error) {
    if (reasonOf(error) === 'KEY_FILE_NO_CURVE' && chosen) return importKey(file, { curve: chosen });
    if (reasonOf(error) !== 'KEY_FILE_DSTU4145') throw error;
    key = (await fetched(import('./dstu.js'))).importDstu(file);
  }
  if (!chosen || sameCurve(chosen, key.curve)) return key;
  throw new Error(`The curve of this key is ${key.curve.name}, but the menu says ${chosen.name}.`);
}

export function hasSigned({ curve, publicKey, dstu }: Key, { der }: Certificate): boolean {
  return dstu ? dstu.hasSigned(der) : verifyCertificateSignature(der, exportPublicKey(curve, publicKey));
}
