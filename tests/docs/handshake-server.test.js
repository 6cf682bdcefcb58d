import { verify } from 'node:crypto';
import { sect283k1 as curve } from 'binary-curves';
import { exportPublicKey } from 'binary-curves/keys';
import { expect, onTestFinished, test } from 'vitest';
import { connect, startServer } from '../../bindings/examples/handshake-server.js';
import { hex, seededKeyPair } from '../support/bytes.js';
import { run } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';

test('the example runs', async () => {
  const printed = await run(process.execPath, ['bindings/examples/handshake-server.js']);
  expect(printed).toBe('100 clients share a secret with the server.');
});

test("OpenSSL's clients get their own secrets and signatures, and a bad key among them fails alone", async () => {
  const identity = seededKeyPair(curve, 'server');
  const secrets = new Map();
  const { server, url } = await startServer(identity.secretKey, (key, secret) => secrets.set(hex(key), hex(secret)));
  onTestFinished(() => server.close());
  const post = (body) => fetch(url, { method: 'POST', body });

  async function client(seed) {
    const { secretKey, publicKey } = seededKeyPair(curve, seed);
    if (seed % 10 === 3) {
      const response = await post(publicKey.with(-1, publicKey.at(-1) ^ 1));
      return expect([response.status, await response.text()]).toEqual([400, 'PUBLIC_KEY_NOT_ON_CURVE']);
    }
    const answer = Buffer.from(await (await post(publicKey)).arrayBuffer());
    const [serverKey, signature] = [answer.subarray(0, 73), answer.subarray(73)];
    const key = { key: exportPublicKey(curve, identity.publicKey), dsaEncoding: 'ieee-p1363' };
    expect(verify('sha256', Buffer.concat([publicKey, serverKey]), key, signature)).toBe(true);
    expect(secrets.get(hex(publicKey))).toBe(hex(opensslEcdh(curve.name, secretKey).computeSecret(serverKey)));
  }
  await Promise.all(Array.from({ length: 40 }, (_, seed) => client(seed)));
  expect(secrets.size).toBe(36);
  expect((await post('hello')).status).toBe(400);
  await expect(connect(url, seededKeyPair(curve, 'another').publicKey)).rejects.toThrow('another server');
});
