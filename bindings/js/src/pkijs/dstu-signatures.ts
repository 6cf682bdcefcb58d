// A DSTU 4145 signature is bare in CMS, and inside an OCTET STRING in all of X.509.
import type { PublicKeyInfo } from 'pkijs';
import type { Bytes } from '../curve/types.js';
import type { Dstu4145 } from '../dstu4145/types.js';
import { outlineOf } from '../webcrypto/outline.js';
import { DSTU_HASHES, DSTU4145, readDstuKey } from './dstu-keys.js';
import type { Signer } from './signer.js';

const DSTU_ARC = '1.2.804.2.1.1.1.1.3.';
/** With GOST 34.311. Its signatures are the usual ones reversed. */
const BIG_ENDIAN = '1.2.804.2.1.1.1.1.3.1.1.1.1';
const OCTET_STRING = 4;

/** The outlines of what X.509 and OCSP sign. A document's signed attributes are a SET, which has none. */
const SIGNED_PARTS = [
  /^(a0)?023030303030(81)?(82)?(a3)?$/, // TBSCertificate
  /^(02)?3030(17|18){1,2}(30)?(a0)?$/, // TBSCertList
  /^023030(a0)?$/, // CertificationRequestInfo
  /^(a0)?(a1|a2)1830(a1)?$/, // ResponseData
  /^(a0)?(a1)?30(a2)?$/, // TBSRequest
];

/** The hash of a DSTU 4145 signature with this OID. */
export function dstuHashOf(oid: string): (typeof DSTU_HASHES)[number] | undefined {
  return oid === BIG_ENDIAN ? DSTU_HASHES[0] : DSTU_HASHES.find(({ signatureOid }) => signatureOid === oid);
}

/** No signature reaches 128 bytes, so its length takes one. */
export function encodeSignature(signature: Bytes, isX509: boolean): Bytes {
  return isX509 ? Uint8Array.of(OCTET_STRING, signature.length, ...signature) : signature;
}

/** PKI.js does not say where a signature will go, but what is signed shows it. */
export function isSignedPartOfX509(data: Uint8Array): boolean {
  const outline = outlineOf(data);
  return SIGNED_PARTS.some((pattern) => pattern.test(outline));
}

/** Undefined for a key of another algorithm. */
export function dstuSigner(schemes: readonly Dstu4145[], info: PublicKeyInfo): Signer | undefined {
  if (!info.algorithm.algorithmId.startsWith(DSTU_ARC)) return undefined;
  const spki = new Uint8Array(info.toSchema().toBER());
  const { scheme, publicKey } = readDstuKey(schemes, spki);
  return {
    imported: ['spki', spki, { name: DSTU4145 }],
    verify(oid, signature, data, isInCms) {
      const hash = dstuHashOf(oid)?.hash;
      if (!hash) return undefined;
      const isValid = (halves: Uint8Array): boolean =>
        scheme.verify(oid === BIG_ENDIAN ? halves.slice().reverse() : halves, data, publicKey, { hash });
      // Bouncy Castle writes the OCTET STRING in CMS too.
      const isWrapped = signature[0] === OCTET_STRING && signature[1] === signature.length - 2;
      return (isWrapped && isValid(signature.subarray(2))) || (isInCms && isValid(signature));
    },
  };
}
