// Keys for ECDH and ECDSA.
import type { Bytes, Curve } from '../curve/types.js';
import { exportPublicKey, exportSecretKey } from '../keys/export.js';
import { importPublicKey, importSecretKey } from '../keys/import-on-curve.js';
import { type Format, memberOf, nameOf, readHash } from './arguments.js';
import { refusal } from './errors.js';
import type { FindCurve } from './given-curves.js';
import { readJwk, writeJwk } from './jwk.js';
import type { Key, KeyMaker, Material } from './key.js';
import { fieldsOf, outlineOf } from './outline.js';

export const HASHES = [
  { name: 'SHA-1', hash: 'sha1', blockBits: 512 },
  { name: 'SHA-256', hash: 'sha256', blockBits: 512 },
  { name: 'SHA-384', hash: 'sha384', blockBits: 1024 },
  { name: 'SHA-512', hash: 'sha512', blockBits: 1024 },
] as const;

const STRUCTURES = {
  spki: { title: 'a SubjectPublicKeyInfo', outline: /^3003$/, algorithmAt: 0 },
  pkcs8: { title: 'a plain PKCS#8 key', outline: /^023004(a0)?(81)?$/, algorithmAt: 1 },
};

type Pair = { publicKey: Bytes; secretKey?: Bytes };

/** Undefined if the algorithm or the curve is the platform's. */
export function ecKeyMaker(findCurve: FindCurve, algorithm: unknown): KeyMaker | undefined {
  const name = nameOf(algorithm);
  if (name !== 'ECDH' && name !== 'ECDSA') return undefined;
  const namedCurve = `${memberOf(algorithm, 'namedCurve')}`;
  const curve = findCurve(namedCurve);
  if (!curve) return undefined;

  const materialOf = (pair: Pair): Material => ({
    ...pair,
    curve,
    namedCurve,
    write,
    signatures(parameters) {
      const { hash } = readHash(parameters, HASHES);
      return {
        // WebCrypto's signatures are random.
        sign: (data, secretKey) => curve.sign(data, secretKey, { hash, extraEntropy: true }),
        verify: (signature, data, publicKey) => curve.verify(signature, data, publicKey, { hash }),
      };
    },
  });
  return {
    name,
    generate: () => materialOf(curve.keygen()),
    read: (format, data) => materialOf(read(curve, format, data)),
    readJwk: (jwk) => materialOf(readJwk(curve, jwk)),
  };
}

/** The import functions take any file that has the key. WebCrypto takes only the structure that was named. */
function read(curve: Curve, format: Exclude<Format, 'jwk'>, data: Uint8Array): Pair {
  if (format === 'raw') {
    if (data[0] === 6 || data[0] === 7) throw refusal('DataError', 'WebCrypto does not take a point in hybrid form');
    return { publicKey: curve.convertPublicKey(data, 'uncompressed') };
  }
  const { title, outline, algorithmAt } = STRUCTURES[format];
  const advice = 'binary-curves/keys reads the other forms';
  if (!outline.test(outlineOf(data))) throw refusal('DataError', `keyData is not the DER of ${title}: ${advice}`);

  const secretKey = format === 'pkcs8' ? importSecretKey(curve, data) : undefined;
  const publicKey = secretKey ? curve.getPublicKey(secretKey) : importPublicKey(curve, data);
  const [byOid] = fieldsOf(exportPublicKey(curve, publicKey, { format: 'der' }));
  if (!curve.oid || fieldsOf(data)[algorithmAt].join() === byOid.join()) return { publicKey, secretKey };
  secretKey?.fill(0);
  throw refusal('DataError', `keyData does not name its curve by the OID of ${curve.name}: ${advice}`);
}

function write(format: Format, key: Key): Bytes | JsonWebKey {
  const { curve, publicKey, secretKey } = key;
  if (format === 'jwk') return writeJwk(key);
  if (format === 'raw') return publicKey.slice();
  if (secretKey) return exportSecretKey(curve, secretKey, { format: 'der' });
  return exportPublicKey(curve, publicKey, { format: 'der' });
}
