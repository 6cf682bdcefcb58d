// How the demo's workbench finds bytes in text, without a browser.
import { expect, test } from 'vitest';
import { fromHex as readHex } from '../../web-demo/src/shared/hex.ts';
import { findBytes, textOfFile } from '../../web-demo/src/workbench/find-bytes.ts';
import { readMessage, readValue } from '../../web-demo/src/workbench/signing/inputs.ts';
import { hex, seededBytes } from '../support/bytes.js';
import { asWords, NOTATIONS } from './notations.js';

const key = seededBytes('key', 36).with(3, 8);

test.each(Object.entries(NOTATIONS))('reads %s, pasted or as a file', async (name, write) => {
  for (let seed = 0; seed < 64; seed++) {
    const bytes = seededBytes(`${name} ${seed}`, 21 + seed);
    const text = write(bytes);
    expect(hex(findBytes(text)?.bytes ?? []), text).toBe(hex(bytes));
  }
  const saved = new Blob([`\ufeff\n${write(key)}\n\n`.replaceAll('\n', '\r\n')]);
  const { bytes, isPadded = false } = findBytes(await textOfFile(saved));
  expect([bytes, isPadded]).toEqual([key, false]);
});

test('bytes printed without their leading zeros are marked, as a lost digit looks the same', () => {
  const groups = Array.from(key, (byte) => byte.toString(16));
  for (const text of [groups.join(' '), `[${groups.join(', ')}]`, `{ 0x${groups.join(', 0x')} }`]) {
    expect(findBytes(text)).toMatchObject({ bytes: key, isPadded: true });
  }
});

test('32-bit words are kept apart from bytes in order', () => {
  expect(findBytes(asWords(key))).toMatchObject({ words: key, isWordArray: true, isPadded: false });
  expect(findBytes('{ 0x80a91c, 0x11223344 }')).toMatchObject({
    words: Uint8Array.of(0x1c, 0xa9, 0x80, 0, 0x44, 0x33, 0x22, 0x11),
    isPadded: true,
  });
  expect(hex(findBytes('02 FE13C053 7BBC11AC').bytes)).toBe('02fe13c0537bbc11ac');
  expect(() => readHex('0x00000001, 0x00000002')).toThrow(/byte order/);
});

test('refuses an array with fewer items than it declares, and too long a text', () => {
  expect(() => findBytes(NOTATIONS['a C array'](key).replace('[36]', '[37]'))).toThrow(/37 items, but lists 36/);
  expect(() => findBytes('a'.repeat(2 ** 22 + 1))).toThrow(/over 4 MB/);
});

// Work that grew with the square of the length would outlast the time limit.
test.each(['z', ' ', '[:', '"\\x1', '/*', '{1,', 'abg ', '0\n', '[1]', '0x1,'])(
  'finds nothing in 256 KB of %j',
  (piece) => {
    expect(findBytes(`!${piece.repeat(2 ** 18 / piece.length)}!`)).toBeUndefined();
  },
);

test('a digest or a signature is read as the tools print it', () => {
  const digest = seededBytes('digest', 32);
  for (const text of [
    `${hex(digest)}  fw.bin\n`,
    `${hex(digest)} *cafe`,
    `\\${hex(digest)}  a\\nb`,
    `SHA256 (fw [1, 2].bin) = ${hex(digest)}`,
    `EC-SHA2-256(fw=1.bin)= ${hex(digest)}\n`,
    Buffer.from(digest).toString('base64url'),
  ]) {
    expect(readMessage(text, 'digest', 'sha256'), text).toEqual(digest);
  }
  expect(() => readValue(`${hex(digest)}  a\n${hex(digest)}  b`)).toThrow(/2 files/);
  expect(() => readMessage(hex(digest), 'digest', 'sha1')).toThrow(/is it SHA-256\?/);
  expect(() => readValue(hex(digest).slice(1))).toThrow(/cut off/);
});
