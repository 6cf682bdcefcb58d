// The build's known answers come from OpenSSL and from textbook arithmetic. `vitest --update` writes them anew.
import { createHash, createPrivateKey } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { curveNames, getCurve, sect163k1, sect283k1 } from 'binary-curves';
import { expect, test } from 'vitest';
import { fingerprint, MESSAGE, secretKeyOn } from '../../bindings/build/known-answers/questions.js';
import { concat, fromBigInt, fromHex, toBigInt } from '../support/bytes.js';
import { DENSE_CURVE } from '../support/dense-curve.js';
import { root, run } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';
import { multiplyPoint } from '../support/reference-curve.js';
import { findNonce } from '../support/rfc6979.js';
import { scratchFolder } from '../support/scratch.js';

/** The curves that OpenSSL lacks. */
const DEFINITIONS = {
  [DENSE_CURVE.name]: DENSE_CURVE,
  curve2251: {
    poly: [251, 7, 4, 2, 0],
    a: '0',
    gx: '6ad0278d8686f4ba4250b2de565f0a373aa54d9a154abefacb90dc03501d57c',
    gy: '50b1d29dad5616363249f477b05a1592ba16045be1a9f218180c5150abe8573',
  },
};

/** k·G, uncompressed. */
function multiple({ name, order, lengths }, k) {
  const definition = DEFINITIONS[name];
  if (!definition) return opensslEcdh(name, fromBigInt(k % order)).getPublicKey();
  const generator = [definition.gx, definition.gy].map((text) => BigInt(`0x${text}`));
  return concat(
    [4],
    ...multiplyPoint(definition, k % order, generator).map((it) => fromBigInt(it, lengths.sharedSecret)),
  );
}

const power = (a, e, n) => [...e.toString(2)].reduce((p, bit) => (p * p * (bit === '1' ? a : 1n)) % n, 1n);

function answerOn(curve) {
  const { order, lengths } = curve;
  const xOf = (k) => multiple(curve, k).subarray(1, 1 + lengths.sharedSecret);
  const secretKey = secretKeyOn(curve);
  const [d, k] = [secretKey, findNonce(curve, secretKey, MESSAGE).nonce].map(toBigInt);
  const excess = BigInt(Math.max(0, 256 - order.toString(2).length));
  const z = toBigInt(createHash('sha256').update(MESSAGE).digest()) >> excess;
  const r = toBigInt(xOf(k)) % order;
  const s = (power(k, order - 2n, order) * (z + r * d)) % order;
  return fingerprint(multiple(curve, d), xOf(d * d), ...[r, s].map((half) => fromBigInt(half, lengths.secretKey)));
}

test('the known answers are those of other implementations', async () => {
  const curves = [...curveNames.map(getCurve), { ...sect163k1, name: DENSE_CURVE.name }];
  const secretKey = secretKeyOn(sect283k1);
  const publicKey = multiple(sect283k1, toBigInt(secretKey));
  const key = concat(fromHex('3081800201010424'), secretKey, fromHex('a00706052b81040010a14c034a00'), publicKey);
  const keyFile = createPrivateKey({ key, type: 'sec1', format: 'der' }).export({ type: 'pkcs8', format: 'pem' });
  const answers = {
    curves: Object.fromEntries(curves.map((curve) => [curve.name, answerOn(curve)])),
    customCurve: DENSE_CURVE,
    keyFile: fingerprint(keyFile),
  };
  await expect(`${JSON.stringify(answers, undefined, 2)}\n`).toMatchFileSnapshot(
    join(root, 'bindings/build/known-answers/answers.json'),
  );
});

test("a module with one bit of SHA-256's constants flipped fails them", async () => {
  const dist = scratchFolder();
  for (const folder of ['node', 'cjs', 'wasm'])
    cpSync(join(root, 'dist', folder), join(dist, folder), { recursive: true });
  writeFileSync(join(dist, 'package.json'), '{ "type": "module" }');
  const path = join(dist, 'wasm/width2.wasm');
  const wasm = readFileSync(path);
  wasm[wasm.indexOf(fromHex('982f8a42'))] ^= 1;
  writeFileSync(path, wasm);
  await expect(run(process.execPath, ['bindings/build/known-answers/check.js', dist, 'relaxed'])).rejects.toMatchObject(
    {
      stderr: expect.stringMatching(/sect\w+, round 1/),
    },
  );
});
