// What stands behind a `CryptoKey` of ours.
import { identity, toHex } from '../boundary/identity.js';
import type { Bytes, Curve } from '../curve/types.js';
import type { Format, Usage } from './arguments.js';
import { refusal } from './errors.js';

const USAGES = {
  ECDH: { private: ['deriveKey', 'deriveBits'], public: [] },
  ECDSA: { private: ['sign'], public: ['verify'] },
  DSTU4145: { private: ['sign'], public: ['verify'] },
} as const;

export type AlgorithmName = keyof typeof USAGES;
export type Type = 'private' | 'public';

/** A validated key, on which a curve can work. */
export interface Material {
  readonly curve: Curve;
  /** As the caller spelled it. */
  readonly namedCurve: string;
  /** Uncompressed. */
  readonly publicKey: Bytes;
  readonly secretKey?: Bytes;
  /** Writes a format that suits the key's type. */
  write(format: Format, key: Key): Bytes | JsonWebKey;
  /** Signatures by the hash that `algorithm` names. */
  signatures(algorithm: unknown): {
    sign(data: Uint8Array, secretKey: Bytes): Bytes;
    verify(signature: Uint8Array, data: Uint8Array, publicKey: Bytes): boolean;
  };
}

/** Makes the keys that the `algorithm` of `generateKey` or `importKey` asks for. */
export interface KeyMaker {
  readonly name: AlgorithmName;
  generate(): Material;
  read(format: Exclude<Format, 'jwk'>, data: Uint8Array): Material;
  readJwk(jwk: JsonWebKey): Material;
}

export interface Key extends Material {
  readonly name: AlgorithmName;
  readonly extractable: boolean;
  readonly usages: readonly Usage[];
}

// No property leads from a CryptoKey to its secret, and changing one grants nothing.
const keys = /* @__PURE__ */ new WeakMap<object, Key>();

/** Undefined for the platform's keys, and for what is no key. */
export function keyOf(value: unknown): Key | undefined {
  return keys.get(value as object);
}

const IDENTITY = /* @__PURE__ */ identity('store what exportKey or wrapKey gives', (cryptoKey: CryptoKey) => {
  const { publicKey, extractable, usages } = keyOf(cryptoKey) as Key;
  return {
    type: cryptoKey.type,
    ...cryptoKey.algorithm,
    extractable,
    usages: [...usages],
    publicKey: toHex(publicKey),
  };
});

export function checkUsages(name: AlgorithmName, usages: readonly Usage[], ...types: Type[]): void {
  const allowed: Usage[] = types.flatMap((type) => USAGES[name][type]);
  const wrong = usages.find((usage) => !allowed.includes(usage));
  if (wrong) throw refusal('SyntaxError', `'${wrong}' is no usage of a ${types.join(' or ')} ${name} key`);
}

/** It gets those of the usages that suit its type. */
export function createKey(name: AlgorithmName, material: Material, extractable: boolean, asked: Usage[]): CryptoKey {
  const type = material.secretKey ? 'private' : 'public';
  const usages = USAGES[name][type].filter((usage) => asked.includes(usage));
  if (type === 'private' && usages.length === 0) {
    material.secretKey?.fill(0);
    throw refusal('SyntaxError', `a private ${name} key needs the usage '${USAGES[name].private.join("' or '")}'`);
  }
  const cryptoKey = Object.create(globalThis.CryptoKey?.prototype ?? Object.prototype, {
    type: { value: type },
    extractable: { value: extractable },
    algorithm: { value: { name, namedCurve: material.namedCurve } },
    usages: { value: [...usages] },
    identity: IDENTITY,
    [Symbol.toStringTag]: { value: 'CryptoKey' },
  });
  keys.set(cryptoKey, { ...material, name, extractable, usages });
  return cryptoKey;
}

export function requireUsage(key: Key, usage: Usage): void {
  if (!key.usages.includes(usage)) throw refusal('InvalidAccessError', `the key's usages do not include '${usage}'`);
}
