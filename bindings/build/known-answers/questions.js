// What a build must get right. The answers are OpenSSL's and Bouncy Castle's: tests/build/known-answers.test.js
// writes answers.json, with no arithmetic of this library's.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root, sha256 } from '../tools/shell.js';

/** More than the uses after which core builds a table. */
const ROUNDS = 18;

export const MESSAGE = Buffer.from('known answers');

/**
 * A byte shorter than the order, so that it is below it.
 * @param {any} curve
 */
export const secretKeyOn = ({ name, lengths }) =>
  createHash('shake256', { outputLength: lengths.secretKey }).update(name).digest().fill(0, 0, 1);

/** @param {(string | Uint8Array)[]} parts */
export const fingerprint = (...parts) => sha256(Buffer.concat(parts.map((part) => Buffer.from(part)))).slice(0, 32);

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));
/** @param {Uint8Array} bytes */
const hex = (bytes) => Buffer.from(bytes).toString('hex');
/** @param {string} text */
const fromHex = (text) => Buffer.from(text, 'hex');

/**
 * A public key, its agreement with its own secret key, and a signature.
 * @param {any} curve
 * @param {string} answer
 * @param {number} rounds
 */
function askCurve(curve, answer, rounds) {
  const secretKey = secretKeyOn(curve);
  for (let round = 1; round <= rounds; round++) {
    const where = `${curve.name}, round ${round}`;
    const publicKey = curve.getPublicKey(secretKey);
    const compressed = curve.convertPublicKey(publicKey, 'compressed');
    const peer = round === ROUNDS ? curve.preparePublicKey(compressed) : compressed;
    const signature = curve.sign(MESSAGE, secretKey);
    assert(curve.verify(signature, MESSAGE, peer), `${where}: a right signature is refused`);
    if (round > 1 && round < rounds) continue;
    assert.equal(fingerprint(publicKey, curve.computeSecret(secretKey, peer), signature), answer, where);
    assert(!curve.verify(signature, MESSAGE.subarray(1), peer), `${where}: a wrong signature passes`);
  }
}

/**
 * A batch and a split give what a plain agreement does. A pool would choose for itself whether to split.
 * @param {any} curve
 * @param {Function} callTeam
 * @param {number} rounds
 */
function askTeam(curve, callTeam, rounds) {
  const data = curve[Symbol.for('binary-curves.curve')];
  const secretKey = secretKeyOn(curve);
  const keys = /** @type {const} */ ([secretKey, curve.getPublicKey(secretKey, { format: 'compressed' })]);
  const secret = hex(curve.computeSecret(...keys));
  assert.equal(
    hex(callTeam(data, 'compute_secrets', keys, 0).subarray(-secret.length / 2)),
    secret,
    `${curve.name}, a batch`,
  );
  for (let round = 1; round <= rounds; round++) {
    const jobs = callTeam(data, 'split_prepare', keys, 0);
    const halves = [jobs.subarray(4, jobs.length / 2), jobs.subarray(jobs.length / 2 + 4)];
    const results = halves.map((job) => callTeam(data, 'split_run', [job]));
    assert.equal(hex(callTeam(data, 'split_combine', results)), secret, `${curve.name}, a split in round ${round}`);
  }
}

/**
 * A curve of binary-curves/ecdh, against the main entry's, which has given the known answers.
 * @param {any} curve
 * @param {any} known
 * @param {Function} tinyEcdh
 */
function askEcdh(curve, known, tinyEcdh) {
  const secretKey = secretKeyOn(curve);
  const answersOf = (/** @type {any} */ it) => {
    const publicKey = it.getPublicKey(secretKey, { format: 'compressed' });
    const tiny = tinyEcdh(it);
    const tinyKeys = tiny.generateKeys(new Uint8Array(4 * Math.ceil(it.lengths.sharedSecret / 4)).fill(0x6d));
    const tinySecret = tiny.sharedSecret(tinyKeys.secretKey, tinyKeys.publicKey);
    return [publicKey, it.computeSecret(secretKey, publicKey, { cofactor: true }), tinySecret].map(hex);
  };
  assert.deepEqual(answersOf(curve), answersOf(known), `${curve.name} of binary-curves/ecdh`);
}

/** @param {any} dstu4145 */
function askDstu(dstu4145) {
  for (const known of readJson('tests/vectors/dstu4145/bouncy-castle.json').cases) {
    const rounds = ['dstu163', 'dstu257', 'dstu431'].includes(known.curve) ? ROUNDS : 1;
    const scheme = dstu4145[known.curve];
    const [secretKey, publicKey, message] = [known.secretKey, known.publicKey, known.message].map(fromHex);
    assert.equal(hex(dstu4145.importKey(fromHex(known.spki)).publicKey), known.publicKey, known.curve);
    for (let round = 1; round <= rounds; round++) {
      const where = `${known.curve}, round ${round}`;
      const hash = round % 2 ? 'gost34311' : 'kupyna256';
      const theirs = Buffer.concat([known[hash].r, known[hash].s].map((half) => fromHex(half).reverse()));
      assert.equal(hex(scheme.getPublicKey(secretKey)), known.publicKey, where);
      assert(scheme.verify(theirs, message, publicKey, { hash }), `${where}: a right signature is refused`);
      if (round > 1 && round < rounds) continue;
      const ours = scheme.sign(message, secretKey, { hash });
      assert(scheme.verify(ours, message, publicKey, { hash }), `${where}: its own signature is refused`);
      assert(!scheme.verify(theirs, MESSAGE, publicKey, { hash }), `${where}: a wrong signature passes`);
    }
  }
}

/**
 * @param {string} dist
 * @param {(entry?: string) => Promise<any>} load imports one of the package's entry points
 */
export async function askAll(dist, load) {
  const { callTeam } = createRequire(import.meta.url)(join(dist, 'cjs/pool/team.js'));
  const answers = readJson('bindings/build/known-answers/answers.json');
  const [main, keys, node, lab] = await Promise.all([undefined, 'keys', 'node', 'lab'].map(load));

  // Tables are built for one curve of each kind: by its width, and by its way of multiplying.
  const kinds = new Set();
  for (const curve of [...main.curveNames.map(main.getCurve), main.defineCurve(answers.customCurve)]) {
    const kind = `${Math.ceil(curve.lengths.sharedSecret / 16)} ${curve.name.includes('k')} ${curve.oid === undefined}`;
    askCurve(curve, answers.curves[curve.name], kinds.has(kind) ? 1 : ROUNDS);
    if (!kinds.has(kind)) askTeam(curve, callTeam, curve.name.startsWith('sect283') ? ROUNDS : 1);
    kinds.add(kind);
  }
  askDstu(await load('dstu4145'));
  const [{ BinaryCurvesError: _, ...ecdh }, { tinyEcdh }] = await Promise.all(['ecdh', 'tiny-ecdh'].map(load));
  for (const curve of Object.values(ecdh)) askEcdh(curve, main[curve.name], tinyEcdh);

  for (const curve of [main.sect113r1, main.sect163k1, main.sect283r1, main.sect409k1, main.sect571r1]) {
    const secretKey = secretKeyOn(curve);
    const product = lab.multiplyVartime(curve, secretKey, curve.Point.BASE.toBytes(), { algorithm: 'double-and-add' });
    assert.equal(hex(product), hex(curve.getPublicKey(secretKey)), `the lab, on ${curve.name}`);
  }

  const { sect283k1 } = main;
  const file = keys.exportSecretKey(sect283k1, secretKeyOn(sect283k1));
  assert.equal(fingerprint(file), answers.keyFile, 'a key file');
  const encrypted = readJson('tests/vectors/encrypted-keys.json');
  const [{ base64, passphrase }] = encrypted.cases;
  const opened = keys.importKey(keys.decryptKey(Buffer.from(base64, 'base64'), passphrase));
  assert.equal(hex(opened.secretKey), encrypted.secretKey, 'an encrypted key file');

  const digest = createHash('sha3-256').update(MESSAGE).digest();
  const options = { hash: 'external', prehashed: true, format: 'der' };
  const signature = node.sign('sha3-256', MESSAGE, file);
  assert(sect283k1.verify(signature, digest, keys.importKey(file).publicKey, options), "a digest of Node's API");
}
