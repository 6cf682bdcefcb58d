import { diffieHellman, generateKeyPairSync, sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { getCurve, sect283k1 } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { hex, seededBytes, seededKeyPair } from '../../support/bytes.js';
import { opensslEcdh, sharedCurveNames } from '../../support/openssl.js';

const keysOn = (name) => [
  seededKeyPair(getCurve(name), 'ours').secretKey,
  seededKeyPair(getCurve(name), 'theirs').publicKey,
];
const opensslSecret = (name, [secretKey, publicKey]) => hex(opensslEcdh(name, secretKey).computeSecret(publicKey));

/** The input of the app's check.js, and its outcomes according to OpenSSL. */
export function makeCase() {
  const [secretKey, publicKey] = keysOn('sect283k1');
  const secret = opensslSecret('sect283k1', [secretKey, publicKey]);
  const file = generateKeyPairSync('ec', { namedCurve: 'sect283k1' });
  const tiny = tinyEcdh(sect283k1);
  const tinySecretKey = tiny.generateKeys(seededBytes('tiny', 36)).secretKey;
  return {
    input: {
      keys: Object.fromEntries(sharedCurveNames.map((name) => [name, keysOn(name).map(hex)])),
      pem: file.privateKey.export({ type: 'pkcs8', format: 'pem' }),
      encryptedPem: file.privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'clé' }),
      signature: hex(sign('sha3-256', Buffer.from('hello'), file.privateKey)),
      dstuRoot: JSON.parse(readFileSync(new URL('../../vectors/dstu4145/bouncy-castle-files.json', import.meta.url)))
        .root,
      tinySecretKey: hex(tinySecretKey),
    },
    expected: {
      ecdh: secret,
      ecdhAlone: secret,
      everyCurve: sharedCurveNames.map((name) => opensslSecret(name, keysOn(name))),
      freshKeysAgree: true,
      keys: [true, hex(file.publicKey.export({ type: 'spki', format: 'der' }).subarray(-publicKey.length))],
      dstu: ['dstu431', true],
      node: [secret, opensslEcdh('sect283k1', secretKey).getPublicKey('base64', 'compressed')],
      nodeKeys: [true, true, hex(diffieHellman(file))],
      tiny: opensslSecret('sect283k1', [tiny.secretKeyToSec1(tinySecretKey), publicKey]),
      webcrypto: [secret, 'InvalidAccessError'],
      lab: secret,
      pool: Array(7).fill(secret),
    },
  };
}
