import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { concat, fromBigInt } from './bytes.js';

const folder = process.env.BINARY_CURVES_VECTORS;

/** A suite that is skipped unless BINARY_CURVES_VECTORS names the published vectors' folder. Read them inside its tests. */
export const describeVectors = describe.skipIf(!folder);

/** A file that was made for this project, from tests/vectors. */
export const readOwnVectors = (file) =>
  JSON.parse(readFileSync(new URL(`../vectors/${file}`, import.meta.url), 'utf8'));

export const readVectors = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8'));

export const readRealFile = (file) => new Uint8Array(readFileSync(join(folder, 'dstu4145/real', file)));

/**
 * The records of a NIST CAVP file. Each begins at the key `first`, and also has the `curve` and `hash` of its section.
 */
export function readCavp(file, first) {
  const records = [];
  let section;
  for (const line of readFileSync(join(folder, 'nist', file), 'utf8').split(/\r?\n/)) {
    const [, curve, bits] = line.match(/^\[([KB]-\d+)(?:,SHA-(\d+))?\]/) ?? [];
    if (curve) section = { curve, hash: bits && `sha${bits}` };
    const [, key, value] = line.match(/^(\w+) = (.*)/) ?? [];
    if (key === first) records.push({ ...section });
    if (key && key !== 'N') records.at(-1)[key] = value.trim();
  }
  return records;
}

const padded = (text, length) => fromBigInt(BigInt(`0x${text}`), length);

/** Published hex has varying widths. */
export const uncompressedPoint = ({ lengths }, x, y) =>
  concat([4], padded(x, lengths.sharedSecret), padded(y, lengths.sharedSecret));

export const compactSignature = ({ lengths }, r, s) =>
  concat(padded(r, lengths.secretKey), padded(s, lengths.secretKey));
