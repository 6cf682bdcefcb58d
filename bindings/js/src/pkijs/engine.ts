// PKI.js's engine, which keeps every algorithm of its own.
import {
  AlgorithmIdentifier,
  CryptoEngine,
  type CryptoEngineAlgorithmOperation,
  type CryptoEngineAlgorithmParams,
  type CryptoEnginePublicKeyParams,
  type CryptoEngineSignatureParams,
  type CryptoEngineSignWithPrivateKeyParams,
  type PublicKeyInfo,
} from 'pkijs';
import { dataOf } from '../curve/curve-data.js';
import type { Curve } from '../curve/types.js';
import { digestOn } from '../dstu4145/digest.js';
import type { Dstu4145 } from '../dstu4145/types.js';
import { findHash, memberOf, nameOf, readBufferSource, readHash } from '../webcrypto/arguments.js';
import { ecKeyMaker } from '../webcrypto/ec-keys.js';
import { curveFinder, type FindCurve, isSameName, notGiven } from '../webcrypto/given-curves.js';
import { keyOf } from '../webcrypto/key.js';
import { createProvider, type FindMaker } from '../webcrypto/provider.js';
import { DSTU_HASHES, DSTU4145, dstuKeyMaker } from './dstu-keys.js';
import { dstuHashOf, dstuSigner, encodeSignature, isSignedPartOfX509 } from './dstu-signatures.js';
import { ECDSA_WITH_SHA224, ecdsaSigner } from './ecdsa.js';
import { type Signer, unknownSignature } from './signer.js';

const OCTET_STRING = 4;

type Signature = Parameters<CryptoEngine['verifyWithPublicKey']>[1];

// Its members are not #private, since a Proxy, such as Vue's, and the watcher in chains.ts stand in for `this`.
export class Engine extends CryptoEngine {
  private readonly curves: readonly Curve[];
  private readonly schemes: readonly Dstu4145[];
  private readonly findCurve: FindCurve;
  private readonly findMaker: FindMaker;

  constructor(curves: readonly Curve[], schemes: readonly Dstu4145[]) {
    const findCurve = curveFinder(curves, 'createEngine');
    const findMaker: FindMaker = (algorithm) =>
      nameOf(algorithm) === DSTU4145 ? dstuKeyMaker(schemes, algorithm) : ecKeyMaker(findCurve, algorithm);
    super({ name: 'binary-curves', crypto: createProvider(findMaker) });
    [this.curves, this.schemes, this.findCurve, this.findMaker] = [curves, schemes, findCurve, findMaker];
  }

  // PKI.js would take both of these through a JWK, with one width for all numbers. sect233k1 and sect409k1 have two.
  override async importKey(...args: Parameters<CryptoEngine['importKey']>): Promise<CryptoKey> {
    return this.findMaker(args[2]) ? Reflect.apply(this.subtle.importKey, this.subtle, args) : super.importKey(...args);
  }

  override exportKey(format: 'jwk', key: CryptoKey): Promise<JsonWebKey>;
  override exportKey(format: Exclude<KeyFormat, 'jwk'>, key: CryptoKey): Promise<ArrayBuffer>;
  override exportKey(format: string, key: CryptoKey): Promise<ArrayBuffer | JsonWebKey>;
  override exportKey(format: string, key: CryptoKey): Promise<ArrayBuffer | JsonWebKey> {
    return keyOf(key) ? this.subtle.exportKey(format as KeyFormat, key) : super.exportKey(format, key);
  }

  override async digest(algorithm: globalThis.AlgorithmIdentifier, data: BufferSource): Promise<ArrayBuffer> {
    const row = findHash(algorithm, DSTU_HASHES);
    if (!row) return super.digest(algorithm, data);
    if (this.schemes.length === 0) throw notGiven(`a DSTU 4145 curve, which brings ${row.name},`, 'createEngine');
    return digestOn(dataOf(this.schemes[0].curve).module, row.hash, readBufferSource(data, 'data')).buffer;
  }

  override getAlgorithmByOID<T extends Algorithm = Algorithm>(
    oid: string,
    safety?: boolean,
    target?: string,
  ): T | object;
  override getAlgorithmByOID<T extends Algorithm = Algorithm>(oid: string, safety: true, target?: string): T;
  override getAlgorithmByOID(oid: string, safety?: boolean, target?: string): object {
    if (oid === ECDSA_WITH_SHA224) return { name: 'ECDSA', hash: { name: 'SHA-224' } };
    const hash = dstuHashOf(oid);
    if (hash) return { name: DSTU4145, hash: { name: hash.name } };
    const named = [...DSTU_HASHES, ...this.curves].find((it) => it.oid === oid);
    return named ? { name: named.name } : super.getAlgorithmByOID(oid, safety, target);
  }

  override getOIDByAlgorithm(algorithm: Algorithm, safety?: boolean, target?: string): string {
    if (nameOf(algorithm) === DSTU4145) return readHash(algorithm, DSTU_HASHES).signatureOid;
    const named = [...DSTU_HASHES, ...this.curves].find(({ name }) => isSameName(name, algorithm.name));
    return named?.oid ?? super.getOIDByAlgorithm(algorithm, safety, target);
  }

  override getHashAlgorithm(algorithm: AlgorithmIdentifier): string {
    return dstuHashOf(algorithm.algorithmId)?.name ?? super.getHashAlgorithm(algorithm);
  }

  override getAlgorithmParameters(
    name: string,
    operation: CryptoEngineAlgorithmOperation,
  ): CryptoEngineAlgorithmParams {
    if (nameOf(name) !== DSTU4145) return super.getAlgorithmParameters(name, operation);
    const { usages } = super.getAlgorithmParameters('ECDSA', operation);
    const hash = /^(sign|verify)$/i.test(operation) && { hash: { name: DSTU_HASHES[0].name } };
    return { algorithm: { name: DSTU4145, ...hash }, usages };
  }

  override async getSignatureParameters(key: CryptoKey, hashAlgorithm?: string): Promise<CryptoEngineSignatureParams> {
    if (keyOf(key)?.name !== DSTU4145) return super.getSignatureParameters(key, hashAlgorithm);
    const { name, signatureOid } = readHash({ hash: hashAlgorithm }, DSTU_HASHES);
    return {
      signatureAlgorithm: new AlgorithmIdentifier({ algorithmId: signatureOid }),
      parameters: { algorithm: { name: DSTU4145, hash: { name } }, usages: ['sign'] },
    };
  }

  override async signWithPrivateKey(
    data: BufferSource,
    key: CryptoKey,
    parameters: CryptoEngineSignWithPrivateKeyParams,
  ): Promise<ArrayBuffer> {
    if (keyOf(key)?.name !== DSTU4145) return super.signWithPrivateKey(data, key, parameters);
    const isX509 = isSignedPartOfX509(readBufferSource(data, 'data'));
    return encodeSignature(new Uint8Array(await this.sign(parameters.algorithm, key, data)), isX509).buffer;
  }

  override async getPublicKey(
    info: PublicKeyInfo,
    signatureAlgorithm: AlgorithmIdentifier,
    parameters?: CryptoEnginePublicKeyParams,
  ): Promise<CryptoKey> {
    const signer = this.signerOf(info);
    if (!signer) return super.getPublicKey(info, signatureAlgorithm, parameters);
    const [format, keyData, own] = signer.imported;
    const { algorithm = own, usages = ['verify'] } = parameters?.algorithm ?? {};
    const name = `${memberOf(algorithm, 'name') ?? own.name}`;
    return this.subtle.importKey(format, keyData, { ...own, name }, true, usages);
  }

  override async verifyWithPublicKey(
    data: BufferSource,
    signature: Signature,
    info: PublicKeyInfo,
    algorithm: AlgorithmIdentifier,
    shaAlgorithm?: string,
  ): Promise<boolean> {
    const signer = this.signerOf(info);
    if (!signer) return super.verifyWithPublicKey(data, signature, info, algorithm, shaAlgorithm);
    const [oid, isInCms] = [algorithm.algorithmId, signature.idBlock.tagNumber === OCTET_STRING];
    const verdict = signer.verify(oid, signature.valueBlock.valueHexView, readBufferSource(data, 'data'), isInCms);
    if (verdict !== undefined) return verdict;
    // One that is known is for another kind of key, so this key did not make the signature.
    if (this.getHashAlgorithm(algorithm)) return false;
    throw unknownSignature(oid);
  }

  private signerOf(info: PublicKeyInfo): Signer | undefined {
    return ecdsaSigner(this.curves, this.findCurve, info) ?? dstuSigner(this.schemes, info);
  }
}
