import { createPrivateKey, sign } from 'node:crypto';
import { createRequire } from 'node:module';
import { curveNames, getCurve, sect163k1, sect163r2, sect233k1, sect233r1, sect571r1 } from 'binary-curves';
import { exportSecretKey } from 'binary-curves/keys';
import { createPool } from 'binary-curves/workers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fromBigInt, hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { opensslEcdh, sharedCurveNames } from '../support/openssl.js';

const message = seededBytes('prepared', 40);
const refusal = (code, words) => expect.objectContaining({ code, message: expect.stringMatching(words) });

const opensslSecret = (curve, secretKey, publicKey) => hex(opensslEcdh(curve.name, secretKey).computeSecret(publicKey));

describe('a prepared key', () => {
  test.each(sharedCurveNames)("gives OpenSSL's secrets and accepts its signatures on %s", (name) => {
    const curve = getCurve(name);
    const peer = seededKeyPair(curve, 'peer');
    const prepared = curve.preparePublicKey(curve.convertPublicKey(peer.publicKey, 'compressed'));
    const extremes = [1n, 2n, curve.order - 1n].map((value) => fromBigInt(value, curve.lengths.secretKey));
    for (const secretKey of [...extremes, ...[1, 2, 3].map((seed) => seededKeyPair(curve, seed).secretKey)]) {
      expect(hex(curve.computeSecret(secretKey, prepared))).toBe(opensslSecret(curve, secretKey, peer.publicKey));
    }
    const signature = sign('sha256', message, createPrivateKey(exportSecretKey(curve, peer.secretKey)));
    expect(curve.verify(signature, message, prepared, { format: 'der' })).toBe(true);
    expect(curve.verify(signature, message.subarray(1), prepared, { format: 'der' })).toBe(false);
  });

  test.each(curveNames)('gives the cofactor secret of its bytes on %s', (name) => {
    const curve = getCurve(name);
    const [{ secretKey }, { publicKey }] = [1, 2].map((seed) => seededKeyPair(curve, seed));
    const agree = (peer) => curve.computeSecret(secretKey, peer, { cofactor: true });
    expect(agree(curve.preparePublicKey(publicKey))).toEqual(agree(publicKey));
  });

  test('is validated, copied, and tied to its curve', () => {
    const { secretKey, publicKey } = seededKeyPair(sect233k1, 1);
    const bytes = publicKey.slice();
    const prepared = sect233k1.preparePublicKey(bytes);
    bytes[5] ^= 1;
    expect(() => sect233k1.preparePublicKey(bytes)).toThrow(refusal('INVALID_PUBLIC_KEY', /not on/));
    expect(sect233k1.computeSecret(secretKey, prepared)).toEqual(sect233k1.computeSecret(secretKey, publicKey));
    const foreign = refusal('INVALID_PUBLIC_KEY', /prepared on sect233k1, not sect233r1/);
    expect(() => sect233r1.computeSecret(secretKey, prepared)).toThrow(foreign);
    expect(() => sect233r1.verify(new Uint8Array(60), message, prepared)).toThrow(foreign);
    const required = createRequire(import.meta.url)('binary-curves').sect233k1;
    expect(required.computeSecret(secretKey, prepared)).toEqual(sect233k1.computeSecret(secretKey, publicKey));
  });

  test('keeps apart the same bytes on two curves of one field', () => {
    const curves = [sect163k1, sect163r2];
    const candidates = Array.from({ length: 200 }, (_, x) => fromBigInt((2n << 168n) + BigInt(x), 22));
    const both = candidates.find((key) => curves.every((curve) => curve.isValidPublicKey(key)));
    const prepared = curves.map((curve) => curve.preparePublicKey(both));
    const secretKey = seededBytes('small', 16);
    expect(curves.map((curve, index) => hex(curve.computeSecret(secretKey, prepared[index])))).toEqual(
      curves.map((curve) => opensslSecret(curve, secretKey, both)),
    );
  });

  // Their tables would take 70 MiB.
  test('still works after 300 others of the largest size', () => {
    const curve = sect571r1;
    const { secretKey } = seededKeyPair(curve, 'own');
    const keys = Array.from({ length: 300 }, (_, seed) => seededKeyPair(curve, seed).publicKey);
    const prepared = keys.map((key) => curve.preparePublicKey(key));
    for (const index of [0, 299]) {
      const expected = opensslSecret(curve, secretKey, keys[index]);
      // Often enough for a dropped table to come back.
      for (let use = 0; use < 20; use++) expect(hex(curve.computeSecret(secretKey, prepared[index]))).toBe(expected);
    }
  });

  test('serves in every call of a pool', async () => {
    const pool = await createPool();
    onTestFinished(() => pool.close());
    const curve = sect233r1;
    const [{ secretKey }, { publicKey }] = [1, 2].map((seed) => seededKeyPair(curve, seed));
    const [prepared, secret] = [curve.preparePublicKey(publicKey), curve.computeSecret(secretKey, publicKey)];
    expect(pool.computeSecretSync(curve, secretKey, prepared)).toEqual(secret);
    expect(await pool.computeSecret(curve, secretKey, prepared)).toEqual(secret);
    const foreign = sect233k1.preparePublicKey(seededKeyPair(sect233k1, 1).publicKey);
    const pairs = [prepared, foreign, {}].map((key) => ({ secretKey, publicKey: key }));
    expect(await pool.computeSecrets(curve, pairs)).toEqual([
      secret,
      refusal('INVALID_PUBLIC_KEY', /prepared on sect233k1/),
      refusal('INVALID_ARGUMENT', /Uint8Array/),
    ]);
  });
});
