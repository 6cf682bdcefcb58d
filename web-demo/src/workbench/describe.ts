// What a key slot says about its content.
import { securityBadge } from '../shared/curves.js';
import { badge, create, say } from '../shared/dom.js';
import { toHex } from '../shared/hex.js';
import type { FoundBytes } from './find-bytes.js';
import type { Key } from './keys/key.js';

/** More than any raw key has, and enough to recognise a file by. */
const MOST_BYTES_SHOWN = 160;

export function describeKey({ curve, secretKey, source, warning, dstu }: Key): (HTMLElement | string)[] {
  const kind = `✓ Valid ${dstu ? 'DSTU 4145 ' : ''}${secretKey ? 'secret' : 'public'} key`;
  const caution = warning ? [' ', say(create('span'), warning, 'warning')] : [];
  return [badge(kind, 'good'), ' ', badge(curve.name), ' ', securityBadge(curve), ` Read as ${source}.`, ...caution];
}

/** With the bytes themselves, unless the text is just their hex. */
export function describeBytes({ bytes, notation, isWordArray }: FoundBytes, text: string): (HTMLElement | string)[] {
  const count = isWordArray ? `${bytes.length / 4} words` : `${bytes.length} bytes`;
  if (/^[0-9a-f]+$/i.test(text.trim())) return [`${count}.`];
  const hex = toHex(bytes.subarray(0, MOST_BYTES_SHOWN)) + (bytes.length > MOST_BYTES_SHOWN ? '…' : '');
  return [`${count}, from ${notation}: `, create('samp', '', isWordArray ? hex.replace(/.{8}/g, '$& ') : hex)];
}
