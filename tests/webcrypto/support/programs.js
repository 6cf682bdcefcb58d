// Programs for any `subtle`, right and wrong, each with the outcome that the W3C's text gives it.
// This file imports nothing, so that a page can load it.

/**
 * Runs them all on the curve `namedCurve`, whose field and order have these many bytes. `otherCurve` is a second one.
 * Gives `{ title, expected, outcome, isDisputed }`s. A disputed program is one on which some platform leaves the text.
 */
export async function runPrograms(subtle, { namedCurve, otherCurve, fieldBytes, orderBytes }) {
  const [ECDH, ECDSA] = ['ECDH', 'ECDSA'].map((name) => ({ name, namedCurve }));
  const [SHA256, DERIVE, SIGN] = [{ name: 'ECDSA', hash: 'SHA-256' }, ['deriveKey', 'deriveBits'], ['sign', 'verify']];
  const [AES, GCM] = [
    { name: 'AES-GCM', length: 128 },
    { name: 'AES-GCM', iv: new Uint8Array(12) },
  ];
  const pair = (algorithm, usages, extractable = true) => subtle.generateKey(algorithm, extractable, usages);
  const [alice, bob] = [await pair(ECDH, DERIVE), await pair(ECDH, DERIVE)];
  const [signer, stranger, locked] = [await pair(ECDSA, SIGN), await pair(ECDSA, SIGN), await pair(ECDSA, SIGN, false)];
  const elsewhere = await pair({ name: 'ECDH', namedCurve: otherCurve }, DERIVE);
  const p384 = await pair({ name: 'ECDH', namedCurve: 'P-384' }, DERIVE);
  const wrapper = await subtle.generateKey(AES, false, ['wrapKey', 'unwrapKey']);
  const hmac = await subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, true, SIGN);

  const bytes = async (promise) => new Uint8Array(await promise);
  const same = (a, b) => new Uint8Array(a).join() === new Uint8Array(b).join();
  const flipped = (data, index = data.length - 1) => data.map((byte, i) => (i === index ? byte ^ 1 : byte));
  const describe = ({ type, extractable, algorithm, usages }) => [type, extractable, algorithm, usages];
  const data = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8);
  const signature = await bytes(subtle.sign(SHA256, signer.privateKey, data));
  const [raw, spki] = await Promise.all(['raw', 'spki'].map((it) => bytes(subtle.exportKey(it, signer.publicKey))));
  const pkcs8 = await bytes(subtle.exportKey('pkcs8', signer.privateKey));
  const [jwk, publicJwk] = await Promise.all(
    [signer.privateKey, signer.publicKey].map((it) => subtle.exportKey('jwk', it)),
  );
  const strangerJwk = await subtle.exportKey('jwk', stranger.privateKey);

  const withBob = { name: 'ECDH', public: bob.publicKey };
  const bits = (length, peer = bob.publicKey, key = alice.privateKey) =>
    subtle.deriveBits({ name: 'ECDH', public: peer }, key, length);
  const secret = await bytes(bits(8 * fieldBytes));
  const derive = (type, usages, key = alice.privateKey) => subtle.deriveKey(withBob, key, type, true, usages);
  const verifies = (key, candidate = signature, message = data) => subtle.verify(SHA256, key, candidate, message);
  const signs = async (key) => verifies(signer.publicKey, await subtle.sign(SHA256, key, data));
  const read = (format, keyData, usages, algorithm = ECDSA) =>
    subtle.importKey(format, keyData, algorithm, true, usages);
  const readJwk = (changes) => read('jwk', { ...jwk, ...changes }, ['sign']);
  const wrap = (format, key) => bytes(subtle.wrapKey(format, key, wrapper, GCM));
  const unwrap = (format, wrapped, usages) => subtle.unwrapKey(format, wrapped, wrapper, GCM, ECDSA, false, usages);
  const DISPUTED = true;

  // biome-ignore format: a program to a line
  const programs = [
    ['an ECDH pair', [['private', true, ECDH, DERIVE], ['public', true, ECDH, []]], () => [alice.privateKey, alice.publicKey].map(describe)],
    ['a locked ECDSA pair', [['private', false, ECDSA, ['sign']], ['public', true, ECDSA, ['verify']]], () => [locked.privateKey, locked.publicKey].map(describe)],
    ['a key is a CryptoKey', [true, '[object CryptoKey]'], () => [alice.publicKey instanceof CryptoKey, Object.prototype.toString.call(alice.publicKey)]],
    ['a name in lower case', ECDH, async () => (await pair({ ...ECDH, name: 'ecdh' }, DERIVE)).publicKey.algorithm],
    ['usages as a set', ['deriveBits'], async () => (await pair(ECDH, new Set(['deriveBits']))).privateKey.usages],
    ['usages repeated and out of order', DERIVE, async () => (await pair(ECDH, ['deriveBits', 'deriveKey', 'deriveBits'])).privateKey.usages],
    ['a pair that only signs', [], async () => (await pair(ECDSA, ['sign'])).publicKey.usages],
    ['a pair that only verifies', 'SyntaxError', () => pair(ECDSA, ['verify'])],
    ['a pair with no usages', 'SyntaxError', () => pair(ECDH, [])],
    ['an ECDH pair that signs', 'SyntaxError', () => pair(ECDH, ['deriveBits', 'sign'])],
    ['an unknown usage', 'TypeError', () => pair(ECDH, ['derive'])],
    ['usages as a string', 'TypeError', () => pair(ECDSA, 'sign')],
    ['usages left out', 'TypeError', () => subtle.generateKey(ECDSA, true)],
    ['no curve', 'TypeError', () => pair('ECDH', DERIVE)],
    ['no name', 'TypeError', () => pair({ namedCurve }, DERIVE)],
    ['an unknown curve', 'NotSupportedError', () => pair({ ...ECDH, namedCurve: 'P-255' }, DERIVE)],
    ['an unknown algorithm', 'NotSupportedError', () => pair({ ...ECDH, name: 'ECMQV' }, DERIVE)],
    ['an unknown member', ECDH, async () => (await pair({ ...ECDH, other: 1 }, DERIVE)).publicKey.algorithm],

    ['the lengths', [2 * orderBytes, 2 * fieldBytes + 1, 4], () => [signature.length, raw.length, raw[0]]],
    ['results are ArrayBuffers', [true, true, true], async () => (await Promise.all([bits(8), subtle.sign(SHA256, signer.privateKey, data), subtle.exportKey('raw', bob.publicKey)])).map((it) => it instanceof ArrayBuffer)],
    ['a signature', true, () => verifies(signer.publicKey)],
    ['two signatures differ', false, async () => same(signature, await subtle.sign(SHA256, signer.privateKey, data))],
    ...['SHA-1', 'sha-384', { name: 'SHA-512' }].map((hash) => [`the hash ${JSON.stringify(hash)}`, [true, false], async () => {
      const made = await subtle.sign({ name: 'ecdsa', hash }, signer.privateKey, data);
      return [await subtle.verify({ name: 'ECDSA', hash }, signer.publicKey, made, data), await verifies(signer.publicKey, made)];
    }]),
    ['another message', false, () => verifies(signer.publicKey, signature, flipped(data))],
    ['another signature', false, () => verifies(signer.publicKey, flipped(signature))],
    ['another key', false, () => verifies(stranger.publicKey)],
    ['a short signature', false, () => verifies(signer.publicKey, signature.subarray(1))],
    ['an empty signature', false, () => verifies(signer.publicKey, new ArrayBuffer(0))],
    ['a signature of zeros', false, () => verifies(signer.publicKey, new Uint8Array(signature.length))],
    ['an empty message', true, async () => verifies(signer.publicKey, await subtle.sign(SHA256, signer.privateKey, new ArrayBuffer(0)), new Uint8Array(0))],
    ['data as an ArrayBuffer', true, () => verifies(signer.publicKey, signature.buffer, data.buffer)],
    ['data as 32-bit words', true, () => verifies(signer.publicKey, signature, new Uint32Array(data.buffer))],
    ['data as part of a buffer', true, () => verifies(signer.publicKey, signature, new DataView(Uint8Array.of(9, ...data, 9).buffer, 1, 8))],
    ['data that changes after the call', true, async () => {
      const changing = data.slice();
      const made = subtle.sign(SHA256, signer.privateKey, changing);
      changing.fill(0);
      return verifies(signer.publicKey, await made);
    }],
    ['data in shared memory', 'TypeError', () => verifies(signer.publicKey, signature, new Uint8Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer))],
    ['data as a string', 'TypeError', () => subtle.sign(SHA256, signer.privateKey, 'text')],
    ['data as an array', 'TypeError', () => verifies(signer.publicKey, [...signature])],
    ['no hash', 'TypeError', () => subtle.sign('ECDSA', signer.privateKey, data)],
    ['SHA-224', 'NotSupportedError', () => subtle.sign({ name: 'ECDSA', hash: 'SHA-224' }, signer.privateKey, data)],
    ['signing with a public key', 'InvalidAccessError', () => subtle.sign(SHA256, signer.publicKey, data)],
    ['verifying with a private key', 'InvalidAccessError', () => verifies(signer.privateKey)],
    ['signing with an ECDH key', 'InvalidAccessError', () => subtle.sign(SHA256, alice.privateKey, data)],
    ['signing by HMAC', 'InvalidAccessError', () => subtle.sign('HMAC', signer.privateKey, data)],
    ['signing by ECDH', 'NotSupportedError', () => subtle.sign(ECDH, alice.privateKey, data)],
    ['signing with a copy of a key', 'TypeError', () => subtle.sign(SHA256, { ...signer.privateKey }, data)],
    ['verifying with no usage', 'InvalidAccessError', async () => verifies(await read('raw', raw, []))],
    ['a usage pushed onto a key', 'InvalidAccessError', async () => {
      const key = await read('raw', raw, []);
      key.usages.push('verify');
      return verifies(key);
    }, DISPUTED],
    ['encrypting', 'InvalidAccessError', () => subtle.encrypt(GCM, bob.publicKey, data)],
    ['decrypting', 'InvalidAccessError', () => subtle.decrypt(GCM, bob.privateKey, new Uint8Array(32))],

    ['both sides agree', true, async () => same(secret, await bits(8 * fieldBytes, alice.publicKey, bob.privateKey))],
    ['a length of null', true, async () => same(secret, await bits(null))],
    ['no length', true, async () => same(secret, await subtle.deriveBits(withBob, alice.privateKey)), DISPUTED],
    ['128 bits', true, async () => same(secret.slice(0, 16), await bits(128))],
    ['0 bits', 0, async () => (await bits(0)).byteLength, DISPUTED],
    ['lengths that end within a byte', true, async () => {
      const lengths = Array.from({ length: 64 }, (_, i) => 9 + i);
      const prefix = (length) => secret.slice(0, Math.ceil(length / 8)).map((byte, i) => byte & (0xff00 >> Math.min(8, length - 8 * i)));
      return (await Promise.all(lengths.map(async (it) => same(prefix(it), await bits(it))))).every(Boolean);
    }],
    ['too many bits', 'OperationError', () => bits(8 * fieldBytes + 8)],
    ['no peer', 'TypeError', () => subtle.deriveBits(ECDH, alice.privateKey, 8)],
    ['a peer as bytes', 'TypeError', () => bits(8, raw)],
    ['a private peer', 'InvalidAccessError', () => bits(8, bob.privateKey)],
    ['an ECDSA peer', 'InvalidAccessError', () => bits(8, signer.publicKey)],
    ['an HMAC peer', 'InvalidAccessError', () => bits(8, hmac)],
    ['a peer on another curve', 'InvalidAccessError', () => bits(8, elsewhere.publicKey)],
    ['a peer on P-384', 'InvalidAccessError', () => bits(8, p384.publicKey)],
    ['a base key on P-384', 'InvalidAccessError', () => bits(8, bob.publicKey, p384.privateKey)],
    ['a public base key', 'InvalidAccessError', () => bits(8, bob.publicKey, alice.publicKey)],
    ['an ECDSA base key', 'InvalidAccessError', () => bits(8, bob.publicKey, signer.privateKey)],
    ['agreeing by X25519', 'InvalidAccessError', () => subtle.deriveBits({ ...withBob, name: 'X25519' }, alice.privateKey, 8)],
    ['deriving by HKDF', 'InvalidAccessError', () => subtle.deriveBits({ name: 'HKDF', hash: 'SHA-256', salt: data, info: data }, alice.privateKey, 8)],
    ['bits from a key for keys', 'InvalidAccessError', async () => bits(8, bob.publicKey, (await pair(ECDH, ['deriveKey'])).privateKey)],
    ['a key from a key for bits', 'InvalidAccessError', async () => derive(AES, ['encrypt'], (await pair(ECDH, ['deriveBits'])).privateKey)],
    ["a derived key is the platform's", [true, ['secret', true, AES, ['encrypt']]], async () => {
      const key = structuredClone(await derive(AES, ['encrypt']));
      return [same(secret.slice(0, 16), await crypto.subtle.exportKey('raw', key)), describe(key)];
    }],
    ['an HMAC key', true, async () => same(secret.slice(0, 20), await subtle.exportKey('raw', await derive({ name: 'HMAC', hash: 'SHA-1', length: 160 }, SIGN)))],
    ['an HMAC key of a whole block', 'OperationError', () => derive({ name: 'HMAC', hash: 'SHA-512' }, SIGN)],
    ['an empty HMAC key', 'TypeError', () => derive({ name: 'HMAC', hash: 'SHA-256', length: 0 }, SIGN), DISPUTED],
    ['an HKDF key has the whole secret', true, async () => {
      const keys = [subtle.deriveKey(withBob, alice.privateKey, 'HKDF', false, DERIVE), subtle.importKey('raw', secret, 'HKDF', false, DERIVE)];
      const expand = async (key) => subtle.deriveBits({ name: 'HKDF', hash: 'SHA-256', salt: data, info: data }, await key, 256);
      return same(...(await Promise.all(keys.map(expand))));
    }],
    ['an extractable HKDF key', 'SyntaxError', () => derive('HKDF', DERIVE)],
    ['an AES key of 100 bits', 'OperationError', () => derive({ ...AES, length: 100 }, ['encrypt'])],
    ['an AES key of -1 bits', 'TypeError', () => derive({ ...AES, length: -1 }, ['encrypt'])],
    ['an AES key of no length', 'TypeError', () => derive('AES-GCM', ['encrypt'])],
    ['an AES key that signs', 'SyntaxError', () => derive(AES, SIGN)],
    ['an AES key with no usage', 'SyntaxError', () => derive(AES, [])],
    ['a derived ECDSA key', 'NotSupportedError', () => derive(ECDSA, SIGN)],

    ['raw', true, async () => verifies(await read('raw', raw, ['verify']))],
    ['spki', true, async () => verifies(await read('spki', spki.buffer, ['verify']))],
    ['pkcs8', true, async () => signs(await read('pkcs8', pkcs8, ['sign']))],
    ['a private JWK', true, async () => signs(await readJwk({ use: 'sig', kid: 'other members pass' }))],
    ['a public JWK', true, async () => verifies(await read('jwk', publicJwk, ['verify']))],
    ["a JWK's members", [['crv', 'd', 'ext', 'key_ops', 'kty', 'x', 'y'], namedCurve, true, ['sign'], 'EC', false], () => [Object.keys(jwk).sort(), jwk.crv, jwk.ext, jwk.key_ops, jwk.kty, 'd' in publicJwk]],
    ["a JWK's widths", [orderBytes, fieldBytes, fieldBytes], () => [jwk.d, jwk.x, jwk.y].map((text) => Math.floor((3 * text.length) / 4))],
    ['a key is not its export', true, async () => {
      new Uint8Array(await subtle.exportKey('raw', signer.publicKey)).fill(0);
      return verifies(signer.publicKey);
    }],
    ['a compressed point', 2 * fieldBytes + 1, async () => (await subtle.exportKey('raw', await read('raw', Uint8Array.of(2, ...raw.subarray(1, 1 + fieldBytes)), []))).byteLength],
    ['a hybrid point', 'DataError', () => Promise.any([6, 7].map((prefix) => read('raw', Uint8Array.of(prefix, ...raw.subarray(1)), []))).then(describe, ({ errors }) => errors[0].name), DISPUTED],
    ['a point off the curve', 'DataError', () => read('raw', flipped(raw), [])],
    ['a point with no prefix', 'DataError', () => read('raw', raw.subarray(1), [])],
    ['the point at infinity', 'DataError', () => read('raw', Uint8Array.of(0), [])],
    ['no point', 'DataError', () => read('raw', new ArrayBuffer(0), [])],
    ['spki off the curve', 'DataError', () => read('spki', flipped(spki), [])],
    ['spki cut off', 'DataError', () => read('spki', spki.slice(0, -1), [])],
    ['spki with a byte after it', 'DataError', () => read('spki', Uint8Array.of(...spki, 0), []), DISPUTED],
    ['spki as base64', 'DataError', () => read('spki', new TextEncoder().encode(btoa(String.fromCharCode(...spki))), [])],
    ['spki on another curve', 'DataError', async () => read('spki', await subtle.exportKey('spki', elsewhere.publicKey), [])],
    ['spki on P-384', 'DataError', async () => read('spki', await subtle.exportKey('spki', p384.publicKey), [])],
    ['spki as P-384', 'DataError', () => read('spki', spki, [], { ...ECDSA, namedCurve: 'P-384' })],
    ['pkcs8 as spki', 'DataError', () => read('spki', pkcs8, [])],
    ['spki as pkcs8', 'DataError', () => read('pkcs8', spki, ['sign'])],
    ['pkcs8 with no usage', 'SyntaxError', () => read('pkcs8', pkcs8, [])],
    ['pkcs8 that verifies', 'SyntaxError', () => read('pkcs8', pkcs8, SIGN)],
    ['spki that signs', 'SyntaxError', () => read('spki', spki, ['sign'])],
    ['a public ECDH key with a usage', 'SyntaxError', () => read('raw', raw, ['deriveBits'], ECDH)],
    ['an unknown format', 'TypeError', () => read('pem', spki, [])],
    ['a JWK as raw', 'TypeError', () => read('raw', publicJwk, [])],
    ['bytes as a JWK', 'TypeError', () => read('jwk', raw, []), DISPUTED],
    ['a string as a JWK', 'TypeError', () => read('jwk', JSON.stringify(publicJwk), [])],
    ['a private JWK that verifies', 'SyntaxError', () => read('jwk', { ...jwk, key_ops: SIGN }, ['verify'])],
    ['a JWK for ECDH', ['private', true, ECDH, DERIVE], async () => describe(await read('jwk', { ...jwk, use: 'enc', alg: 'ECDH-ES', key_ops: DERIVE }, DERIVE, ECDH))],
    ...Object.entries({
      'of RSA': { kty: 'RSA' },
      'on another curve': { crv: otherCurve },
      'with no curve': { crv: undefined },
      'for encryption': { use: 'enc' },
      'for ES384': { alg: 'ES384' },
      'that lacks the operation': { key_ops: ['verify'] },
      'with an operation twice': { key_ops: ['sign', 'sign'] },
      'that is not extractable': { ext: false },
      'with no y': { y: undefined },
      'off the curve': { y: strangerJwk.y },
      "with another key's d": { d: strangerJwk.d },
      'with a short d': { d: jwk.d.slice(4) },
      'with a character that is not base64url': { x: `*${jwk.x.slice(1)}` },
    }).map(([title, changes]) => [`a JWK ${title}`, 'DataError', () => readJwk(changes)]),
    ['a JWK with a d of zero', 'DataError', () => readJwk({ d: 'A'.repeat(jwk.d.length) }), DISPUTED],
    ['exporting a locked key', 'InvalidAccessError', () => subtle.exportKey('jwk', locked.privateKey), DISPUTED],
    ['exporting a locked public key', 'InvalidAccessError', async () => subtle.exportKey('raw', await subtle.importKey('raw', raw, ECDSA, false, [])), DISPUTED],
    ['a private key as raw', 'InvalidAccessError', () => subtle.exportKey('raw', signer.privateKey)],
    ['a private key as spki', 'InvalidAccessError', () => subtle.exportKey('spki', signer.privateKey)],
    ['a public key as pkcs8', 'InvalidAccessError', () => subtle.exportKey('pkcs8', signer.publicKey)],
    ['exporting in an unknown format', 'TypeError', () => subtle.exportKey('SPKI', signer.publicKey)],

    ...['pkcs8', 'jwk'].map((format) => [`a private key wrapped as ${format}`, [true, false], async () => {
      const key = await unwrap(format, await wrap(format, signer.privateKey), ['sign']);
      return [await signs(key), key.extractable];
    }]),
    ...['raw', 'spki', 'jwk'].map((format) => [`a public key wrapped as ${format}`, true, async () => verifies(await unwrap(format, await wrap(format, signer.publicKey), ['verify']))]),
    ['wrapping is encrypting', true, async () => {
      const key = await subtle.generateKey(AES, false, ['wrapKey', 'decrypt']);
      return same(pkcs8, await subtle.decrypt(GCM, key, await subtle.wrapKey('pkcs8', signer.privateKey, key, GCM)));
    }],
    ['a JWK under AES-KW', true, async () => {
      const key = await derive({ name: 'AES-KW', length: 128 }, ['wrapKey', 'unwrapKey']);
      const wrapped = await subtle.wrapKey('jwk', signer.privateKey, key, 'AES-KW');
      return signs(await subtle.unwrapKey('jwk', wrapped, key, 'AES-KW', ECDSA, false, ['sign']));
    }, DISPUTED],
    ['wrapping a locked key', 'InvalidAccessError', () => wrap('pkcs8', locked.privateKey), DISPUTED],
    ['wrapping with a key that only encrypts', 'InvalidAccessError', async () => subtle.wrapKey('pkcs8', signer.privateKey, await derive(AES, ['encrypt']), GCM)],
    ['wrapping with an ECDH key', 'InvalidAccessError', () => subtle.wrapKey('raw', hmac, bob.publicKey, GCM)],
    ['unwrapping with an ECDH key', 'InvalidAccessError', () => subtle.unwrapKey('raw', raw, bob.privateKey, GCM, AES, true, ['encrypt'])],
    ['unwrapping a changed key', 'OperationError', async () => unwrap('pkcs8', flipped(await wrap('pkcs8', signer.privateKey)), ['sign'])],
    ['unwrapping pkcs8 as a JWK', 'DataError', async () => unwrap('jwk', await wrap('pkcs8', signer.privateKey), ['sign'])],
    ['unwrapping with a wrong usage', 'SyntaxError', async () => unwrap('pkcs8', await wrap('pkcs8', signer.privateKey), ['verify'])],
  ];

  const results = [];
  for (const [title, expected, program, isDisputed = false] of programs) {
    // A method that throws, where it should reject, ends the run.
    const outcome = await Promise.resolve(program()).catch((error) => error.name);
    results.push({ title, expected, outcome, isDisputed });
  }
  return results;
}
