// A `Crypto` that takes the calls on our keys and curves, and leaves all others to the platform.
import { isBytes } from '../boundary/arguments.js';
import type { Bytes } from '../curve/types.js';
import { memberOf, nameOf, readBufferSource, readFormat, readUsages } from './arguments.js';
import { deriveBits, keyBits } from './derive.js';
import { asWebCryptoError, refusal } from './errors.js';
import { checkUsages, createKey, type Key, type KeyMaker, keyOf, requireUsage } from './key.js';
import { exportKey, importKey, unwrapKey, wrapKey } from './transfer.js';

/** Undefined for an algorithm or a curve that is the platform's. */
export type FindMaker = (algorithm: unknown) => KeyMaker | undefined;

/** One of `subtle`'s methods. It gives undefined for a call that is not ours. */
type Method = (...args: never[]) => unknown;

export function createProvider(findMaker: FindMaker): Crypto {
  // Read now, as the caller may put the result in their place.
  const { crypto } = globalThis;
  const platformSubtle = crypto?.subtle;

  function platform(): SubtleCrypto {
    if (platformSubtle) return platformSubtle;
    throw refusal('NotSupportedError', "this call needs the platform's crypto.subtle, which a page has only on HTTPS");
  }

  const methods = Object.entries(ownMethods(findMaker, platform)).map(([name, method]) => [
    name,
    async (...args: never[]) => {
      try {
        const result = await (method(...args) ?? callPlatform(platform(), name, args));
        return isBytes(result) ? result.buffer : result;
      } catch (error) {
        throw asWebCryptoError(error);
      }
    },
  ]);
  return extend(crypto, { subtle: extend(platformSubtle, Object.fromEntries(methods)) });
}

/** `own`, with every other member of `platform`, also those that the standard has yet to gain. */
function extend<T extends object>(platform: T | undefined, own: Partial<T>): T {
  return new Proxy(own as T, {
    has: (target, name) => name in target || name in (platform ?? {}),
    get(target, name) {
      if (name in target) return target[name as keyof T];
      const member = platform?.[name as keyof T];
      return typeof member === 'function' ? member.bind(platform) : member;
    },
  });
}

/**
 * A key of ours gets here only with another algorithm, such as AES. The error then depends on the algorithms that the
 * platform knows, so it is left to refuse a key of its own that has no usages.
 */
async function callPlatform(platform: SubtleCrypto, name: string, args: unknown[]): Promise<unknown> {
  const call = (given: unknown[]): unknown => Reflect.apply(Reflect.get(platform, name), platform, given);
  if (!args.some(keyOf)) return call(args);
  const { publicKey } = await platform.generateKey({ name: 'ECDH', namedCurve: 'P-256' }, false, ['deriveBits']);
  return call(args.map((argument) => (keyOf(argument) ? publicKey : argument)));
}

function ownMethods(findMaker: FindMaker, platform: () => SubtleCrypto): Record<keyof SubtleCrypto, Method> {
  /** Our key, if the algorithm is its own and signs. */
  function signingKey(algorithm: unknown, cryptoKey: unknown): Key | undefined {
    const key = keyOf(cryptoKey);
    return key && key.name !== 'ECDH' && key.name === nameOf(algorithm) ? key : undefined;
  }

  function isOurAgreement(algorithm: unknown, baseKey: unknown): boolean {
    if (!keyOf(baseKey) && !keyOf(memberOf(algorithm, 'public'))) return false;
    return ['ECDH', 'X25519', 'X448'].includes(nameOf(algorithm));
  }

  const never = (): undefined => undefined;

  return {
    digest: never,
    encrypt: never,
    decrypt: never,

    generateKey(algorithm: unknown, extractable: unknown, keyUsages: unknown) {
      const maker = findMaker(algorithm);
      if (!maker) return undefined;
      const usages = readUsages(keyUsages);
      checkUsages(maker.name, usages, 'private', 'public');
      const material = maker.generate();
      return {
        privateKey: createKey(maker.name, material, Boolean(extractable), usages),
        publicKey: createKey(maker.name, { ...material, secretKey: undefined }, true, usages),
      };
    },

    importKey(format: unknown, keyData: unknown, algorithm: unknown, extractable: unknown, keyUsages: unknown) {
      const maker = findMaker(algorithm);
      return maker && importKey(readFormat(format), keyData, maker, Boolean(extractable), readUsages(keyUsages));
    },

    exportKey(format: unknown, cryptoKey: unknown) {
      const key = keyOf(cryptoKey);
      return key && exportKey(readFormat(format), key);
    },

    sign(algorithm: unknown, cryptoKey: unknown, data: unknown) {
      const key = signingKey(algorithm, cryptoKey);
      if (!key) return undefined;
      const [message, { sign }] = [readBufferSource(data, 'data'), key.signatures(algorithm)];
      requireUsage(key, 'sign');
      return sign(message, key.secretKey as Bytes);
    },

    verify(algorithm: unknown, cryptoKey: unknown, signature: unknown, data: unknown) {
      const key = signingKey(algorithm, cryptoKey);
      if (!key) return undefined;
      const [candidate, message] = [readBufferSource(signature, 'signature'), readBufferSource(data, 'data')];
      const { verify } = key.signatures(algorithm);
      requireUsage(key, 'verify');
      return verify(candidate, message, key.publicKey);
    },

    deriveBits(algorithm: unknown, baseKey: unknown, length?: number | null) {
      if (!isOurAgreement(algorithm, baseKey)) return undefined;
      const bits = length === undefined || length === null ? undefined : length >>> 0;
      return deriveBits(algorithm, baseKey, 'deriveBits', bits);
    },

    deriveKey(algorithm: unknown, baseKey: unknown, type: Algorithm, extractable: boolean, keyUsages: unknown) {
      if (!isOurAgreement(algorithm, baseKey)) return undefined;
      const [usages, subtle] = [readUsages(keyUsages), platform()];
      const secret = deriveBits(algorithm, baseKey, 'deriveKey', keyBits(type));
      return subtle.importKey('raw', secret, type, extractable, usages).finally(() => secret.fill(0));
    },

    wrapKey(format: unknown, cryptoKey: unknown, wrappingKey: CryptoKey, algorithm: Algorithm) {
      const key = keyOf(cryptoKey);
      if (!key || keyOf(wrappingKey)) return undefined;
      return wrapKey(platform(), readFormat(format), key, [wrappingKey, algorithm]);
    },

    unwrapKey(
      format: unknown,
      wrapped: BufferSource,
      unwrappingKey: CryptoKey,
      algorithm: Algorithm,
      keyAlgorithm: unknown,
      extractable: unknown,
      keyUsages: unknown,
    ) {
      const maker = findMaker(keyAlgorithm);
      if (!maker || keyOf(unwrappingKey)) return undefined;
      const [chosen, usages] = [readFormat(format), readUsages(keyUsages)];
      return unwrapKey(platform(), chosen, wrapped, [unwrappingKey, algorithm], maker, [Boolean(extractable), usages]);
    },
  };
}
