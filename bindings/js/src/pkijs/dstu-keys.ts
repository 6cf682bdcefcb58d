// DSTU 4145 as one more algorithm of WebCrypto.
import { quoteName } from '../boundary/arguments.js';
import { exportPublicKey, exportSecretKey } from '../dstu4145/export.js';
import { type ImportedKey, importOnScheme } from '../dstu4145/read.js';
import type { Dstu4145 } from '../dstu4145/types.js';
import { memberOf, readHash, requiredMember } from '../webcrypto/arguments.js';
import { refusal } from '../webcrypto/errors.js';
import { notGiven } from '../webcrypto/given-curves.js';
import type { KeyMaker, Material } from '../webcrypto/key.js';

export const DSTU4145 = 'DSTU4145';

/** `oid` names the hash, and `signatureOid` DSTU 4145 with it. */
export const DSTU_HASHES = [
  { name: 'GOST34311', hash: 'gost34311', oid: '1.2.804.2.1.1.1.1.2.1', signatureOid: '1.2.804.2.1.1.1.1.3.1.1' },
  { name: 'Kupyna-256', hash: 'kupyna256', oid: '1.2.804.2.1.1.1.1.2.2.1', signatureOid: '1.2.804.2.1.1.1.1.3.6.1.1' },
  { name: 'Kupyna-384', hash: 'kupyna384', oid: '1.2.804.2.1.1.1.1.2.2.2', signatureOid: '1.2.804.2.1.1.1.1.3.6.2.1' },
  { name: 'Kupyna-512', hash: 'kupyna512', oid: '1.2.804.2.1.1.1.1.2.2.3', signatureOid: '1.2.804.2.1.1.1.1.3.6.3.1' },
] as const;

function findScheme(schemes: readonly Dstu4145[], name: string): Dstu4145 {
  const scheme = schemes.find((given) => given.name === name.toLowerCase() || given.oid === name);
  if (scheme) return scheme;
  throw notGiven(/^dstu\d{3}$/.test(name) ? name : quoteName(name), 'createEngine');
}

export function readDstuKey(schemes: readonly Dstu4145[], der: Uint8Array): ImportedKey {
  return importOnScheme(der, 0, ({ name }) => findScheme(schemes, name));
}

export function dstuKeyMaker(schemes: readonly Dstu4145[], algorithm: unknown): KeyMaker {
  return {
    name: DSTU4145,
    generate() {
      const scheme = findScheme(schemes, `${requiredMember(algorithm, 'namedCurve')}`);
      return materialOf({ scheme, ...scheme.keygen() });
    },
    read(format, data) {
      if (format === 'raw') refuseFormat();
      const namedCurve = memberOf(algorithm, 'namedCurve');
      const expected = namedCurve === undefined ? undefined : findScheme(schemes, `${namedCurve}`);
      const key = readDstuKey(schemes, data);
      const [type, { name }] = [key.secretKey ? 'pkcs8' : 'spki', key.scheme];
      if (type === format && name === (expected?.name ?? name)) return materialOf(key);
      key.secretKey?.fill(0);
      throw refusal('DataError', `keyData holds '${type}' on ${name}, not '${format}' on ${expected?.name ?? name}`);
    },
    readJwk: refuseFormat,
  };
}

function refuseFormat(): never {
  throw refusal('NotSupportedError', "a DSTU 4145 key's format is 'spki' or 'pkcs8'");
}

function materialOf({ scheme, ...pair }: ImportedKey): Material {
  return {
    ...pair,
    curve: scheme.curve,
    namedCurve: scheme.name,
    write,
    signatures(algorithm) {
      const { hash } = readHash(algorithm, DSTU_HASHES);
      return {
        sign: (data, secretKey) => scheme.sign(data, secretKey, { hash, extraEntropy: true }),
        verify: (signature, data, publicKey) => scheme.verify(signature, data, publicKey, { hash }),
      };
    },
  };

  function write(format: string, { publicKey, secretKey }: Material): ReturnType<Material['write']> {
    if (format === 'raw' || format === 'jwk') refuseFormat();
    if (secretKey) return exportSecretKey(scheme, secretKey, { format: 'der' });
    return exportPublicKey(scheme, publicKey, { format: 'der' });
  }
}
