import { decodeUtf16 } from '../boundary/text.js';
import type { Bytes } from '../curve/types.js';
import { EntryType } from '../generated/options.js';
import { splitFields } from '../runtime/fields.js';

export interface Entry {
  type: 'secretKey' | 'publicKey' | 'certificate' | 'request';
  /** A PKCS#12 friendly name, or a keystore's alias. */
  name?: string;
  /** Plain DER, for the import functions. A secret key is yours to wipe. */
  der: Bytes;
}

/** Copies out what `write_entries` wrote, and wipes that. */
export function entriesIn(output: Bytes): Entry[] {
  const [fields, entries] = [splitFields(output), [] as Entry[]];
  for (let place = 0; place < fields.length; place += 3) {
    const [[type, isNamed], name, der] = fields.slice(place, place + 3);
    entries.push({ type: EntryType[type], ...(isNamed ? { name: decodeUtf16(name) } : {}), der: der.slice() });
  }
  output.fill(0);
  return entries;
}
