// How the demo's workbench finds bytes in text, without a browser.
import { expect, test } from 'vitest';
import { fromHex as readHex } from '../../web-demo/src/shared/hex.ts';
import { readMessage, readValue } from '../../web-demo/src/workbench/signing/inputs.ts';
import { findBytes, textOfFile } from '../../web-demo/src/workbench/text/find-bytes.ts';
import { hex, seededBytes } from '../support/bytes.js';
import { asWords, NOTATIONS } from '../support/notations.js';

const key = seededBytes('key', 36).with(3, 8);

test.each(Object.entries(NOTATIONS))('reads %s, pasted or as a file', async (name, write) => {
  for (let seed = 0; seed < 64; seed++) {
    const bytes = seededBytes(`${name} ${seed}`, 21 + seed);
    const text = write(bytes);
    expect(hex(findBytes(text)?.bytes ?? []), text).toBe(hex(bytes));
  }
  const saved = new Blob([`\ufeff\n${write(key)}\n\n`.replaceAll('\n', '\r\n')]);
  expect(findBytes(await textOfFile(saved)).bytes).toEqual(key);
});

test('32-bit words are kept apart from bytes in order', () => {
  expect(findBytes(asWords(key))).toMatchObject({ words: key, isWordArray: true });
  expect(findBytes('{ 0x80a91c, 0x11223344 }').words).toEqual(
    Uint8Array.of(0x1c, 0xa9, 0x80, 0, 0x44, 0x33, 0x22, 0x11),
  );
  expect(hex(findBytes('02 FE13C053 7BBC11AC').bytes)).toBe('02fe13c0537bbc11ac');
  expect(() => readHex('0x00000001, 0x00000002')).toThrow(/byte order/);
});

const without = (text, line) => text.split('\n').toSpliced(line, 1).join('\n');

test.each([
  [/several values, on lines 2 and 6/, `${NOTATIONS["OpenSSL's block"](key)}\npub:\n    04:01:02`],
  [/several values/, `x: ${hex(key)}\ny: ${hex(key)}`],
  [/several values/, `key1: ${hex(key)}\nkey2: ${hex(key)}`],
  [/2 arrays/, NOTATIONS['xxd -i'](key).repeat(2)],
  [/several strings/, NOTATIONS['a C string on several lines'](key).repeat(2)],
  [/declared with 37 items, but lists 36/, NOTATIONS['a C array'](key).replace('[36]', '[37]')],
  [/array is cut off/, NOTATIONS['a C array'](key).slice(0, 150)],
  [/string is cut off/, NOTATIONS['a C string'](key).slice(0, -2)],
  [/base64 is cut off/, NOTATIONS.base64(key).slice(0, -3)],
  [/Item 3 of this array/, '{ 0x1b, 0xaf, … }'],
  [/“…” among its \\x escapes/, '"\\x1b\\xaf…"'],
  [/Line 1 has “O”/, hex(key).replace('0', 'O')],
  [/Line 2 has “…”/, `${hex(key)}\npub: 1b af 1b af 1b af … 1b af`],
  [/a digit is missing/, NOTATIONS['a label'](key).slice(0, -1)],
  [/odd number of digits/, '1baf 2c0 3d11'],
  [/decimal or hex/, '{ 10, 11, 12, 13 }'],
  [/octal/, '{ 0x10, 011, 0x12 }'],
  [/neither bytes nor 32-bit words/, '{ 0x1baf, 0x2c01 }'],
  [/line 3 does not follow/, without(NOTATIONS.xxd(key), 2)],
  [/first line is missing/, without(NOTATIONS.xxd(key), 1)],
  [/repeated lines/, NOTATIONS['hexdump -C'](key).replace('\n', '\n*\n')],
  [/swaps each pair/, '0000000 a91c c280 6438\n0000006'],
  [/over 2 MB/, 'a'.repeat(2 ** 21 + 1)],
])('refuses with %s', (cause, text) => {
  expect(() => findBytes(text)).toThrow(cause);
});

test('finds no bytes in words or in PEM', () => {
  for (const text of ['hello', 'my key is in the attachment', '-----BEGIN PUBLIC KEY-----\nabcd']) {
    expect(findBytes(text)).toBeUndefined();
  }
});

// Work that grew with the square of the length would outlast the time limit.
test.each(['z', ' ', '[:', '"\\x1', '/*', '{1,', 'abg ', '0\n', '[1]'])('gets through 256 KB of %j', (piece) => {
  const read = () => findBytes(`${piece.repeat(2 ** 18 / piece.length)}!`);
  let outcome;
  try {
    outcome = read();
  } catch (error) {
    outcome = error;
  }
  expect(outcome).not.toBeInstanceOf(RangeError);
});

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
