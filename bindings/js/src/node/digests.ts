// Hashes by OpenSSL's names. A message is hashed as it arrives, so it may be of any length.
import { quoteName } from '../boundary/arguments.js';
import { unwrap } from '../boundary/failures.js';
import type { Bytes } from '../curve/types.js';
import { digests } from '../generated/modules/digests.js';
import { nodeError } from './errors.js';

/** In lower case, and in the order of `HASHES` in digests.rs. */
const NAMES: readonly RegExp[] = [
  /^((rsa-|ssl3-)?sha1|sha-1|rsa-sha1-2|sha1withrsaencryption|dss1)$/,
  /^((rsa-)?sha224|sha2?-224|sha224withrsaencryption)$/,
  /^((rsa-)?sha256|sha2?-256|sha256withrsaencryption)$/,
  /^((rsa-)?sha384|sha2?-384|sha384withrsaencryption)$/,
  /^((rsa-)?sha512|sha2?-512|sha512withrsaencryption)$/,
  /^(sha512-224(withrsaencryption)?|(rsa-sha|sha2?-)512\/224)$/,
  /^(sha512-256(withrsaencryption)?|(rsa-sha|sha2?-)512\/256)$/,
  /^(rsa-|id-rsassa-pkcs1-v1_5-with-)?sha3-224$/,
  /^(rsa-|id-rsassa-pkcs1-v1_5-with-)?sha3-256$/,
  /^(rsa-|id-rsassa-pkcs1-v1_5-with-)?sha3-384$/,
  /^(rsa-|id-rsassa-pkcs1-v1_5-with-)?sha3-512$/,
  /^(ripemd(-?160)?|rmd160|rsa-ripemd160|ripemd160withrsa)$/,
  /^((rsa-)?sm3|sm3withrsaencryption)$/,
  /^((rsa-|ssl3-)?md5|md5withrsaencryption)$/,
];

const LONGEST_NAME = 64;
const PIECE_BYTES = 32 * 1024;

export class Digest {
  readonly #hash: number;
  /** Undefined once the digest is taken. */
  #state: Bytes | undefined = new Uint8Array(0);

  constructor(name: string) {
    const lowerCase = name.slice(0, LONGEST_NAME).toLowerCase();
    this.#hash = NAMES.findIndex((names) => names.test(lowerCase));
    if (this.#hash >= 0) return;
    const known = 'SHA-1, SHA-2, SHA-3, RIPEMD-160, SM3 and MD5';
    throw nodeError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${quoteName(name)} is none of ${known}`);
  }

  update(bytes: Uint8Array): this {
    let start = 0;
    do {
      this.#state = this.#absorb(bytes.subarray(start, start + PIECE_BYTES), false);
      start += PIECE_BYTES;
    } while (start < bytes.length);
    return this;
  }

  finish(): Bytes {
    const digest = this.#absorb(new Uint8Array(0), true);
    this.#state = undefined;
    return digest;
  }

  #absorb(piece: Uint8Array, isLast: boolean): Bytes {
    const state = this.#state;
    if (!state)
      throw nodeError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised: it has been used, so create another');
    const output = unwrap(digests.callBriefly('absorb', [state, piece], this.#hash, Number(isLast)), 'the digest');
    // It holds the end of the message.
    state.fill(0);
    return output;
  }
}
