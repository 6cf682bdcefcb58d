// What the demo's workbench makes of a key, without a browser. It may refuse or ask, but never guess.
import { generateKeyPairSync } from 'node:crypto';
import { getCurve, sect163k1, sect283k1, sect409r1, sect571k1 } from 'binary-curves';
import { decryptKey, exportSecretKey } from 'binary-curves/keys';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { describe, expect, test } from 'vitest';
import { messageOf } from '../../web-demo/src/shared/errors.ts';
import { sameCurve } from '../../web-demo/src/workbench/keys/key.ts';
import { readKey } from '../../web-demo/src/workbench/keys/read-key.ts';
import { masked, tinySecretKey } from '../../web-demo/src/workbench/keys/tiny.ts';
import { findBytes } from '../../web-demo/src/workbench/text/find-bytes.ts';
import { fromHex, hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { custom } from '../support/custom-curve.js';
import { opensslKey, sec1 } from '../support/key-files.js';
import { asWords, NOTATIONS } from '../support/notations.js';
import { readOwnVectors } from '../support/vectors.js';

const FOR_PROGRAMMERS = /binary-curves|\b[a-z]+[A-Z]\w|Uint8Array|\bpass\b|\boption\b|scalar\.|JSON\.parse/;

/** `{ key }`, or `{ cause }` with the `readings` that the visitor may choose from. */
async function read(input, hints = {}) {
  const text = typeof input === 'string' ? input : hex(input);
  try {
    return { key: await readKey(text, findBytes(text), hints) };
  } catch (error) {
    expect(messageOf(error)).not.toMatch(FOR_PROGRAMMERS);
    return { cause: messageOf(error), readings: error.readings ?? [] };
  }
}

const causeOf = async (input, hints) => (await read(input, hints)).cause;

describe.each(readOwnVectors('tiny-ecdh-cofactor.json').cases)('tiny-ECDH-c on $curve', (vector) => {
  const curve = getCurve(vector.curve);
  const tiny = tinyEcdh(curve);
  const [random, secret, point] = [vector.randomBytes, vector.secretKey, vector.publicKey].map(fromHex);
  const publicKey = tiny.publicKeyToSec1(point);
  const hints = { curve, layout: 'tiny-secret' };

  test('keys are read in every notation, and as words', async () => {
    for (const write of [...Object.values(NOTATIONS), asWords]) {
      expect((await read(write(secret), hints)).key).toMatchObject({ publicKey, isTiny: true });
      expect((await read(write(point))).key).toMatchObject({ curve, publicKey, isTiny: true });
    }
  });

  test('a secret from before the mask is a question', async () => {
    const { cause, readings } = await read(random, hints);
    expect(cause).toContain('ecdh_generate_keys clears');
    expect(readings.map(({ secretKey }) => secretKey)).toEqual([secret, random].map(tiny.secretKeyToSec1));
  });

  test('no part of a secret is taken for a key', async () => {
    for (let length = 1; length < secret.length; length++) {
      for (const layout of [undefined, 'tiny-secret']) {
        expect(await causeOf(secret.subarray(0, length), { curve, layout })).toMatch(/cut|half/);
      }
    }
  });

  test('the x of a public key is never taken for a secret', async () => {
    for (let seed = 0; seed < 8; seed++) {
      const whole = seededKeyPair(curve, seed).publicKey;
      const { sharedSecret: fieldBytes } = curve.lengths;
      const tinyX = tiny.publicKeyFromSec1(whole).subarray(0, secret.length);
      for (const half of [
        tinyX,
        whole.subarray(1, 1 + fieldBytes),
        whole.subarray(0, fieldBytes),
        whole.subarray(0, 1 + fieldBytes),
      ]) {
        expect(await causeOf(half, { curve })).toMatch(/(half|part) of a public key/);
      }
      expect((await read(whole.subarray(1 + fieldBytes), { curve, isTheirs: true })).key).toBeUndefined();
    }
  });

  test('any secret key can be exported, and a masked one comes back as it was', () => {
    expect(tinySecretKey(curve, tiny.secretKeyToSec1(secret))).toEqual(secret);
    const ends = [Uint8Array.of(1), curve.scalar.negate(Uint8Array.of(1))].map(curve.scalar.reduce);
    for (const secretKey of [
      ...ends,
      ...Array.from({ length: 32 }, (_, seed) => seededKeyPair(curve, seed).secretKey),
    ]) {
      const exported = tinySecretKey(curve, secretKey);
      expect(tiny.secretKeyToSec1(exported)).toEqual(secretKey);
    }
    expect([masked(curve, secret), masked(curve, random)]).toEqual([undefined, secret]);
  });
});

test('a short number is a key only if the visitor says so', async () => {
  const { secretKey } = seededKeyPair(sect283k1, 'short');
  const hints = { curve: sect283k1, layout: 'secret' };
  expect((await read(NOTATIONS["OpenSSL's block"](secretKey), hints)).key).toMatchObject({ secretKey });
  expect((await read(`00${hex(secretKey)}`, hints)).key).toMatchObject({ secretKey });

  const firstLine = NOTATIONS["OpenSSL's block"](secretKey).split('\n')[1];
  expect(await causeOf(firstLine, hints)).toMatch(/has 36 bytes.* This has 15: it may be cut short/);
  const { cause, readings } = await read(`0x${'123'.padStart(71, '0')}`, hints);
  expect(cause).toMatch(/two digits a byte/);
  expect(readings.map((key) => hex(key.secretKey))).toEqual(['123'.padStart(72, '0')]);
});

test('a key of another curve or kind than the menus say is named, whatever they say', async () => {
  const { file, publicKey, secretKey, parameters } = opensslKey('sect283k1');
  const fiftyTwoBytes = sec1(secretKey, parameters);
  expect(fiftyTwoBytes).toHaveLength(sect409r1.lengths.secretKey);
  const others = ['rsa', 'ed25519'].map((type) => generateKeyPairSync(type, { modulusLength: 512 }));

  for (const layout of [undefined, 'public', 'tiny-public', 'secret', 'tiny-secret']) {
    for (const point of [publicKey, publicKey.subarray(1), tinyEcdh(sect283k1).publicKeyFromSec1(publicKey)]) {
      expect(await causeOf(point, { curve: sect571k1, layout })).toMatch(/public key on sect283k1.*says sect571k1/);
    }
    expect(await causeOf(fiftyTwoBytes, { curve: sect409r1, layout })).toMatch(/is sect283k1.*says sect409r1/);
    const hints = { curve: sect283k1, layout };
    for (const type of ['sec1', 'pkcs8', 'spki']) {
      expect(await causeOf(file(type, 'der').subarray(0, 36), hints)).toMatch(/cut off/);
    }
    for (const [index, cause] of [/RSA/, /25519/].entries()) {
      expect(await causeOf(others[index].privateKey.export({ type: 'pkcs8', format: 'der' }), hints)).toMatch(cause);
      expect(await causeOf(others[index].publicKey.export({ type: 'spki', format: 'der' }), hints)).toMatch(cause);
    }
  }
  expect(await causeOf(publicKey, { curve: sect283k1, layout: 'secret' })).toMatch(/public key.*says “Secret key/);
});

test.each(readOwnVectors('key-files.json').cases)(
  'the file $kind gives its key, or a cause in plain words',
  async (file) => {
    const decrypt = async (encrypted) => decryptKey(encrypted, file.passphrase);
    const { key, cause } = await read(file.text ?? file.hex, { decrypt });
    if (file.kind === 'dstu4145') expect(key.isDstu).toBe(true);
    else if (key || /read|decrypt/.test(file.must)) expect(key ? hex(key.publicKey) : cause).toBe(file.publicKey);
    else expect(cause).toMatch(new RegExp(file.words));
  },
);

test('a file with no curve takes the one in the menu', async () => {
  const { secretKey } = seededKeyPair(sect283k1, 'bare');
  expect(await causeOf(sec1(secretKey))).toMatch(/which curve.*menu/);
  expect((await read(sec1(secretKey), { curve: sect283k1 })).key).toMatchObject({ secretKey });
});

test('a file on a custom curve is read with a warning, and is not mixed up with a curve of the same order', async () => {
  const { secretKey, publicKey } = seededKeyPair(custom, 'custom');
  const { key } = await read(exportSecretKey(custom, secretKey));
  expect(key).toMatchObject({ secretKey, publicKey, warning: expect.stringContaining('curve of its own') });
  expect([custom, sect163k1].map((curve) => sameCurve(key.curve, curve))).toEqual([true, false]);
});

test('bytes of any length get a key, a question or a cause in plain words', async () => {
  for (let length = 1; length <= 150; length++) {
    for (const layout of [undefined, 'public', 'tiny-public', 'secret']) {
      const { key, cause } = await read(seededBytes(length, length), { curve: sect283k1, layout });
      expect(key ? length : cause).toSatisfy((outcome) => outcome === 36 || /\w+ \w+.*[.?]$/.test(outcome));
    }
  }
});
