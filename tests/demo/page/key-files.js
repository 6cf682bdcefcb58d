// The workbench's encrypted files and certificates.
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { importKey } from 'binary-curves/dstu4145';
import { describe, expect, test } from 'vitest';
import { fromHex, hex } from '../../support/bytes.js';
import { certificate, opensslKey, pem } from '../../support/key-files.js';
import { readOwnVectors } from '../../support/vectors.js';
import { button, downloadFrom, drop, MARKUP, open, page, shows, text } from './session.js';

describe('key files', () => {
  test('a passphrase opens encrypted PEM and PKCS#12, and protects a file that OpenSSL reads', async () => {
    await open();
    const { cases } = readOwnVectors('key-files.json');
    await page.selectOption('#convert-format', { label: 'Secret key: big-endian number' });
    let file;
    for (const kind of ['encrypted-legacy', 'p12']) {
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
    await shows('#certificate-results', 'Your certificate');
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

  test("lists a container's entries, and uses the one that is picked", async () => {
    await open();
    await page.selectOption('#convert-format', { label: 'Public key: uncompressed point' });
    async function unlock(kind) {
      const file = readOwnVectors('containers.json').cases.find((each) => each.kind === kind);
      await drop('#own', { [kind]: Buffer.from(file.base64, 'base64') });
      await page.fill('#own .passphrase input', file.passphrase);
      await page.keyboard.press('Enter');
      return file;
    }
    const { publicKey } = await unlock('p12-two-binary-keys');
    await shows('#own .choices', 'The file has 4 entries');
    expect(await text('#own .summary')).toBe('');
    await page.getByRole('radio', { name: 'Secret key “device”' }).check();
    await shows('#convert-output', publicKey);
    await shows('#certificate-results', 'Your certificate');

    const { keyPassphrase } = await unlock('p12-key-password-differs');
    await page.getByLabel("The key's passphrase").first().fill(keyPassphrase);
    await page.keyboard.press('Enter');
    await shows('#own .summary', 'Valid secret key');
    const dstu = await unlock('dstu-iit-key6');
    await shows('#own .summary', 'Valid DSTU 4145 secret key');
    await shows('#convert-output', 'not for ECDH');
    await page.selectOption('#convert-format', { label: 'Secret key: PKCS#8 DER' });
    expect(hex(importKey(await downloadFrom(button('Download', '#convert'))).publicKey)).toBe(dstu.publicKey);
  });

  test('gives one verdict on a certificate, which follows the boxes', async () => {
    await open();
    const [authority, device, stranger] = ['sect283k1', 'sect163k1', 'sect283k1'].map((name) => opensslKey(name));
    const verdicts = (...patterns) =>
      expect
        .poll(() => page.locator('#certificate-results p').allTextContents(), { timeout: 30_000 })
        .toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
    await drop('#peer', {
      'device.cer': certificate(device.privateKey, MARKUP, { issuer: 'ca', issuerKey: authority.privateKey }),
    });
    await verdicts(/“<img.* is not checked.*issuer, “ca”/);
    await page.fill('#own textarea', stranger.file('spki'));
    await verdicts(/^✗ Their certificate/);
    await page.fill('#own textarea', pem('CERTIFICATE', certificate(authority.privateKey, 'ca', { issuer: 'root' })));
    await verdicts(/^✓ Their certificate .* is signed by “ca”/);
    await button('Clear', '#peer').click();
    await verdicts(/^Your certificate “ca” is not checked/);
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
    await shows('#certificate-results', /Their certificate .* is not/);
    await page.fill('#own textarea', root);
    for (const leaf of [leaves[0], leaves.at(-1)]) {
      await page.fill('#peer textarea', leaf.certificate);
      await shows('#certificate-results', /^✓ Their certificate [^✓✗]*$/);
    }
  });
});
