// The key API of binary-curves/node against node:crypto's.
import * as theirs from 'node:crypto';
import { createRequire } from 'node:module';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { inspect, promisify } from 'node:util';
import { defineCurve, sect163k1 } from 'binary-curves';
import { exportSecretKey } from 'binary-curves/keys';
import * as ours from 'binary-curves/node';
import { describe, expect, test, vi } from 'vitest';
import { hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { definitionWith } from '../support/entry-points.js';
import { thrownBy } from '../support/errors.js';
import { makeFiles, recordKeyCalls } from '../support/key-calls.js';
import { certificate, opensslKey, pem, sec1 } from '../support/key-files.js';
import { runModule } from '../support/node.js';

const SPKI = { type: 'spki', format: 'pem' };
const PKCS8 = { type: 'pkcs8', format: 'pem' };
const generate = (crypto, namedCurve, options) =>
  crypto.generateKeyPairSync('ec', { namedCurve, publicKeyEncoding: SPKI, privateKeyEncoding: PKCS8, ...options });
const { privateKey, publicKey } = generate(theirs, 'sect163k1');
const message = seededBytes('message', 100);

test.each(['sect163k1', 'sect233k1'])('every call on %s ends as it does in node:crypto', (curve) => {
  const files = makeFiles(theirs, curve);
  expect(recordKeyCalls(ours, files)).toEqual(recordKeyCalls(theirs, files));
});

test("and with neither Buffer nor Node's streams", async () => {
  const files = makeFiles(theirs, 'sect163r2');
  const program = `
    delete globalThis.Buffer;
    delete process.getBuiltinModule;
    const ours = await import('binary-curves/node');
    const { recordKeyCalls } = await import('./tests/support/key-calls.js');
    console.log(JSON.stringify(['on' in ours.createSign('sha1'), recordKeyCalls(ours, ${JSON.stringify(files)})]));
  `;
  // As a bundler resolves it for a page.
  const output = await runModule(program, ['--conditions=module']);
  expect(JSON.parse(output)).toEqual([false, recordKeyCalls(theirs, files)]);
});

test('the default export has every function', () => {
  const { default: all, ...named } = ours;
  expect(all).toEqual(named);
});

describe.each([
  ['ours to Node', ours, theirs],
  ['Node to ours', theirs, ours],
  ['ours to ours', ours, ours],
])('from %s', (_, from, to) => {
  test('keys, signatures and secrets pass on every curve', () => {
    for (const curve of ours.getCurves()) {
      const [own, peer] = [generate(from, curve), generate(to, curve)];
      const received = to.createPrivateKey(own.privateKey);
      expect([received.asymmetricKeyDetails.namedCurve, received.export(PKCS8)]).toEqual([curve, own.privateKey]);
      for (const dsaEncoding of ['der', 'ieee-p1363']) {
        const signature = from.sign('sha512', message, { key: own.privateKey, dsaEncoding });
        expect(to.verify('sha512', message, { key: own.publicKey, dsaEncoding }, signature), curve).toBe(true);
      }
      expect(
        to.diffieHellman({ privateKey: received, publicKey: to.createPublicKey(peer.publicKey) }),
        curve,
      ).toStrictEqual(
        from.diffieHellman({
          privateKey: from.createPrivateKey(peer.privateKey),
          publicKey: from.createPublicKey(own.publicKey),
        }),
      );
    }
  });

  test("every name of a digest means the same, and a message's pieces do not matter", () => {
    const names = theirs.getHashes().filter((name) => !/blake|shake|keccak|md5-sha1|192/i.test(name));
    expect(names.length).toBeGreaterThan(40);
    const long = seededBytes('long', 70_000);
    // All are under way at once.
    const signers = [...names, 'SHA2-256', 'SHA-512/224', 'RIPEMD-160'].map((name) => [name, from.createSign(name)]);
    for (const [start, end] of [
      [0, 1],
      [1, 64],
      [64, 136],
      [136, 70_000],
    ]) {
      for (const [, signer] of signers) signer.update(long.subarray(start, end));
    }
    for (const [name, signer] of signers)
      expect(to.verify(name, long, publicKey, signer.sign(privateKey)), name).toBe(true);
  });

  test.each([
    ['pkcs8', 'pem'],
    ['pkcs8', 'der'],
    ['sec1', 'pem'],
  ])('an encrypted %s %s opens', (type, format) => {
    // Node 26 writes no legacy PEM under an empty passphrase.
    const locks = {
      'aes-256-cbc': 'clé 🔑',
      'AES-192-CBC': Buffer.of(0, 255),
      aes128: 'x',
      des3: 'x',
      'des-ede3-cbc': type === 'sec1' ? 'x' : '',
    };
    for (const [cipher, passphrase] of Object.entries(locks)) {
      const key = from.createPrivateKey(privateKey).export({ type, format, cipher, passphrase });
      expect(to.createPrivateKey({ key, type, format, passphrase }).export(PKCS8), cipher).toBe(privateKey);
      expect(thrownBy(() => ours.createPrivateKey({ key, type, format, passphrase: 'wrong' })).code).toBe(
        'ERR_OSSL_BAD_DECRYPT',
      );
    }
    const lock = { type, format, passphrase: 'x' };
    const pair = generate(from, 'K-233', { privateKeyEncoding: { ...lock, cipher: 'aes-128-cbc' } });
    expect(from.verify(null, message, pair.publicKey, to.sign(null, message, { key: pair.privateKey, ...lock }))).toBe(
      true,
    );
  });

  test('explicit parameters are written when asked for, and recognised', () => {
    const pair = generate(from, 'sect233r1', { paramEncoding: 'explicit' });
    expect(pair.publicKey.length).toBeGreaterThan(2 * generate(from, 'sect233r1').publicKey.length);
    expect(to.createPrivateKey(pair.privateKey).asymmetricKeyDetails).toEqual({ namedCurve: 'sect233r1' });
    expect(to.verify(null, message, pair.publicKey, from.sign(null, message, pair.privateKey))).toBe(true);
  });

  test('a key on a curve with no name works', () => {
    const curve = defineCurve(definitionWith(seededKeyPair(sect163k1, 'generator').publicKey));
    const key = from.createPrivateKey(exportSecretKey(curve, seededKeyPair(curve, 1).secretKey));
    expect(ours.createPublicKey(key).asymmetricKeyDetails).toEqual({});
    expect(to.verify(null, message, from.createPublicKey(key).export(SPKI), from.sign(null, message, key))).toBe(true);
  });

  test('a stream can be piped in', async () => {
    const signer = from.createSign('RSA-SHA256');
    await pipeline(Readable.from(['é', Buffer.of(1), 'z']), signer);
    expect(to.verify('sha256', 'é\x01z', publicKey, signer.sign(privateKey))).toBe(true);
  });

  test('callbacks come later, and util.promisify works', async () => {
    const pair = await promisify(from.generateKeyPair)('ec', { namedCurve: 'sect163k1', publicKeyEncoding: SPKI });
    const signature = await promisify(from.sign)('sha1', message, pair.privateKey);
    expect(await promisify(to.verify)('sha1', message, pair.publicKey, signature)).toBe(true);

    const callback = vi.fn();
    expect(from.generateKeyPair('ec', { namedCurve: 'sect163k1', publicKeyEncoding: SPKI }, callback)).toBeUndefined();
    expect(callback).not.toHaveBeenCalled();
    await vi.waitFor(() => expect(callback).toHaveBeenCalled(), 60_000);
    expect(callback.mock.calls).toEqual([
      [null, expect.stringMatching(/^-----BEGIN PUBLIC/), expect.any(from.KeyObject)],
    ]);
  });
});

test.each([
  ['node:crypto', theirs],
  ['the CommonJS copy', createRequire(import.meta.url)('binary-curves/node')],
])('the key objects of %s are taken too', (_, other) => {
  const [secret, open] = [other.createPrivateKey(privateKey), other.createPublicKey(publicKey)];
  expect(ours.verify(null, message, { key: open }, ours.sign(null, message, secret))).toBe(true);
  const pair = { privateKey: secret, publicKey: open };
  expect(ours.diffieHellman(pair)).toStrictEqual(other.diffieHellman(pair));
  expect([open, secret].map((key) => ours.createPublicKey(secret).equals(key))).toEqual([true, false]);
});

test("Node 26's further forms work: raw keys, and diffieHellman with files and a callback", async () => {
  const ecdh = theirs.createECDH('sect163k1');
  ecdh.setPrivateKey(Buffer.of(1, 2, 3));
  const raw = { asymmetricKeyType: 'ec', namedCurve: 'K-163' };
  const secret = ours.createPrivateKey({
    key: Buffer.from('010203'.padStart(42, '0'), 'hex'),
    format: 'raw-private',
    ...raw,
  });
  expect(hex(secret.export({ format: 'raw-private' }))).toBe('010203'.padStart(42, '0'));
  const open = ours.createPublicKey({ key: ecdh.getPublicKey(), format: 'raw-public', ...raw });
  expect(open.equals(ours.createPublicKey(secret))).toBe(true);
  expect(open.export({ format: 'raw-public', type: 'compressed' })).toStrictEqual(
    ecdh.getPublicKey(null, 'compressed'),
  );
  expect(thrownBy(() => ours.createPublicKey({ key: message, format: 'raw-public', ...raw })).code).toBe(
    'ERR_INVALID_ARG_VALUE',
  );

  const agree = promisify(ours.diffieHellman);
  const point = ours.createPublicKey(publicKey).export({ format: 'raw-public' });
  expect(await agree({ privateKey: secret.export(PKCS8), publicKey })).toStrictEqual(ecdh.computeSecret(point));
  const mismatch = agree({ privateKey, publicKey: generate(theirs, 'sect163r2').publicKey });
  await expect(mismatch).rejects.toThrow(/private key is on sect163k1, and the public key on sect163r2/);
});

describe('a key that was read is written again as Node writes it', () => {
  const [key, explicit] = [opensslKey('sect233r1'), opensslKey('sect233r1', 'explicit')];
  const exports = (object, ...types) => types.map((type) => object.export({ type, format: 'pem' }));

  test.each([
    ['compressed', sec1(key.secretKey, key.parameters, key.pointAs('compressed'))],
    ['hybrid', sec1(key.secretKey, key.parameters, key.pointAs('hybrid'))],
    ['with no public key', sec1(key.secretKey, key.parameters)],
    ['with explicit parameters and their seed', explicit.file('sec1', 'der')],
  ])('%s', (_, file) => {
    const [own, expected] = [ours, theirs].map((crypto) => {
      const secret = crypto.createPrivateKey(pem('EC PRIVATE KEY', file));
      const [spki] = exports(crypto.createPublicKey(secret), 'spki');
      const locked = secret.export({ ...PKCS8, cipher: 'aes256', passphrase: 'x' });
      const opened = theirs.createPrivateKey({ key: locked, passphrase: 'x' });
      return [spki, exports(crypto.createPublicKey(spki), 'spki'), exports(secret, 'pkcs8'), exports(opened, 'pkcs8')];
    });
    expect(own).toEqual(expected);
    // Node 26 keeps the point's form in SEC 1 too, where Node 20 does not.
    const text = pem('EC PRIVATE KEY', file);
    expect(exports(ours.createPrivateKey(text), 'sec1')).toEqual([text]);
  });
});

test('a chain in any order gives its first key, as in Node', () => {
  const [root, device] = [opensslKey('sect283k1'), opensslKey('sect163k1')];
  const chain = [certificate(root.privateKey, 'root'), certificate(device.privateKey, 'device', { issuer: 'root' })];
  const [first, second] = chain.map((one) => pem('CERTIFICATE', one));
  const locked = device.privateKey.export({ ...PKCS8, cipher: 'aes256', passphrase: 'x' });
  for (const file of [first + second, second + first, device.file('pkcs8') + first + second, locked + second]) {
    expect(ours.createPublicKey(file).export(SPKI)).toBe(theirs.createPublicKey(file).export(SPKI));
  }
});

test('what only Node can do is refused, with the cause', () => {
  const prime = theirs.generateKeyPairSync('ec', { namedCurve: 'P-256' }).publicKey;
  const own = ours.createPrivateKey(privateKey);
  for (const [action, code, cause] of [
    [() => ours.createPublicKey(prime.export(SPKI)), 'ERR_OSSL_UNSUPPORTED', /prime curve/],
    [() => ours.verify(null, message, prime, message), 'ERR_OSSL_UNSUPPORTED', /prime curve/],
    [
      () => ours.verify(null, message, theirs.createSecretKey(message), message),
      'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
      /secret/,
    ],
    [() => ours.generateKeyPairSync('rsa', { modulusLength: 2048 }), 'ERR_INVALID_ARG_VALUE', /'ec'/],
    [() => generate(ours, 'P-256'), 'ERR_CRYPTO_INVALID_CURVE', /curve/],
    [() => ours.createSign('blake2b512'), 'ERR_CRYPTO_INVALID_DIGEST', /'blake2b512' is none of SHA-1/],
    [
      () => own.export({ ...PKCS8, cipher: 'camellia128', passphrase: 'x' }),
      'ERR_CRYPTO_UNKNOWN_CIPHER',
      /aes-256-cbc/,
    ],
    [() => own.export({ ...PKCS8, cipher: 'aes256', passphrase: 'x'.repeat(1025) }), 'ERR_INVALID_ARG_VALUE', /1024/],
    [() => ours.createPublicKey({ key: {}, format: 'jwk' }), 'ERR_INVALID_ARG_VALUE', /JWK/],
    [
      () => ours.createPublicKey({ key: publicKey, format: 'der', type: 'spki' }),
      'ERR_OSSL_UNSUPPORTED',
      /format: 'pem'/,
    ],
    [() => ours.createPublicKey({ key: 'a'.repeat(2 ** 28), encoding: 'hex' }), 'ERR_OSSL_UNSUPPORTED', /2 MB/],
    [
      () =>
        ours.createPrivateKey({
          key: theirs.createPrivateKey(privateKey).export({ ...PKCS8, cipher: 'camellia128', passphrase: 'x' }),
          passphrase: 'x',
        }),
      'ERR_OSSL_UNSUPPORTED',
      /cipher/,
    ],
    ...[1, 20, 22].map((length) => [
      () =>
        ours.createPrivateKey({
          key: new Uint8Array(length).fill(1, -1),
          format: 'raw-private',
          asymmetricKeyType: 'ec',
          namedCurve: 'K-163',
        }),
      'ERR_INVALID_ARG_VALUE',
      /21 bytes/,
    ]),
  ]) {
    expect(thrownBy(action)).toMatchObject({ code, message: expect.stringMatching(cause) });
  }
  expect(ours.createPublicKey(own).equals(prime)).toBe(false);
});

test('a key object works behind a Proxy, shows no secret, and shares no bytes', () => {
  const file = theirs.createPrivateKey(privateKey).export({ type: 'sec1', format: 'der' });
  const key = new Proxy(ours.createPrivateKey({ key: file, type: 'sec1', format: 'der' }), {});
  for (const bytes of [file, key.export({ format: 'raw-private' })]) bytes.fill(0);
  expect(ours.sign(null, message, key)).not.toEqual(ours.sign(null, message, key));
  expect(key.export(PKCS8)).toBe(privateKey);
  expect(inspect(key, { showHidden: true, depth: 9 })).not.toMatch(/Uint8Array|secretKey/);
});

test.each([
  ['sign', (key) => ['sha1', 'message', key]],
  ['verify', (key) => ['sha1', 'message', key, new Uint8Array(8)]],
  ['diffieHellman', (key) => [{ privateKey: key, publicKey: key }]],
  ['generateKeyPair', () => ['ec', { namedCurve: 'sect163k1' }]],
])('a loop that awaits %s lets timers run', async (name, argumentsFor) => {
  const args = argumentsFor(ours.generateKeyPairSync('ec', { namedCurve: 'sect163k1' }).privateKey);
  const timer = vi.fn();
  setTimeout(timer);
  for (let calls = 0; calls < 5000 && timer.mock.calls.length === 0; calls++)
    await promisify(ours.default[name])(...args);
  expect(timer).toHaveBeenCalled();
});
