// The workbench's encrypted files and certificates.
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { fromHex, hex } from '../../support/bytes.js';
import { certificate, opensslKey, pem } from '../../support/key-files.js';
import { readOwnVectors } from '../../support/vectors.js';
import { button, downloadFrom, drop, open, page, shows, text } from './session.js';

describe('key files', () => {
  test('a passphrase opens encrypted PEM, DER and PKCS#12, and protects a file that OpenSSL reads', async () => {
    await open();
    const { cases } = readOwnVectors('key-files.json');
    await page.selectOption('#convert-format', { label: 'Secret key: big-endian number' });
    let file;
    for (const kind of ['encrypted-legacy', 'encrypted-der', 'p12']) {
      file = cases.find((each) => each.kind === kind);
      await drop('#own', { [kind]: file.text ?? fromHex(file.hex) });
      await shows('#own .passphrase:visible', 'This file is encrypted');
      expect([await text('#own .summary'), await page.inputValue('#own .passphrase input')]).toEqual(['', '']);
      await page.fill('#own .passphrase input', 'wrong');
      await button('Unlock', '#own').click();
      await shows('#own .passphrase', 'The passphrase is wrong');
      await page.fill('#own .passphrase input', file.passphrase);
      await page.keyboard.press('Enter');
      await shows('#own .summary', /Valid secret key sect163k1 .* encrypted/);
      await shows('#convert-output', file.secretKey);
    }
    await page.selectOption('#own .curve', 'sect163k1');
    await shows('#own .summary', 'Valid');

    await page.selectOption('#convert-format', { label: 'Secret key: encrypted PKCS#8 PEM' });
    await shows('#convert-output', 'Type a passphrase');
    await page.fill('#convert-passphrase', 'pâte à choux');
    const saved = await downloadFrom(button('Download', '#convert'));
    expect(String(saved)).toContain('BEGIN ENCRYPTED PRIVATE KEY');
    const key = createPrivateKey({ key: saved, passphrase: 'pâte à choux' });
    expect(hex(createPublicKey(key).export({ type: 'spki', format: 'der' }))).toContain(file.publicKey);
  });

  test('says who signed a certificate', async () => {
    await open();
    const [authority, device, stranger] = ['sect283k1', 'sect163k1', 'sect283k1'].map((name) => opensslKey(name));
    const results = () => page.locator('#certificate-results p').allTextContents();
    await drop('#peer', {
      'device.cer': certificate(device.privateKey, 'device', { issuer: 'ca', issuerKey: authority.privateKey }),
    });
    await shows('#certificate-results', "Put its issuer's certificate or key");
    await page.fill('#own textarea', stranger.file('spki'));
    await shows('#certificate-results', '✗ Their certificate is signed neither');
    await page.fill('#own textarea', pem('CERTIFICATE', certificate(authority.privateKey, 'ca')));
    await shows('#certificate-results', '✓ Their');
    expect(await results()).toEqual([
      '✓ Your certificate is signed by the key in it.',
      '✓ Their certificate is signed by your key.',
    ]);
    await page.fill('#own textarea', hex(authority.publicKey));
    await expect.poll(results).toEqual(['✓ Their certificate is signed by your key.']);
    await button('Clear', '#peer').click();
    await expect.poll(results).toEqual([]);
  });

  test('checks DSTU 4145 certificates, with code that it fetches for them, and keeps their keys out of ECDH', async () => {
    await open();
    const { root, customRoot, leaves } = readOwnVectors('dstu4145/bouncy-castle-files.json');
    const isFetched = () =>
      page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /dstu/.test(name)));
    await button('Generate', '#own').click();
    await shows('#own .summary', 'Valid');
    expect(await isFetched()).toBe(false);

    await drop('#peer', { 'leaf.cer': Buffer.from(leaves[0].certificate, 'base64') });
    await shows('#peer .summary', 'Valid DSTU 4145 public key dstu257');
    expect(await isFetched()).toBe(true);
    await shows('#derive-output', 'not for ECDH');
    await page.fill('#own textarea', customRoot);
    await shows('#own .summary', 'curve of its own');
    await shows('#certificate-results', '✗ Their certificate');
    await page.fill('#own textarea', root);
    for (const leaf of [leaves[0], leaves.at(-1)]) {
      await page.fill('#peer textarea', leaf.certificate);
      await shows('#certificate-results', /✓ Your certificate.*✓ Their certificate is signed by your key/);
    }
    await shows('#convert-output', 'not for ECDH');
  });
});
