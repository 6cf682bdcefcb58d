// Bytes as programs print them, for the demo's workbench to read.
import { hex } from '../support/bytes.js';

const pairs = (bytes) => hex(bytes).match(/../g);
const rows = (bytes, width) =>
  Array.from({ length: Math.ceil(bytes.length / width) }, (_, row) => bytes.slice(row * width, (row + 1) * width));
const lines = (bytes, width, write) =>
  rows(bytes, width)
    .map((row, index) => write(row, index * width))
    .join('\n');
const characters = (bytes) => String.fromCharCode(...bytes).replace(/[^ -~]/g, '.');
const offset = (value, digits = 8, radix = 16) => value.toString(radix).padStart(digits, '0');
const list = (bytes, write) => pairs(bytes).map(write).join(', ');
const escapes = (bytes) => hex(bytes).replace(/../g, '\\x$&');
const halves = (row) =>
  rows(row, 8)
    .map((half) => pairs(half).join(' '))
    .join('  ');

export const NOTATIONS = {
  'plain hex': hex,
  'capitals behind 0x': (bytes) => `0x${hex(bytes).toUpperCase()}\r\n`,
  'hex wrapped inside a byte': (bytes) => hex(bytes).replace(/.{39}/g, '$&\n'),
  'spaced bytes': (bytes) => lines(bytes, 16, halves),
  ".NET's dashes": (bytes) => pairs(bytes).join('-'),
  'a C array': (bytes) =>
    `// 2 keys, {1, 2}\nstatic const uint8_t key[${bytes.length}] = { ${list(bytes, (pair) => `0x${pair}U`)}, }; /* device */`,
  'a Java array': (bytes) => `byte[] key = { ${list(bytes, (pair) => `(byte) 0x${pair}`)} };`,
  "Java's signed bytes": (bytes) => `[${Int8Array.from(bytes).join(', ')}]`,
  "Node's decimals": (bytes) => `Uint8Array(${bytes.length}) [\n  ${bytes.join(', ')}\n]`,
  'a C macro': (bytes) => `#define KEY { \\\n  ${list(bytes, (pair) => `0x${pair}`)} }`,
  'a C string': (bytes) => `"${escapes(bytes)}"`,
  'a C string on several lines': (bytes) =>
    `char *key = /* ours */\n${lines(bytes, 8, (row) => `  "${escapes(row)}"`)};`,
  "Python's bytes": (bytes) =>
    `b'${String.fromCharCode(...bytes)
      .replace(/['\\]/g, '\\$&')
      .replace(/[^ -~]/g, (c) => escapes([c.charCodeAt(0)]))}'`,
  'a label': (bytes) => `pub: ${pairs(bytes).join(' ')}`,
  'a label of hex digits': (bytes) => `d = ${hex(bytes)}`,
  'a JSON member': (bytes) => `"key": "${hex(bytes)}",`,
  "OpenSSL's block": (bytes) => `priv:\n${lines(bytes, 15, (row) => `    ${pairs(row).join(':')}:`).slice(0, -1)}`,
  xxd: (bytes) =>
    `${lines(
      bytes,
      16,
      (row, at) =>
        `${offset(at)}: ${hex(row)
          .match(/..(..)?/g)
          .join(' ')
          .padEnd(39)}  ${characters(row)}`,
    )}`,
  'xxd -i': (bytes) =>
    `unsigned char key_bin[] = {\n${lines(bytes, 12, (row) => `  ${list(row, (pair) => `0x${pair}`)},`).slice(0, -1)}\n};\nunsigned int key_bin_len = ${bytes.length};\n`,
  'hexdump -C': (bytes) =>
    `${lines(bytes, 16, (row, at) => `${offset(at)}  ${halves(row).padEnd(48)}  |${characters(row)}|`)}\n${offset(bytes.length)}`,
  Wireshark: (bytes) =>
    lines(bytes, 16, (row, at) => `${offset(at, 4)}   ${pairs(row).join(' ').padEnd(47)}   ${characters(row)}`),
  'od -t x1': (bytes) =>
    `${lines(bytes, 16, (row, at) => `${offset(at, 7, 8)} ${pairs(row).join(' ')}`)}\n${offset(bytes.length, 7, 8)}`,
  base64: (bytes) => Buffer.from(bytes).toString('base64').replace(/.{64}/g, '$&\n'),
};

const without = (text, line) => text.split('\n').toSpliced(line, 1).join('\n');

/** Texts in which a reader that picks bytes out could take too many, too few, or the wrong ones. */
export const UNKNOWN_FORMS = {
  'a length after the value': (bytes) => `key: ${hex(bytes)} len=24`,
  'a length before it': (bytes) => `24 ${hex(bytes)}`,
  'a time before it': (bytes) => `12:30:01 ${pairs(bytes).join(' ')}`,
  'a heading with no colon': (bytes) => `privatekey\n${hex(bytes)}`,
  'a minus': (bytes) => `-${hex(bytes)}`,
  'a letter O': (bytes) => hex(bytes).replace(/(?<=.{30})./, 'O'),
  'a label on each line': (bytes) => lines(bytes, 18, (row) => `key: ${hex(row)}`),
  'two labels': (bytes) => `x: ${hex(bytes)}\ny: ${hex(bytes)}`,
  'two blocks': (bytes) => `${NOTATIONS["OpenSSL's block"](bytes)}\npub:\n    04:01:02`,
  'two arrays': (bytes) => NOTATIONS['xxd -i'](bytes).repeat(2),
  'two strings': (bytes) => lines(bytes, 18, (row) => `key = b'${escapes(row)}'`),
  "ESP-IDF's log": (bytes) => lines(bytes, 16, (row, at) => `I (${1234 + at}) ecdh: ${pairs(row).join(' ')}`),
  'signed chars': (bytes) => `ffffff80 ${pairs(bytes).join(' ')}`,
  'an array with no end': (bytes) => NOTATIONS['a C array'](bytes).slice(0, 150),
  'a string with no end': (bytes) => NOTATIONS['a C string'](bytes).slice(0, -1),
  'an array with a gap': () => '{ 0x1b, 0xaf, … }',
  'numbers that may be decimal': () => '{ 10, 11, 12, 13 }',
  'numbers that may be octal': () => '{ 0x10, 011, 0x12 }',
  '16-bit numbers': () => '{ 0x1baf, 0x2c01 }',
  'a dump without its first line': (bytes) => without(NOTATIONS.Wireshark(bytes), 0),
  'a dump without its second': (bytes) => without(NOTATIONS.xxd(bytes), 1),
  'a dump that leaves out repeats': (bytes) => NOTATIONS['hexdump -C'](bytes).replace('\n', '\n*\n'),
  "plain hexdump's swapped bytes": () => '0000000 a91c c280 6438\n0000006',
  "xxd -e's words": () => '00000000: c280a91c 64381122',
  words: () => 'my key is in the attachment',
};

/** Little-endian bytes as an array of uint32_t. */
export const asWords = (bytes) =>
  `uint32_t key[${bytes.length / 4}] = { ${rows(bytes, 4)
    .map((word) => `0x${hex(word.toReversed())}`)
    .join(', ')} };`;
