// The workbench's signatures, against OpenSSL's.
import { createHash, generateKeyPairSync, sign, verify } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hex } from '../../support/bytes.js';
import { scratchFolder } from '../../support/scratch.js';
import { button, clipboard, downloadFrom, drop, MARKUP, open, page, shows, text } from './session.js';

const [own, peer] = [0, 1].map(() => generateKeyPairSync('ec', { namedCurve: 'sect233r1' }));
const VALID = '✓ Valid: signed by their key.';
const signed = (message, hash = 'sha256', dsaEncoding = 'der') =>
  sign(hash, Buffer.from(message), { key: peer.privateKey, dsaEncoding });

async function openWithKeys() {
  await open();
  await page.fill('#own textarea', own.privateKey.export({ type: 'pkcs8', format: 'pem' }));
  await page.fill('#peer textarea', peer.publicKey.export({ type: 'spki', format: 'pem' }));
  await shows('#peer .summary', 'Valid');
}

async function verdict(signature) {
  if (signature) await page.fill('#signing-signature', typeof signature === 'string' ? signature : hex(signature));
  await page.click('#signing-verify');
  await shows('#signing-result', /[^…]$/);
  return text('#signing-result');
}

describe('signing', () => {
  test('a new signature can be copied and downloaded, and OpenSSL accepts it', async () => {
    await openWithKeys();
    expect(await page.isDisabled('#signing-download')).toBe(true);
    await page.fill('#signing-message', MARKUP);
    await page.click('#signing-sign');
    const signature = await downloadFrom(page.locator('#signing-download'));
    expect(verify('sha256', Buffer.from(MARKUP), own.publicKey, signature)).toBe(true);
    await page.click('#signing-copy');
    expect(await clipboard()).toBe(hex(signature));
    expect(await verdict()).toBe('✓ Valid: signed by your key.');

    for (const change of [
      () => drop('#signing-message', { 'other.bin': 'other' }),
      () => page.selectOption('#signing-hash', 'sha1'),
      () => button('Generate', '#own').click(),
    ]) {
      await page.click('#signing-sign');
      await shows('#signing-result', 'Signed');
      await change();
      await page.locator('#signing-download:disabled').waitFor();
      expect([await page.inputValue('#signing-signature'), await text('#signing-result')]).toEqual(['', '']);
    }
  });

  test('what was in a box does not pass for a file that failed to open', async () => {
    await openWithKeys();
    const signature = signed('Hello, binary curves');
    for (const [box, files, cause] of [
      ['#signing-signature', { 'empty.sig': '' }, 'Signature: The box is empty.'],
      ['#signing-message', { 'fw.bin': 'a', 'fw.sig': 'b' }, 'Message: No file is open.'],
    ]) {
      expect(await verdict(signature)).toBe(VALID);
      await drop(box, files);
      await shows('#signing-result', /it is empty|2 files were dropped/);
      await page.click('#signing-verify');
      await shows('#signing-result', cause);
    }
  });

  test('verifies a file of 100 MB off the page, and then its line from sha256sum', async () => {
    await openWithKeys();
    const firmware = Buffer.alloc(100e6, 'firmware\r\n\xff', 'latin1');
    const path = join(scratchFolder(), 'fw.bin');
    writeFileSync(path, firmware);
    const signature = sign('sha256', firmware, peer.privateKey);
    // The page's own thread must not so much as read it.
    await page.evaluate(() => {
      const { arrayBuffer } = Blob.prototype;
      Blob.prototype.arrayBuffer = function () {
        return this.size > 1e6 ? Promise.reject(new Error('read on the page')) : arrayBuffer.call(this);
      };
    });
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Open a message').click()]);
    await chooser.setFiles(path);
    await shows('#signing-file', 'fw.bin: 100,000,000 bytes');
    await drop('#signing-signature', { 'fw.sig': signature });
    await expect.poll(() => page.inputValue('#signing-signature')).toBe(hex(signature));
    expect(await verdict()).toBe(VALID);

    await page.selectOption('#signing-encoding', 'digest');
    expect(await page.inputValue('#signing-message')).toBe('Hello, binary curves');
    const line = `${createHash('sha256').update(firmware).digest('hex')}  fw.bin\n`;
    await drop('#signing-message', { 'fw.sha256': line });
    await expect.poll(() => page.inputValue('#signing-message')).toBe(line);
    expect(await verdict(signature.toString('base64'))).toBe(VALID);
    expect(await verdict(`EC-SHA2-256(fw.bin)= ${hex(signature)}\n`)).toBe(VALID);
    await page.selectOption('#signing-encoding', 'text');
    expect(await verdict()).toContain('read as “A digest”');
  });

  test('names the cause of a failure', async () => {
    await openWithKeys();
    await page.fill('#signing-message', 'one\r\ntwo');
    const good = signed('one\ntwo');
    for (const [signature, cause] of [
      [signed('one\r\ntwo'), /^✗.*with CRLF line ends\. The box turns/],
      [signed('one\ntwo\n'), /^✗.*with a final newline/],
      [signed('one\r\ntwo\r\n'), /^✗.*CRLF line ends and a final newline/],
      [signed('one\ntwo', 'sha224'), /^✗.*valid with SHA-224/],
      [signed('one\ntwo', 'sha256', 'ieee-p1363'), /^✗.*written as “r then s”/],
      [good.subarray(0, 60), /^✗.*Its 60 bytes are no signature.*cut off/],
      [hex(good).slice(0, -1), /^Signature: .*cut off/],
      [`${hex(good)}0d0a`, /^✗.*bytes are no signature/],
      [signed('three'), /^✗.*damaged, or is for another message or key/],
    ]) {
      expect(await verdict(signature)).toMatch(cause);
    }
    await page.selectOption('#signing-encoding', 'crlf');
    expect(await verdict(signed('one\r\ntwo'))).toBe(VALID);

    await drop('#signing-message', { 'notes.txt': 'one\r\ntwo\r\n' });
    await shows('#signing-file', 'notes.txt');
    expect(await verdict()).toMatch(/with no final newline\.$/);
    expect(await verdict(signed('one\r\ntwo\r\n'))).toBe(VALID);
  });
});
