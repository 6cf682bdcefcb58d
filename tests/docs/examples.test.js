import { createDecipheriv, hkdfSync, sign } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getCurve, sect163k1, sect283k1 } from 'binary-curves';
import { expect, onTestFinished, test, vi } from 'vitest';
import { concat, fromHex, hex, seededKeyPair } from '../support/bytes.js';
import { opensslKey } from '../support/key-files.js';
import { run } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';
import { describeVectors, readVectors } from '../support/vectors.js';

const runExample = (name, ...args) => run(process.execPath, [`bindings/examples/${name}.js`, ...args]);

// Importing an example runs it.
vi.spyOn(console, 'log').mockImplementation(() => {});
const { encrypt, decrypt } = await import('../../bindings/examples/encrypt-message.js');
const { aesMmo, deriveKeys, ecmqv, reconstructPublicKey } = await import('../../bindings/examples/zigbee.js');

test('an app and a tiny-ECDH-c device get the same 48 bytes', async () => {
  expect(await runExample('tiny-ecdh-pairing')).toMatch(/^App's secret: +([0-9a-f]{96})\nDevice's secret: \1$/);
});

test("OpenSSL's signature is verified from a PEM key, and not on another message", async () => {
  expect(await runExample('verify-signature')).toBe('The signature is valid.');

  const folder = mkdtempSync(join(tmpdir(), 'binary-curves-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const key = opensslKey('sect233r1');
  const contents = [key.file('spki'), sign('sha256', Buffer.from('signed'), key.privateKey), 'signed', 'forged'];
  const [pem, signature, signed, forged] = contents.map((content, index) => {
    writeFileSync(join(folder, `${index}`), content);
    return join(folder, `${index}`);
  });
  expect(await runExample('verify-signature', pem, signature, signed)).toBe('The signature is valid.');
  await expect(runExample('verify-signature', pem, signature, forged)).rejects.toMatchObject({
    code: 1,
    stdout: 'The signature is NOT valid.\n',
  });
});

test('a message is encrypted so that OpenSSL, and only its recipient, can read it', async () => {
  expect(await runExample('encrypt-message')).toBe('Bob reads: Meet at noon.');

  const recipient = seededKeyPair(sect283k1, 0);
  const message = await encrypt('hello', recipient.publicKey);
  const secret = opensslEcdh('sect283k1', recipient.secretKey).computeSecret(message.senderKey);
  const key = hkdfSync('sha256', secret, concat(message.senderKey, recipient.publicKey), 'example message', 32);
  const ciphertext = Buffer.from(message.ciphertext);
  const aes = createDecipheriv('aes-256-gcm', Buffer.from(key), message.iv).setAuthTag(ciphertext.subarray(-16));
  expect(`${aes.update(ciphertext.subarray(0, -16))}${aes.final()}`).toBe('hello');
  await expect(decrypt(message, seededKeyPair(sect283k1, 1))).rejects.toMatchObject({ name: 'OperationError' });
});

test('two Zigbee devices get the same link key', async () => {
  expect(await runExample('zigbee')).toMatch(/^Meter's link key: ([0-9a-f]{32})\nDisplay's link key: \1$/);
});

describeVectors('the Zigbee example', () => {
  const pair = (secretKey, publicKey) => ({ secretKey: fromHex(secretKey), publicKey: fromHex(publicKey) });

  test.each([0, 1])("gives the keys of Smart Energy's exchange %i", (index) => {
    const suite = readVectors('zigbee/cbke.json').suites[index];
    const curve = getCurve(suite.curve);
    for (const [own, peer] of [
      [suite.initiator, suite.responder],
      [suite.responder, suite.initiator],
    ]) {
      expect(hex(aesMmo(fromHex(peer.certificate)))).toBe(peer.certificateHash);
      const peerKey = reconstructPublicKey(curve, fromHex(peer.certificate), fromHex(suite.caPublicKey));
      expect(hex(peerKey)).toBe(peer.publicKey);

      const ephemeral = pair(own.ephemeralSecretKey, own.ephemeralPublicKey);
      const shared = ecmqv(curve, fromHex(own.secretKey), ephemeral, peerKey, fromHex(peer.ephemeralPublicKey));
      const { macKey, linkKey } = deriveKeys(shared);
      expect([shared, macKey, linkKey].map(hex)).toEqual([suite.shared, suite.macKey, suite.keyData]);
    }
  });

  test.each(['uv', 'vu'])("gives GEC 2's ECMQV secret, from %s", ([own, peer]) => {
    const vector = readVectors('gec2/sect163k1.json').ecmqv;
    const [ownStatic, ownEphemeral, peerStatic, peerEphemeral] = [own, peer]
      .flatMap((party) => [vector[`${party}Static`], vector[`${party}Ephemeral`]])
      .map(({ secretKey, publicKey }) => pair(secretKey, publicKey));
    const shared = ecmqv(sect163k1, ownStatic.secretKey, ownEphemeral, peerStatic.publicKey, peerEphemeral.publicKey);
    expect(hex(shared)).toBe(vector.shared);
  });
});
