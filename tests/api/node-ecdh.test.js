import * as crypto from 'node:crypto';
import { getCurve } from 'binary-curves';
import ours, { createECDH, ECDH, getCurves } from 'binary-curves/node';
import { expect, test } from 'vitest';
import { fromBigInt } from '../support/bytes.js';
import { recordCalls } from '../support/ecdh-calls.js';
import { thrownBy } from '../support/errors.js';
import { runModule } from '../support/node.js';
import { sharedCurveNames } from '../support/openssl.js';

test.each(['sect163k1', 'sect233k1', 'c2pnb176v1'])('every call on %s ends as it does in node:crypto', (curve) => {
  expect(recordCalls(ours, curve)).toEqual(recordCalls(crypto, curve));
});

test('and with no global Buffer', async () => {
  const output = await runModule(`
    delete globalThis.Buffer;
    const ours = await import('binary-curves/node');
    const { recordCalls } = await import('./tests/support/ecdh-calls.js');
    const type = ours.createECDH('sect163k1').generateKeys().constructor.name;
    console.log(JSON.stringify([type, recordCalls(ours, 'sect163k1')]));
  `);
  expect(JSON.parse(output)).toEqual(['Uint8Array', recordCalls(crypto, 'sect163k1')]);
});

test("getCurves is Node's list, less the curves that are not ours", () => {
  expect(getCurves()).toEqual(crypto.getCurves().filter((name) => sharedCurveNames.includes(name)));
  expect(getCurves()).toHaveLength(40);
});

test.each(getCurves())('generated keys agree with node:crypto on %s', (curve) => {
  const [own, peer] = [createECDH(curve), crypto.createECDH(curve)];
  const [ownKey, peerKey] = [own.generateKeys(null, 'compressed'), peer.generateKeys('base64', 'hybrid')];
  expect(own.computeSecret(peerKey, 'base64')).toStrictEqual(peer.computeSecret(ownKey));
  expect(peer.setPrivateKey(own.getPrivateKey()).getPublicKey()).toStrictEqual(own.getPublicKey());
  expect(thrownBy(() => own.setPrivateKey(fromBigInt(getCurve(curve).order))).code).toBe('ERR_CRYPTO_INVALID_KEYTYPE');
});

test("computeSecret without keys fails with Node 20's error", () => {
  const error = thrownBy(() => createECDH('sect163k1').computeSecret(createECDH('sect163k1').generateKeys()));
  expect(error).toBeInstanceOf(RangeError);
  expect(error.code).toBe('ERR_CRYPTO_INVALID_KEYPAIR');
});

test("a point outside the subgroup is refused, with Node 26's code and the cause", () => {
  const ecdh = createECDH('sect163k1');
  ecdh.generateKeys();
  const orderTwo = new Uint8Array(43).with(0, 4).with(42, 1);
  for (const action of [
    () => ecdh.computeSecret(orderTwo),
    () => ecdh.setPublicKey(orderTwo),
    () => ECDH.convertKey(orderTwo, 'sect163k1'),
  ]) {
    const error = thrownBy(action);
    expect(error.code).toBe('ERR_CRYPTO_OPERATION_FAILED');
    expect(error.cause.message).toMatch(/outside the subgroup/);
  }
});

test('keys are copied in and out', () => {
  const secretKey = Buffer.of(1, 2, 3);
  const ecdh = createECDH('sect163k1').setPrivateKey(secretKey);
  const publicKey = ecdh.getPublicKey('hex');
  for (const bytes of [secretKey, ecdh.getPrivateKey(), ecdh.getPublicKey()]) bytes.fill(0);
  expect([ecdh.getPrivateKey('hex'), ecdh.getPublicKey('hex')]).toEqual(['010203', publicKey]);
});
