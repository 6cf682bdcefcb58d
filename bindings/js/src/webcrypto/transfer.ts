// Keys in and out, plain or wrapped.
import { isBytes } from '../boundary/arguments.js';
import type { Bytes } from '../curve/types.js';
import { type Format, isBufferSource, memberOf, nameOf, readBufferSource, type Usage } from './arguments.js';
import { refusal } from './errors.js';
import { checkPermissions, copyJwk } from './jwk.js';
import { checkUsages, createKey, type Key, type KeyMaker } from './key.js';

/** What the caller wants of the new key. */
export type Grant = [extractable: boolean, usages: Usage[]];

export function importKey(format: Format, data: unknown, maker: KeyMaker, ...[extractable, usages]: Grant): CryptoKey {
  const { name } = maker;
  if (format === 'jwk') {
    const jwk = copyJwk(data);
    checkUsages(name, usages, jwk.d === undefined ? 'public' : 'private');
    checkPermissions(jwk, name, extractable, usages);
    return createKey(name, maker.readJwk(jwk), extractable, usages);
  }
  const bytes = readBufferSource(data, 'keyData');
  checkUsages(name, usages, format === 'pkcs8' ? 'private' : 'public');
  return createKey(name, maker.read(format, bytes), extractable, usages);
}

export function exportKey(format: Format, key: Key): Bytes | JsonWebKey {
  if (!key.extractable) throw refusal('InvalidAccessError', 'the key is not extractable');
  if (format !== 'jwk' && (format === 'pkcs8') !== Boolean(key.secretKey)) {
    throw refusal('InvalidAccessError', `'${format}' is no format for a ${key.secretKey ? 'private' : 'public'} key`);
  }
  return key.write(format, key);
}

// A wrapping key need not allow `encrypt`, so our bytes pass through the platform as an HMAC key, which has any length.
const CARRIER = { name: 'HMAC', hash: 'SHA-256' };

export type Wrapping = [key: CryptoKey, algorithm: AlgorithmIdentifier];

export async function wrapKey(platform: SubtleCrypto, format: Format, key: Key, by: Wrapping): Promise<ArrayBuffer> {
  const algorithm = copyAlgorithm(by[1]);
  const blockBytes = nameOf(algorithm) === 'AES-KW' ? 8 : 1;
  const exported = exportKey(format, key);
  const bytes = isBytes(exported) ? exported : serialize(exported, blockBytes);
  try {
    const carrier = await platform.importKey('raw', bytes, CARRIER, true, ['sign']);
    return await platform.wrapKey('raw', carrier, by[0], algorithm);
  } finally {
    bytes.fill(0);
  }
}

/** The caller may change its IV for the next call before the platform reads this one. */
function copyAlgorithm(algorithm: AlgorithmIdentifier): Algorithm {
  const members = ['iv', 'counter', 'additionalData', 'label', 'length', 'tagLength'].flatMap((name) => {
    const value = memberOf(algorithm, name);
    // Chromium refuses a member that is there and undefined.
    return value === undefined ? [] : [[name, isBufferSource(value) ? readBufferSource(value, name).slice() : value]];
  });
  return { name: nameOf(algorithm), ...Object.fromEntries(members) };
}

export async function unwrapKey(
  platform: SubtleCrypto,
  format: Format,
  wrapped: BufferSource,
  by: Wrapping,
  maker: KeyMaker,
  grant: Grant,
): Promise<CryptoKey> {
  const carrier = await platform.unwrapKey('raw', wrapped, ...by, CARRIER, true, ['sign']);
  const bytes = new Uint8Array(await platform.exportKey('raw', carrier));
  try {
    return importKey(format, format === 'jwk' ? parse(bytes) : bytes, maker, ...grant);
  } finally {
    bytes.fill(0);
  }
}

/** Spaces fill the last block. */
function serialize(jwk: JsonWebKey, blockBytes: number): Bytes {
  const json = new TextEncoder().encode(JSON.stringify(jwk));
  const padded = new Uint8Array(blockBytes * Math.ceil(json.length / blockBytes)).fill(0x20);
  padded.set(json);
  json.fill(0);
  return padded;
}

function parse(bytes: Uint8Array): JsonWebKey {
  try {
    return copyJwk(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    // JSON's own error quotes the text.
    throw refusal('DataError', 'what was unwrapped is not a JWK');
  }
}
