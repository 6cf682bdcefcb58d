// Making key pairs, and agreeing on a secret with them.
import { type Callback, checkCallback, deliver } from './callbacks.js';
import { findCurve } from './curves.js';
import { asBuffer, type Result } from './encodings.js';
import { checkObject, checkString, invalidValue, nodeError, readOneOf } from './errors.js';
import { isSameCurve, type Key } from './key.js';
import { type KeyInput, withKey } from './key-input.js';
import { type KeyObject, keyObjectFor } from './key-object.js';
import { type BytesEncoding, type PemEncoding, writerFor } from './key-output.js';

export interface KeyPairOptions {
  /** Such as `'sect283k1'` or `'K-283'`. */
  namedCurve: string;
  paramEncoding?: 'named' | 'explicit';
  publicKeyEncoding?: PemEncoding | BytesEncoding;
  privateKeyEncoding?: PemEncoding | BytesEncoding;
}

type Encoded<Options, Name extends string> =
  Options extends Record<Name, { format: infer Format }> ? (Format extends 'pem' ? string : Result) : KeyObject;

interface Generated<Options> {
  publicKey: Encoded<Options, 'publicKeyEncoding'>;
  privateKey: Encoded<Options, 'privateKeyEncoding'>;
}

/** Checks the arguments, and returns the work. */
function prepareKeyPair<Options extends KeyPairOptions>(type: unknown, options: Options): () => Generated<Options> {
  checkString(type, 'type');
  if (type !== 'ec') throw invalidValue('type', "keys on binary curves are 'ec', and there are no others here");
  checkObject(options, 'options');
  const [writePublic, writePrivate] = (['public', 'private'] as const).map((keyType) => {
    const [encoding, name] = [options[`${keyType}KeyEncoding`], `options.${keyType}KeyEncoding`];
    if (encoding === undefined || encoding === null) return undefined;
    if (typeof encoding !== 'object') throw invalidValue(name, 'it must be an object, with a type and a format');
    return writerFor(keyType, encoding, name);
  });
  const { namedCurve, paramEncoding } = options;
  checkString(namedCurve, 'options.namedCurve');
  const isExplicit = readOneOf(paramEncoding ?? 'named', 'options.paramEncoding', ['named', 'explicit']) === 'explicit';
  const curve = findCurve(namedCurve, true);

  return () => {
    const { publicKey, secretKey } = curve.keygen();
    const key: Key = { curve, publicKey, isExplicit };
    try {
      return {
        publicKey: (writePublic ?? keyObjectFor)(key),
        privateKey: (writePrivate ?? keyObjectFor)({ ...key, secretKey }),
      } as Generated<Options>;
    } finally {
      if (writePrivate) secretKey.fill(0);
    }
  };
}

export function generateKeyPairSync<const Options extends KeyPairOptions>(
  type: 'ec',
  options: Options,
): Generated<Options> {
  return prepareKeyPair(type, options)();
}

type KeyPairCallback<Options> = (
  error: Error | null,
  publicKey: Generated<Options>['publicKey'],
  privateKey: Generated<Options>['privateKey'],
) => void;

export interface GenerateKeyPair {
  <const Options extends KeyPairOptions>(type: 'ec', options: Options, callback: KeyPairCallback<Options>): void;
  /** Only a type: it is how Node's declarations tell what `util.promisify` gives. */
  __promisify__<const Options extends KeyPairOptions>(type: 'ec', options: Options): Promise<Generated<Options>>;
}

function definePromisified(): GenerateKeyPair {
  function generateKeyPair(type: 'ec', options: KeyPairOptions, callback: KeyPairCallback<unknown>): void {
    checkCallback(typeof options === 'function' ? options : callback);
    deliver<Generated<unknown>>(
      (error, pair) => callback(error, pair?.publicKey, pair?.privateKey),
      prepareKeyPair(type, options),
    );
  }
  const promisified = (type: 'ec', options: KeyPairOptions) =>
    new Promise((resolve, reject) =>
      deliver((error, pair) => (error ? reject(error) : resolve(pair)), prepareKeyPair(type, options)),
    );
  const custom = Symbol.for('nodejs.util.promisify.custom');
  return Object.defineProperty(generateKeyPair, custom, { value: promisified }) as unknown as GenerateKeyPair;
}

export const generateKeyPair: GenerateKeyPair = /* @__PURE__ */ definePromisified();

interface Parties {
  privateKey: KeyInput;
  publicKey: KeyInput;
}

export function diffieHellman(options: Parties): Result;
export function diffieHellman(options: Parties, callback: Callback<Result>): void;
export function diffieHellman(options: Parties, callback?: Callback<Result>): Result | undefined {
  checkObject(options, 'options');
  if (callback !== undefined) checkCallback(callback);
  const [privateKey, publicKey] = (['privateKey', 'publicKey'] as const).map((name) => {
    const key = options[name];
    if (key === undefined || key === null) throw invalidValue(`options.${name}`, 'it is missing');
    return key;
  });
  return withKey(privateKey, 'private', (own) =>
    withKey(publicKey, 'any', (peer) => deliver(callback, () => agree(own, peer))),
  );
}

function agree({ curve, secretKey }: Key, peer: Key): Result {
  if (isSameCurve(curve, peer.curve)) return asBuffer(curve.computeSecret(secretKey as Uint8Array, peer.publicKey));
  const message = `mismatching domain parameters: the private key is on ${curve.name}, and the public key on ${peer.curve.name}`;
  throw nodeError(Error, 'ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS', message);
}
