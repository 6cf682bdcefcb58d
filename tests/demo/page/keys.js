// The workbench's two keys, Convert and Derive. The suites in the folder above cover the readings in depth.
import { diffieHellman, generateKeyPairSync } from 'node:crypto';
import { curve2251, sect283k1 } from 'binary-curves';
import { exportPublicKey, exportSecretKey } from 'binary-curves/keys';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { describe, expect, test } from 'vitest';
import { fromHex, hex, seededKeyPair } from '../../support/bytes.js';
import { custom } from '../../support/custom-curve.js';
import { readOwnVectors } from '../../support/vectors.js';
import { asWords, NOTATIONS } from '../notations.js';
import { button, downloadFrom, drop, MARKUP, open, page, shows, text, upload } from './session.js';

const NO_SECRET = 'Needs your secret key';
const convertTo = (label) => page.selectOption('#convert-format', { label });
const outputs = (tool, expected) => expect.poll(() => text(`#${tool}-output`), { timeout: 30_000 }).toBe(expected);

describe('keys', () => {
  test("reads OpenSSL's files, converts them and derives", async () => {
    await open();
    const [own, peer] = [0, 1].map(() => generateKeyPairSync('ec', { namedCurve: 'sect233r1' }));
    await page.fill('#own textarea', own.privateKey.export({ type: 'sec1', format: 'pem' }));
    await shows('#own .summary', /Valid secret key sect233r1 .* PEM/);
    await drop('#peer textarea', { 'peer.der': peer.publicKey.export({ type: 'spki', format: 'der' }) });
    await shows('#peer .summary', /Valid public key sect233r1 .* DER/);

    await outputs('derive', hex(diffieHellman({ ...own, publicKey: peer.publicKey })));
    await outputs('convert', own.publicKey.export({ type: 'spki', format: 'pem' }));
    await convertTo('Secret key: PKCS#8 DER');
    const der = own.privateKey.export({ type: 'pkcs8', format: 'der' });
    expect(await downloadFrom(button('Download', '#convert'))).toEqual(der);
    await page.selectOption('#convert-key', 'peer');
    await shows('#convert-output', 'needs a secret key');
  });

  test("derives a device's secret from its dumps, asks about one from before the mask, and exports it", async () => {
    await open();
    const vector = readOwnVectors('tiny-ecdh-cofactor.json').cases.find(({ curve }) => curve === 'sect283k1');
    const [random, secret, peer] = [vector.randomBytes, vector.secretKey, vector.peerPublicKey].map(fromHex);
    await page.fill('#peer textarea', NOTATIONS.xxd(peer));
    await shows('#peer .summary', /Valid public key sect283k1 .*tiny-ECDH-c/);
    expect(await text('#peer .found')).toBe(`72 bytes, from a hex dump: ${vector.peerPublicKey}`);

    await page.fill('#own textarea', NOTATIONS['a label'](secret));
    await shows('#own .error', 'Choose its curve');
    await page.selectOption('#own .curve', 'sect283k1');
    await page.selectOption('#own .layout', 'tiny-secret');
    await outputs('derive', vector.shared);
    await page.fill('#own textarea', asWords(secret));
    await shows('#own .summary', '32-bit words');
    await outputs('derive', vector.shared);

    await page.fill('#own textarea', hex(random));
    await shows('#own .error', 'ecdh_generate_keys clears');
    expect([await text('#own .summary'), await text('#derive-output')]).toEqual([
      '',
      expect.stringContaining(NO_SECRET),
    ]);
    await page.getByRole('radio', { name: 'masked' }).check();
    await outputs('derive', vector.shared);
    await page.check('#derive-cofactor');
    await outputs('derive', vector.cofactorShared);
    await page.selectOption('#derive-form', 'plain');
    await shows('#derive-note', 'derives the whole point, not this');

    await convertTo('Public key: tiny-ECDH-c');
    await outputs('convert', vector.publicKey);
    await convertTo('Secret key: tiny-ECDH-c');
    await outputs('convert', vector.secretKey);
    expect(await text('#convert-note')).toBe('');

    // An answer does not carry over to other bytes.
    await page.fill('#own textarea', hex(random.with(0, random[0] ^ 1)));
    await shows('#derive-output', NO_SECRET);

    // On this curve, half of all keys need the bit that the library clears.
    const unmaskable = tinyEcdh(sect283k1).secretKeyToSec1(secret.with(34, 0x80).with(35, 1));
    await page.fill('#own textarea', exportSecretKey(sect283k1, unmaskable));
    await shows('#convert-note', 'straight to ecdh_shared_secret');
  });

  test('derives on a custom curve, and on one that has no OID', async () => {
    await open();
    for (const curve of [curve2251, custom]) {
      const [own, peer] = ['own', 'peer'].map((seed) => seededKeyPair(curve, seed));
      await page.fill('#own textarea', exportSecretKey(curve, own.secretKey));
      await page.fill('#peer textarea', exportPublicKey(curve, peer.publicKey));
      await outputs('derive', hex(curve.computeSecret(peer.secretKey, own.publicKey)));
      expect((await text('#peer .summary')).includes('curve of its own')).toBe(curve === custom);
    }
    await button('Generate', '#own').click();
    await button('Sign with your key').click();
    await shows('#signing-result', 'Signed with your key on custom');
  });

  test('names what is wrong with a key, and shows markup as text', async () => {
    await open();
    const good = generateKeyPairSync('ec', { namedCurve: 'sect233k1' }).publicKey;
    const pem = (key) => key.export({ type: 'spki', format: 'pem' });
    for (const [pasted, message] of [
      [pem(generateKeyPairSync('ec', { namedCurve: 'P-256' }).publicKey), /prime/],
      [hex(good.export({ type: 'spki', format: 'der' })).slice(0, -10), /cut/],
      ['abc', /short of a digit/],
      [`04${'11'.repeat(60)}`, /no valid public key/],
      [MARKUP, /Paste the bytes alone/],
      [`-----BEGIN ${MARKUP}-----`, /\w/],
    ]) {
      await page.fill('#peer textarea', pasted);
      await shows('#peer .error', message);
      expect(await text('#peer .summary')).toBe('');
    }

    await page.fill('#peer textarea', pem(good));
    await page.selectOption('#own .curve', 'sect409r1');
    await button('Generate', '#own').click();
    await shows('#derive-output', 'different curves: sect409r1 and sect233k1');
  });

  test('a file that fails takes the old results away, and Undo brings back whatever was replaced', async () => {
    await open();
    const pasted = exportSecretKey(sect283k1, seededKeyPair(sect283k1, 'pasted').secretKey);
    await page.fill('#own textarea', pasted);
    await button('Generate', '#peer').click();
    await shows('#derive-output', /^[0-9a-f]{72}$/);
    const secret = await text('#derive-output');

    for (const [fail, message] of [
      [() => upload('#own input[type=file]', MARKUP, Buffer.alloc(2 ** 21 + 1)), `${MARKUP}: it is over 2 MB`],
      [() => drop('#own', { 'empty.pem': '' }), 'it is empty'],
      [() => drop('#own', { 'a.pem': pasted, 'b.pem': pasted }), '2 files were dropped'],
    ]) {
      await fail();
      await shows('#own .error', message);
      expect([await text('#own .summary'), await text('#derive-output')]).toEqual([
        '',
        expect.stringContaining(NO_SECRET),
      ]);
      await button('Undo', '#own').click();
      await outputs('derive', secret);
    }

    // Neither Undo nor Redo loses what is in the box.
    await button('Clear', '#own').click();
    await page.fill('#own textarea', 'typed');
    for (const [name, expected] of [
      ['Undo', pasted],
      ['Redo', 'typed'],
      ['Undo', pasted],
    ]) {
      await button(name, '#own').click();
      expect(await page.inputValue('#own textarea')).toBe(expected);
    }
    expect(await button('Undo', '#own').isDisabled()).toBe(true);
  });
});
