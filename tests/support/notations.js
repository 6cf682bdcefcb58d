// Bytes as programs print them, for the demo's workbench to read.
import { hex } from './bytes.js';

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
  'printf("%x ")': (bytes) => Array.from(bytes, (byte) => `${byte.toString(16)} `).join(''),
  'printf("%02x ") of signed chars': (bytes) =>
    pairs(bytes)
      .join(' ')
      .replace(/\b[89a-f]/g, 'ffffff$&'),
  ".NET's dashes": (bytes) => pairs(bytes).join('-'),
  'a C array': (bytes) =>
    `// 2 keys, {1, 2}\nstatic const uint8_t key[${bytes.length}] = { ${list(bytes, (pair) => `0x${pair}U`)}, }; /* device */`,
  'a Java array': (bytes) => `byte[] key = { ${list(bytes, (pair) => `(byte) 0x${pair}`)} };`,
  "Java's signed bytes": (bytes) => `[${Int8Array.from(bytes).join(', ')}]`,
  "Node's decimals": (bytes) => `Uint8Array(${bytes.length}) [\n  ${bytes.join(', ')}\n]`,
  "Rust's {:x?}": (bytes) => `[${Array.from(bytes, (byte) => byte.toString(16)).join(', ')}]`,
  'a C string': (bytes) => `"${escapes(bytes)}"`,
  'a C string on several lines': (bytes) =>
    `char *key = /* it's "ours" */\n${lines(bytes, 8, (row) => `  "${escapes(row)}"`)};`,
  "Python's bytes": (bytes) =>
    `b'${String.fromCharCode(...bytes)
      .replace(/['\\]/g, '\\$&')
      .replace(/[^ -~]/g, (c) => escapes([c.charCodeAt(0)]))}'`,
  'a label': (bytes) => `pub: ${pairs(bytes).join(' ')}`,
  'a label of hex digits': (bytes) => `d = ${hex(bytes)}`,
  'a label with no colon': (bytes) => `device key ${pairs(bytes).join(' ')}`,
  'a JSON member': (bytes) => `"key": "${hex(bytes)}",`,
  "Arduino's monitor": (bytes) => lines(bytes, 16, (row, at) => `12:30:01.${100 + at} -> ${pairs(row).join(' ')}`),
  "ESP-IDF's log": (bytes) =>
    `I (1230) ecdh: public key\n${lines(bytes, 16, (row, at) => `\x1b[0;32mI (${1234 + at}) ecdh: ${pairs(row).join(' ')} \x1b[0m`)}`,
  "ESP-IDF's dump": (bytes) =>
    lines(
      bytes,
      16,
      (row, at) => `I (77) ecdh: 0x${offset(0x3ffb4280 + at)}   ${halves(row).padEnd(48)}  |${characters(row)}|`,
    ),
  "OpenSSL's block": (bytes) => `priv:\n${lines(bytes, 15, (row) => `    ${pairs(row).join(':')}:`).slice(0, -1)}`,
  xxd: (bytes) =>
    `$ xxd key.bin\n${lines(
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
  'od -t x1': (bytes) =>
    `${lines(bytes, 16, (row, at) => `${offset(at, 7, 8)} ${pairs(row).join(' ')}`)}\n${offset(bytes.length, 7, 8)}`,
  base64: (bytes) => Buffer.from(bytes).toString('base64').replace(/.{64}/g, '$&\n'),
};

/** Little-endian bytes as an array of uint32_t. */
export const asWords = (bytes) =>
  `uint32_t key[${bytes.length / 4}] = { ${rows(bytes, 4)
    .map((word) => `0x${hex(word.toReversed())}`)
    .join(', ')} };`;
