import { decryptEntries } from 'binary-curves/keys';
import { expect } from 'vitest';
import { messageOf } from '../../web-demo/src/shared/errors.ts';
import { findBytes } from '../../web-demo/src/workbench/find-bytes.ts';
import { readKey } from '../../web-demo/src/workbench/keys/read-key.ts';
import { hex } from '../support/bytes.js';

const FOR_PROGRAMMERS = /binary-curves|\b[a-z]+[A-Z]\w|Uint8Array|\bpass\b|\boption\b|scalar\.|JSON\.parse/;

/** What a key slot shows for a text or bytes: a `key` or a `doubt`, and perhaps `choices`. */
export async function read(input, { passphrase, keyPassphrase, ...hints } = {}) {
  const text = typeof input === 'string' ? input : hex(input);
  const decrypt = async (file) => decryptEntries(file, passphrase, { keyPassphrase });
  try {
    return await readKey(text, findBytes(text), { ...hints, decrypt });
  } catch (error) {
    expect(messageOf(error)).not.toMatch(FOR_PROGRAMMERS);
    return { doubt: messageOf(error) };
  }
}

export const causeOf = async (input, hints) => (await read(input, hints)).doubt;
