// The one program that every runtime runs: a call of each entry point. The tests write input.js.
import input from './input.js';

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
const bytes = (text) => Uint8Array.from(text.match(/../g), (digits) => Number.parseInt(digits, 16));
const keysOn = (name) => input.keys[name].map(bytes);

/** What a step gives, or how it fails, so that one failure hides no other result. */
async function outcomeOf(step) {
  try {
    return await step();
  } catch (error) {
    return `${error.name} ${error.code}: ${error.message}`;
  }
}

const SLOW_SPLIT = { algorithm: 'tau-tau', multiplier: 'mulgfs' };

/** Wherever memory can be shared, it repeats a synchronous split until a worker has run a half. */
function splitWithHelp(split) {
  if (globalThis.crossOriginIsolated === false) return split();
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; ) {
    const result = split();
    if (result.halves[1].worker >= 0) return result;
  }
  throw new Error('no worker helped');
}

export async function check({ main, ecdh: ecdhAlone, dstu, keys, node, tiny, lab, webcrypto, workers }, poolOptions) {
  const curve = main.sect283k1;
  const [secretKey, publicKey] = keysOn('sect283k1');
  const xOf = (point) => hex(point.subarray(1, 1 + curve.lengths.sharedSecret));

  const steps = {
    ecdh: () => hex(curve.computeSecret(secretKey, publicKey)),
    ecdhAlone: () => hex(ecdhAlone.sect283k1.computeSecret(secretKey, publicKey)),
    async everyCurve() {
      await main.sect163r2.ready();
      return Object.keys(input.keys).map((name) => hex(main.getCurve(name).computeSecret(...keysOn(name))));
    },
    freshKeysAgree() {
      const [a, b] = [curve.keygen(), curve.keygen()];
      const secrets = [curve.computeSecret(a.secretKey, b.publicKey), curve.computeSecret(b.secretKey, a.publicKey)];
      return hex(a.secretKey) !== hex(b.secretKey) && hex(secrets[0]) === hex(secrets[1]);
    },
    keys() {
      const imported = keys.importKey(input.pem);
      return [imported.curve === curve, hex(imported.publicKey)];
    },
    dstu: () => [
      dstu.importKey(input.dstuRoot).scheme.name,
      dstu.verifyCertificateSignature(input.dstuRoot, input.dstuRoot),
    ],
    node() {
      const ecdh = node.createECDH('sect283k1');
      ecdh.setPrivateKey(hex(secretKey), 'hex');
      return [ecdh.computeSecret(publicKey).toString('hex'), ecdh.getPublicKey('base64', 'compressed')];
    },
    nodeKeys() {
      const privateKey = node.createPrivateKey({ key: input.encryptedPem, passphrase: 'clé' });
      const signer = node.createSign('RSA-SHA3-256');
      signer.write('hel');
      signer.end('lo');
      const verifies = (signature) => node.verify('sha3-256', 'hello', node.createPublicKey(privateKey), signature);
      const own = node.diffieHellman({ privateKey, publicKey: privateKey });
      return [verifies(bytes(input.signature)), verifies(signer.sign(privateKey)), own.toString('hex')];
    },
    tiny() {
      const ecdh = tiny.tinyEcdh(curve);
      const point = ecdh.sharedSecret(bytes(input.tinySecretKey), ecdh.publicKeyFromSec1(publicKey));
      return xOf(ecdh.publicKeyToSec1(point));
    },
    async webcrypto() {
      const [{ subtle }, ecdh] = [webcrypto.createCrypto({ curves: [curve] }), { name: 'ECDH', namedCurve: 'K-283' }];
      const pkcs8 = keys.exportSecretKey(curve, secretKey, { format: 'der' });
      const own = await subtle.importKey('pkcs8', pkcs8, ecdh, false, ['deriveBits']);
      const peer = await subtle.importKey('raw', publicKey, ecdh, true, []);
      const refusal = await subtle.exportKey('jwk', own).catch(({ name }) => name);
      return [hex(new Uint8Array(await subtle.deriveBits({ ...ecdh, public: peer }, own))), refusal];
    },
    lab: () => xOf(lab.multiplyVartime(curve, secretKey, publicKey, { algorithm: 'tnaf' })),
    async pool() {
      const pool = await workers.createPool(poolOptions);
      // A worker's first job of a kind follows a message that defines its routine.
      const first = await pool.computeSecret(curve, secretKey, publicKey);
      const second = await pool.computeSecret(curve, secretKey, publicKey);
      const batch = await pool.computeSecrets(curve, Array(2).fill({ secretKey, publicKey }));
      const { point } = await lab.multiplySplitVartime(pool, curve, secretKey, publicKey, { algorithm: 'tau-tau' });
      const sync = new Set(Array.from({ length: 50 }, () => hex(pool.computeSecretSync(curve, secretKey, publicKey))));
      const helped = splitWithHelp(() => lab.multiplySplitSyncVartime(pool, curve, secretKey, publicKey, SLOW_SPLIT));
      await pool.close();
      return [...[first, second, ...batch].map(hex), xOf(point), ...sync, xOf(helped.point)];
    },
  };

  const outcomes = {};
  for (const [name, step] of Object.entries(steps)) outcomes[name] = await outcomeOf(step);
  return outcomes;
}
