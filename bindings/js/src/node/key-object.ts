import { identity, toHex } from '../boundary/identity.js';
import type { Result } from './encodings.js';
import { invalidType, invalidValue } from './errors.js';
import { type AnyKeyObject, isKeyObject, isSameCurve, KEY, type Key, keyOf } from './key.js';
import { type KeyInput, keyObjectIn, withKey, wrongKeyType } from './key-input.js';
import { type BytesEncoding, type JwkEncoding, type PemEncoding, writerFor } from './key-output.js';

/** A public or a private key on a binary curve. */
export class KeyObject {
  /** As in Node, keys come from `createPublicKey`, `createPrivateKey` and `generateKeyPair`. */
  private constructor(type: unknown, handle: unknown) {
    const isType = type === 'secret' || type === 'public' || type === 'private';
    throw isType
      ? invalidType('handle', 'object', handle)
      : invalidValue('type', 'use createPublicKey or createPrivateKey');
  }

  /** WebCrypto has no binary curves, so no `CryptoKey` can be converted. */
  static from(key: unknown): never {
    throw invalidType('key', 'CryptoKey on a binary curve, which WebCrypto lacks', key);
  }

  get type(): 'public' | 'private' {
    return keyOf(this)?.secretKey ? 'private' : 'public';
  }

  get asymmetricKeyType(): 'ec' {
    return 'ec';
  }

  get asymmetricKeyDetails(): { namedCurve?: string } {
    const curve = keyOf(this)?.curve;
    return curve?.oid ? { namedCurve: curve.name } : {};
  }

  export(options: PemEncoding): string;
  export(options: BytesEncoding): Result;
  export(options: JwkEncoding): never;
  export(options: unknown): string | Result {
    return writerFor(this.type, options, 'options')(keyOf(this) as Key);
  }

  /** A private key has one public key, so only those are compared. */
  equals(otherKeyObject: AnyKeyObject): boolean {
    if (!isKeyObject(otherKeyObject)) throw invalidType('otherKeyObject', 'KeyObject', otherKeyObject);
    if (otherKeyObject.type !== this.type || otherKeyObject.asymmetricKeyType !== 'ec') return false;
    const own = keyOf(this) as Key;
    try {
      return withKey(
        otherKeyObject,
        'any',
        ({ curve, publicKey }) => isSameCurve(curve, own.curve) && publicKey.join() === own.publicKey.join(),
      );
    } catch (error) {
      // One of Node's own, on a prime curve.
      if ((error as { code?: string }).code === 'ERR_OSSL_UNSUPPORTED') return false;
      throw error;
    }
  }
}

const IDENTITY = /* @__PURE__ */ identity("send a KeyObject's export()", (object: KeyObject) => {
  const { curve, publicKey } = keyOf(object) as Key;
  return { type: object.type, curve: curve.name, publicKey: toHex(publicKey) };
});

export function keyObjectFor(key: Key): KeyObject {
  return Object.create(KeyObject.prototype, {
    identity: IDENTITY,
    [KEY]: { value: () => key, configurable: true },
    [Symbol.toStringTag]: { value: 'KeyObject', configurable: true },
  });
}

export function createPrivateKey(key: KeyInput): KeyObject {
  if (keyObjectIn(key))
    throw invalidType('key', 'string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView', key);
  return withKey(key, 'private', (read) => keyObjectFor({ ...read, secretKey: read.secretKey?.slice() }));
}

/** From a public key, a private key or a certificate. */
export function createPublicKey(key: KeyInput): KeyObject {
  const given = keyObjectIn(key);
  if (given && given.type !== 'private') throw wrongKeyType(given, 'private');
  return withKey(key, 'any', (read) => keyObjectFor({ ...read, secretKey: undefined }));
}
