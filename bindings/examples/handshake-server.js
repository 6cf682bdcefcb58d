// An HTTP server whose handshakes run on a pool, so that its own thread only moves bytes. Run it to see 100 clients.
// It shows the pool's calls, and is no replacement for TLS.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { BinaryCurvesError, sect283k1 as curve } from 'binary-curves';
import { createPool } from 'binary-curves/workers';

const KEY_BYTES = curve.lengths.publicKey;

/**
 * A client posts a new public key. The answer is a new one of the server's, and its signature over both.
 * @param {Uint8Array} signingKey
 * @param {(clientKey: Uint8Array, secret: Uint8Array) => void} onSecret derives the session's keys
 */
export async function startServer(signingKey, onSecret) {
  const pool = await createPool();

  /** @param {Uint8Array} clientKey */
  async function handshake(clientKey) {
    const { secretKey, publicKey } = await pool.keygen(curve);
    const calls = Promise.all([
      pool.computeSecret(curve, secretKey, clientKey),
      pool.sign(curve, Buffer.concat([clientKey, publicKey]), signingKey),
    ]);
    // The pool has its own copy by now.
    secretKey.fill(0);
    const [secret, signature] = await calls;
    onSecret(clientKey, secret);
    return Buffer.concat([publicKey, signature]);
  }

  const server = createServer(async (request, response) => {
    if (request.headers['content-length'] !== `${KEY_BYTES}`) {
      response.writeHead(400, { connection: 'close' }).end(`Post an uncompressed key of ${KEY_BYTES} bytes.`);
      return;
    }
    try {
      response.end(await handshake(Buffer.concat(await request.toArray())));
    } catch (error) {
      const isBadKey = error instanceof BinaryCurvesError && error.code === 'INVALID_PUBLIC_KEY';
      if (!isBadKey) console.error(error);
      response.writeHead(isBadKey ? 400 : 500).end(isBadKey ? error.reason : undefined);
    }
  });
  await once(server.on('close', pool.close).listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${port}/` };
}

/**
 * The client's side.
 * @param {string} url
 * @param {Uint8Array} serverIdentity the public key of the server's `signingKey`
 */
export async function connect(url, serverIdentity) {
  const { secretKey, publicKey } = curve.keygen();
  const response = await fetch(url, { method: 'POST', body: publicKey });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const answer = Buffer.from(await response.arrayBuffer());
  const [serverKey, signature] = [answer.subarray(0, KEY_BYTES), answer.subarray(KEY_BYTES)];
  if (!curve.verify(signature, Buffer.concat([publicKey, serverKey]), serverIdentity)) {
    throw new Error('another server answered');
  }
  return curve.computeSecret(secretKey, serverKey);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const identity = curve.keygen();
  const secrets = new Set();
  const { server, url } = await startServer(identity.secretKey, (_, secret) => secrets.add(secret.join()));
  const clients = await Promise.all(Array.from({ length: 100 }, () => connect(url, identity.publicKey)));
  console.log(
    `${clients.filter((secret) => secrets.delete(secret.join())).length} clients share a secret with the server.`,
  );
  server.close();
}
