// JSON Web Keys, by RFC 7517 and section 6.2 of RFC 7518.
import { quoteName, typeOf } from '../boundary/arguments.js';
import { encodeLatin1, fromCodes } from '../boundary/text.js';
import type { Bytes, Curve } from '../curve/types.js';
import { isBufferSource, memberOf, readSequence, type Usage } from './arguments.js';
import { refusal } from './errors.js';
import { isSameName } from './given-curves.js';
import type { AlgorithmName, Key } from './key.js';

const badJwk = (fault: string): DOMException => refusal('DataError', `the JWK's ${fault}`);

/** Web IDL's conversion, of the members that an elliptic-curve key has. */
export function copyJwk(value: unknown): JsonWebKey {
  if (typeof value !== 'object' || isBufferSource(value)) {
    throw new TypeError(`keyData must be an object for 'jwk', got ${typeOf(value)}`);
  }
  const copy = <T>(name: string, convert: (member: unknown) => T): T | undefined => {
    const member = memberOf(value, name);
    return member === undefined ? undefined : convert(member);
  };
  const [kty, use, alg, crv, x, y, d] = ['kty', 'use', 'alg', 'crv', 'x', 'y', 'd'].map((name) => copy(name, String));
  const key_ops = copy('key_ops', (list) => readSequence(list, 'key_ops').map(String));
  return { kty, use, alg, crv, x, y, d, key_ops, ext: copy('ext', Boolean) };
}

/** Checks that the JWK allows what `importKey` was asked for. */
export function checkPermissions(jwk: JsonWebKey, name: AlgorithmName, extractable: boolean, usages: Usage[]): void {
  const use = name === 'ECDH' ? 'enc' : 'sig';
  const { key_ops: operations = usages } = jwk;
  const missing = usages.find((usage) => !operations.includes(usage));
  if (usages.length > 0 && (jwk.use ?? use) !== use) throw badJwk(`use must be '${use}' for ${name}`);
  if (new Set(operations).size < operations.length) throw badJwk('key_ops lists an operation twice');
  if (missing) throw badJwk(`key_ops lacks '${missing}'`);
  if (jwk.ext === false && extractable) throw badJwk('ext is false, so the key cannot be extractable');
  // Each of JOSE's names for ECDSA stands for a prime curve.
  if (name === 'ECDSA' && /^ES\d/.test(jwk.alg ?? '')) throw badJwk(`alg, ${quoteName(jwk.alg)}, is for a prime curve`);
}

export function readJwk(curve: Curve, jwk: JsonWebKey): { publicKey: Bytes; secretKey?: Bytes } {
  if (jwk.kty !== 'EC') throw badJwk(`kty must be 'EC', got ${quoteName(jwk.kty)}`);
  if (!isSameName(jwk.crv ?? '', curve.name)) throw badJwk(`crv must name ${curve.name}, got ${quoteName(jwk.crv)}`);
  const [x, y] = (['x', 'y'] as const).map((name) => decode(jwk, name, curve.lengths.sharedSecret));
  const publicKey = curve.convertPublicKey(Uint8Array.of(4, ...x, ...y), 'uncompressed');
  if (jwk.d === undefined) return { publicKey };

  const secretKey = decode(jwk, 'd', curve.lengths.secretKey);
  try {
    if (curve.getPublicKey(secretKey).join() !== publicKey.join()) throw badJwk('x and y do not belong to its d');
    return { publicKey, secretKey: secretKey.slice() };
  } finally {
    secretKey.fill(0);
  }
}

export function writeJwk({ curve, namedCurve, publicKey, secretKey, usages, extractable }: Key): JsonWebKey {
  const middle = 1 + curve.lengths.sharedSecret;
  return {
    crv: namedCurve,
    ...(secretKey && { d: encode(secretKey) }),
    ext: extractable,
    key_ops: [...usages],
    kty: 'EC',
    x: encode(publicKey.subarray(1, middle)),
    y: encode(publicKey.subarray(middle)),
  };
}

function encode(bytes: Uint8Array): string {
  return btoa(fromCodes(bytes)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function decode(jwk: JsonWebKey, name: 'x' | 'y' | 'd', length: number): Bytes {
  const text = jwk[name];
  if (text?.length !== Math.ceil((4 * length) / 3) || /[^\w-]/.test(text)) {
    throw badJwk(`${name} must be ${length} bytes, in base64url with no padding`);
  }
  return encodeLatin1(atob(text.replaceAll('-', '+').replaceAll('_', '/')));
}
