// What the demo's workbench makes of key files and certificates, without a browser.
import { generateKeyPairSync } from 'node:crypto';
import { sect163k1, sect283k1 } from 'binary-curves';
import { exportSecretKey } from 'binary-curves/keys';
import { describe, expect, test } from 'vitest';
import { verdictsOn } from '../../web-demo/src/workbench/certificates.ts';
import { hasSigned } from '../../web-demo/src/workbench/keys/files.ts';
import { sameCurve } from '../../web-demo/src/workbench/keys/key.ts';
import { hex, seededKeyPair } from '../support/bytes.js';
import { custom } from '../support/custom-curve.js';
import { certificate, certificateRequest, opensslKey, pem, sec1, spki } from '../support/key-files.js';
import { readOwnVectors } from '../support/vectors.js';
import { causeOf, read } from './read.js';

test.each(readOwnVectors('key-files.json').cases)(
  'the file $kind gives its key, or a cause in plain words',
  async (file) => {
    const { key, doubt, choices } = await read(
      file.text ?? file.hex,
      file.passphrase && { passphrase: file.passphrase },
    );
    if (file.kind === 'dstu4145') expect(key.dstu).toBeDefined();
    else if (file.kind === 'jks') expect(key.secretKey).toBeDefined();
    else if (file.kind === 'chain-root-first') expect([key, choices.length]).toEqual([undefined, 2]);
    else if (key || /read|decrypt/.test(file.must)) expect(key ? hex(key.publicKey) : doubt).toBe(file.publicKey);
    else expect(doubt).toMatch(new RegExp(file.words));
  },
);

test.each(readOwnVectors('containers.json').cases.filter(({ publicKey, must }) => publicKey && must !== 'verify'))(
  'the container $kind offers its key',
  async ({ kind, base64, publicKey, passphrase, keyPassphrase }) => {
    const { key, choices } = await read(base64, { passphrase, keyPassphrase });
    // Of two secret keys, neither is taken unasked, even if the page can use only one.
    const hasTwo = /two|beside/.test(kind);
    expect(key && hex(key.publicKey)).toBe(hasTwo ? undefined : publicKey);
    if (hasTwo) expect(choices.map((it) => it.key?.secretKey && hex(it.key.publicKey))).toContain(publicKey);
  },
);

test('a signed document without its signer gives no key', async () => {
  const { base64 } = readOwnVectors('containers.json').cases.find(({ kind }) => kind === 'dstu-p7s-signer-absent');
  expect((await read(base64)).key).toBeUndefined();
});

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

test('a compressed point, bare or in a file, comes with a warning', async () => {
  const { parameters, pointAs } = opensslKey('sect409r1');
  for (const format of ['compressed', 'uncompressed']) {
    for (const input of [pointAs(format), spki(parameters, pointAs(format))]) {
      const { key } = await read(input, { curve: (await read(pointAs('uncompressed'))).key.curve });
      expect(/cannot show a typo/.test(key.warning)).toBe(format === 'compressed');
    }
  }
});

describe('certificates', () => {
  const [root, middle, device, stranger] = [0, 1, 2, 3].map(() => opensslKey('sect163k1'));
  const rsa = generateKeyPairSync('rsa', { modulusLength: 512 });
  const issued = (key, name, issuer = name, by = key) =>
    certificate(key.privateKey, name, { issuer, issuerKey: by.privateKey });
  const [ROOT, MIDDLE, LEAF, FORGED, FALSE_MIDDLE, UNDER_RSA, RSA] = [
    issued(root, 'root'),
    issued(middle, 'middle', 'root', root),
    issued(device, 'device', 'middle', middle),
    issued(device, 'device', 'middle', stranger),
    issued(stranger, 'middle'),
    issued(device, 'device', 'rsa', rsa),
    issued(rsa, 'rsa'),
  ].map((der) => pem('CERTIFICATE', der));
  const SECRET = device.file('pkcs8');

  test.each([
    ['against its issuer', MIDDLE, LEAF, /^✓ Their certificate “device” is signed by “middle” in the other box\.$/],
    ['with the boxes swapped', LEAF, MIDDLE, /^✓ Your certificate “device” is signed by “middle”/],
    ['against a root', ROOT, MIDDLE, /^✓ Their certificate “middle” is signed by “root”/],
    ['against a bare key', hex(middle.publicKey), LEAF, /^✓ Their .* by the key in the other box/],
    ["against its issuer's secret key", middle.file('sec1'), LEAF, /^✓ Their/],
    ["against its issuer's chain", MIDDLE + ROOT, LEAF, /^✓ Their .* by “middle” in the other box/],
    ['beside its secret key', SECRET + LEAF, MIDDLE, /^✓ Your certificate “device”/],
    ['that is forged', FORGED, MIDDLE, /^✗ Your certificate “device” is not signed by “middle”/],
    ['that brings a false issuer', MIDDLE, FORGED + FALSE_MIDDLE, /^✗ Their certificate “device”/],
    ['against a wrong key', stranger.file('spki'), LEAF, /^✗ Their .* by the key in the other box/],
    ['in ECDH with a secret key', stranger.file('pkcs8'), LEAF, /^Their .* is not checked.*issuer, “middle”/],
    ['in ECDH with a public key', SECRET + LEAF, stranger.file('spki'), /^Your .* is not checked/],
    ['with only its own chain', '', LEAF + MIDDLE, /^Their .* by “middle” in its own file\. Nothing else/],
    ['that signs itself', '', ROOT, /^Their .* by its own key\. Nothing else/],
    [
      'that is a request',
      '',
      pem('CERTIFICATE REQUEST', certificateRequest(device.privateKey, 'new')),
      /“new” is signed by its own/,
    ],
    ['under RSA', '', UNDER_RSA + RSA, /^Their .* could not be checked/],
    ['for another key than its file has', SECRET + MIDDLE, '', /^Your key has no certificate in its file/],
  ])('has one verdict %s', async (_, own, peer, expected) => {
    const keys = { own: own ? (await read(own)).key : undefined, peer: peer ? (await read(peer)).key : undefined };
    expect(verdictsOn(keys, hasSigned).map(({ text }) => text)).toEqual([expect.stringMatching(expected)]);
  });

  test('a root is not vouched for by its own copy in a chain', async () => {
    const keys = { own: (await read(ROOT)).key, peer: (await read(LEAF + MIDDLE + ROOT)).key };
    expect(verdictsOn(keys, hasSigned).map(({ tone }) => tone)).toEqual(['idle', 'idle']);
  });
});
