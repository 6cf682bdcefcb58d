// Hashes by OpenSSL's names. A message is hashed as it arrives, so it may be of any length.

import { quoteName } from '../boundary/arguments.js';
import { unwrap } from '../boundary/failures.js';
import { absorb, EMPTY, type HashStep } from '../boundary/hashing.js';
import { readChoice } from '../boundary/options.js';
import type { Bytes } from '../curve/types.js';
import { digests } from '../generated/modules/digests.js';
import { NodeHash } from '../generated/options.js';
import { nodeError } from './errors.js';

/** OpenSSL's names for each, in lower case. */
const ALIASES: Readonly<Record<NodeHash, RegExp>> = {
  sha1: /^((rsa-|ssl3-)?sha1|sha-1|rsa-sha1-2|sha1withrsaencryption|dss1)$/,
  sha224: /^((rsa-)?sha224|sha2?-224|sha224withrsaencryption)$/,
  sha256: /^((rsa-)?sha256|sha2?-256|sha256withrsaencryption)$/,
  sha384: /^((rsa-)?sha384|sha2?-384|sha384withrsaencryption)$/,
  sha512: /^((rsa-)?sha512|sha2?-512|sha512withrsaencryption)$/,
  'sha512-224': /^(sha512-224(withrsaencryption)?|(rsa-sha|sha2?-)512\/224)$/,
  'sha512-256': /^(sha512-256(withrsaencryption)?|(rsa-sha|sha2?-)512\/256)$/,
  'sha3-224': /^(rsa-|id-rsassa-pkcs1-v1_5-with-)?sha3-224$/,
  'sha3-256': /^(rsa-|id-rsassa-pkcs1-v1_5-with-)?sha3-256$/,
  'sha3-384': /^(rsa-|id-rsassa-pkcs1-v1_5-with-)?sha3-384$/,
  'sha3-512': /^(rsa-|id-rsassa-pkcs1-v1_5-with-)?sha3-512$/,
  ripemd160: /^(ripemd(-?160)?|rmd160|rsa-ripemd160|ripemd160withrsa)$/,
  sm3: /^((rsa-)?sm3|sm3withrsaencryption)$/,
  md5: /^((rsa-|ssl3-)?md5|md5withrsaencryption)$/,
};

const LONGEST_NAME = 64;

export class Digest {
  readonly #step: HashStep;
  /** Undefined once the digest is taken. */
  #state: Bytes | undefined = EMPTY;

  constructor(name: string) {
    const found = NodeHash.find((known) => ALIASES[known].test(name.slice(0, LONGEST_NAME).toLowerCase()));
    if (!found) {
      const known = 'SHA-1, SHA-2, SHA-3, RIPEMD-160, SM3 and MD5';
      throw nodeError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${quoteName(name)} is none of ${known}`);
    }
    const hash = readChoice(found, 'hash', NodeHash);
    this.#step = (fields, isLast) => unwrap(digests.callBriefly('node_digest', fields, hash, isLast), 'the digest');
  }

  update(bytes: Uint8Array): this {
    this.#state = absorb(this.#step, bytes, 0, this.#takeState());
    return this;
  }

  finish(): Bytes {
    return absorb(this.#step, EMPTY, 1, this.#takeState());
  }

  #takeState(): Bytes {
    const state = this.#state;
    this.#state = undefined;
    if (state) return state;
    throw nodeError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised: it has been used, so create another');
  }
}
