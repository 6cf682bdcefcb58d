// A message, a digest and a signature, from the text in their boxes.
import type { Hash, SignatureFormat } from 'binary-curves';
import { fromHex, plainBytes } from '../../shared/hex.js';
import { findBytes, UNKNOWN_FORM } from '../find-bytes.js';

export const HASHES = {
  sha1: { name: 'SHA-1', length: 20 },
  sha224: { name: 'SHA-224', length: 28 },
  sha256: { name: 'SHA-256', length: 32 },
  sha384: { name: 'SHA-384', length: 48 },
  sha512: { name: 'SHA-512', length: 64 },
} satisfies Record<Hash, unknown>;

export const SIGNATURE_FORMATS: Readonly<Record<SignatureFormat, string>> = {
  der: 'DER',
  compact: 'r then s',
  'field-width': 'r then s, at field width',
};

/** `HEX  file` or `HEX *file`, as sha256sum prints it, or `NAME(file)= HEX`, as `openssl dgst` does. */
const CHECKSUM_LINE = /^\\?([0-9a-f]{40,}) [ *].+|^[\w-]+ ?\(.*\) ?= ([0-9a-f]+)$/gim;

/** A digest or a signature. */
export function readValue(text: string): Uint8Array {
  const lines = [...text.trim().matchAll(CHECKSUM_LINE)];
  if (lines.length > 1) throw new Error(`These are the lines of ${lines.length} files: keep one.`);
  const found = findBytes(lines[0]?.[1] ?? lines[0]?.[2] ?? text);
  if (!found) throw new Error(text.trim() === '' ? 'The box is empty.' : UNKNOWN_FORM);
  return plainBytes(found);
}

export function readMessage(text: string, encoding: string, hash: Hash): Uint8Array {
  if (encoding === 'hex') return fromHex(text);
  if (encoding !== 'digest')
    return new TextEncoder().encode(encoding === 'crlf' ? text.replaceAll('\n', '\r\n') : text);
  const digest = readValue(text);
  const { name, length } = HASHES[hash];
  if (digest.length === length) return digest;
  const fitting = Object.values(HASHES).find((other) => other.length === digest.length);
  const advice = fitting ? `is it ${fitting.name}? Choose that hash.` : 'is part of it missing?';
  throw new Error(`A ${name} digest has ${length} bytes, and this has ${digest.length}: ${advice}`);
}
