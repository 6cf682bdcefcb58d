// What the demo's workbench makes of a key, without a browser. It may refuse or ask, but never guess.
import { generateKeyPairSync } from 'node:crypto';
import { getCurve, sect163k1, sect163r2, sect283k1, sect409r1, sect571k1 } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { describe, expect, test } from 'vitest';
import { findBytes, UNKNOWN_FORM } from '../../web-demo/src/workbench/find-bytes.ts';
import { readNumber } from '../../web-demo/src/workbench/keys/numbers.ts';
import { masked, tinySecretKey } from '../../web-demo/src/workbench/keys/tiny.ts';
import { concat, fromHex, hex, seededBytes, seededKeyPair } from '../support/bytes.js';
import { opensslKey, sec1 } from '../support/key-files.js';
import { readOwnVectors } from '../support/vectors.js';
import { asWords, NOTATIONS, UNKNOWN_FORMS } from './notations.js';
import { causeOf, read } from './read.js';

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
    const { doubt, choices } = await read(random, hints);
    expect(doubt).toContain('ecdh_generate_keys clears');
    expect(choices.map(({ key }) => key.secretKey)).toEqual([secret, random].map(tiny.secretKeyToSec1));
  });

  test('no cut of a secret key, in any layout or notation, gives another key', () => {
    const number = tiny.secretKeyToSec1(secret);
    const spacedWords = (bytes) => `prv: ${asWords(bytes).match(/0x\w+/g).join(' ')}`;
    // How a notation reads does not depend on the curve, so the larger curves take only three.
    const few = ['plain hex', 'spaced bytes', 'base64'].map((name) => NOTATIONS[name]);
    const notations = curve.name.includes('163') ? Object.values(NOTATIONS) : few;
    const texts = [
      ...[...notations, asWords, spacedWords].map((write) => ['tiny-secret', write(secret)]),
      ...notations.map((write) => ['secret', write(number)]),
      ...notations.map((write) => ['secret', write(concat(new Uint8Array(secret.length - number.length), number))]),
      ['secret', hex(concat([0], number))],
    ];
    const seen = new Set();
    for (const [layout, text] of texts) {
      for (let at = 1; at < text.length; at++) {
        for (const cut of [text.slice(0, at), text.slice(at)]) {
          const found = findBytes(cut);
          const id = found && `${layout} ${hex(found.bytes)} ${found.isPadded} ${found.isWordArray} ${!found.words}`;
          if (!found || seen.has(id)) continue;
          seen.add(id);
          for (const hints of [{ layout }, {}])
            expect(readNumber(found, curve, hints)?.key?.secretKey ?? number, cut).toEqual(number);
        }
      }
    }
    expect(seen.size).toBeGreaterThan(6 * secret.length);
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

test('bytes that are short of a digit or not of the exact length are a key only if the visitor says so', async () => {
  const { secretKey } = seededKeyPair(sect283k1, 'short');
  expect((await read(secretKey, { curve: sect283k1, layout: 'secret' })).key).toMatchObject({ secretKey });
  for (const [curve, text, cause] of [
    [sect163r2, 'prv: 0x90d58419 0xb111c8b0 0x89ad13e4 0xd7fd437d 0x7132176b 0x0000000', /short of a digit/],
    [sect163k1, '00000003bf3e6ffa350d04c77db98f6a030cf0d4b716c2', /21 bytes \(24 in tiny-ECDH-c\), and this has 23/],
    [sect163k1, '00000003bf3e6ffa350d04c77db98f6a030cf0d4b7', /padded key that was cut short/],
    [sect283k1, `00${hex(secretKey)}`, /has 36 bytes, and this has 37/],
    [sect283k1, hex(secretKey).slice(1), /short of a digit/],
  ]) {
    const { key, doubt, choices } = await read(text, { curve });
    expect([key, doubt, choices.length > 0]).toEqual([undefined, expect.stringMatching(cause), true]);
  }
  expect(await read('24', { curve: sect163k1 })).toEqual({ doubt: expect.stringMatching(/This has 1: it may be cut/) });
});

test.each(Object.entries(UNKNOWN_FORMS))('text with %s gets the one message, and offers nothing', async (_, write) => {
  expect(await read(write(seededBytes('key', 36)), { curve: sect283k1 })).toEqual({ doubt: UNKNOWN_FORM });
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

test('bytes of any length get a key, a question or a cause in plain words', async () => {
  for (let length = 1; length <= 150; length++) {
    for (const layout of [undefined, 'public', 'tiny-public', 'secret']) {
      const { key, doubt } = await read(seededBytes(length, length), { curve: sect283k1, layout });
      expect(key ? length : doubt).toSatisfy((outcome) => outcome === 36 || /\w+ \w+.*[.?]$/.test(outcome));
    }
  }
});
