import { execFileSync } from 'node:child_process';
import { sect163r2 } from 'binary-curves';
import { expect, test } from 'vitest';
import { root } from '../../../bindings/build/index.js';
import { fromHex, hex, seededKeyPair } from '../../support/bytes.js';
import { opensslEcdh } from '../../support/openssl.js';
import { clipboard, MARKUP, open, page, shows, text } from './session.js';

test('the key exchange agrees with OpenSSL, refuses bad keys beside their fields, and shows code that runs', async () => {
  await open();
  await shows('#exchange-time', /takes [\d.]+\s[µm]s/);
  expect(await text('#exchange-security')).not.toContain('Weak');
  await page.selectOption('#exchange-curve', 'sect163r2');
  await shows('#exchange-result', '✓');
  expect(await text('#exchange-security')).toContain(`Weak: ${sect163r2.securityBits}-bit`);

  const { secretKey } = seededKeyPair(sect163r2, 'alice');
  await page.fill('#alice .secret-key', hex(secretKey));
  const bobKey = await page.inputValue('#bob .public-key');
  const expected = hex(opensslEcdh('sect163r2', secretKey).computeSecret(fromHex(bobKey)));
  expect(await page.locator('#exchange output').allTextContents()).toEqual([expected, expected]);

  const errorOf = async (field) => text(`#${await page.getAttribute(field, 'aria-describedby')}`);
  await page.fill('#bob .public-key', bobKey.slice(0, -1) + (bobKey.endsWith('0') ? '1' : '0'));
  expect(await errorOf('#bob .public-key')).toContain('not on the curve');
  expect(await text('#exchange-result')).toContain('No agreement');
  await page.fill('#bob .public-key', hex(seededKeyPair(sect163r2, 'someone else').publicKey));
  expect(await errorOf('#bob .public-key')).toBe("This is a valid point, but not the public key of Bob's secret key.");
  expect(await text('#exchange-result')).toContain('The secrets differ');
  await page.fill('#bob .public-key', bobKey);
  await page.fill('#alice .public-key', bobKey);
  expect(await errorOf('#alice .public-key')).toContain("This is Bob's public key");
  expect(await errorOf('#bob .public-key')).toBe('');
  await page.fill('#alice .public-key', '01'.repeat(48));
  expect(await errorOf('#alice .public-key')).toContain('length of a point');

  // With the other prefix it is the negative point, which gives the same secret.
  await page.fill('#alice .secret-key', hex(secretKey).replace(/../g, '$& '));
  const compressed = sect163r2.getPublicKey(secretKey, { format: 'compressed' });
  await page.fill('#alice .public-key', hex(compressed));
  expect([await text('#alice output'), await text('#exchange-result')]).toEqual([
    expected,
    expect.stringMatching(/^✓/),
  ]);
  await page.fill('#alice .public-key', hex(compressed.with(0, compressed[0] ^ 1)));
  expect(await text('#exchange-result')).toMatch(/^✗ Alice sent a wrong public key/);

  for (const [typed, cause] of [
    ['00'.repeat(21), 'from 1 to n − 1'],
    ['01', 'has 21 bytes, and this has 1'],
    [hex(secretKey).slice(0, -2), 'has 21 bytes, and this has 20'],
    [hex(secretKey).slice(0, -1), 'short of a digit'],
    [`-${hex(secretKey)}`, 'not hex'],
    [MARKUP, 'not hex'],
  ]) {
    await page.fill('#alice .secret-key', typed);
    expect(await errorOf('#alice .secret-key')).toContain(cause);
    expect(await text('#alice output')).toMatch(/^None/);
  }

  for (const curve of ['sect233k1', 'wap-wsg-idm-ecid-wtls1']) {
    await page.selectOption('#exchange-curve', curve);
    await shows('#exchange-result', 'the same secret');
    await page.click('#exchange-copy');
    const code = await clipboard();
    expect(code).toContain(`import { ${curve.split('-').at(-1)} }`);
    const printed = execFileSync(process.execPath, ['--input-type=module', '-e', code], { cwd: root });
    expect(String(printed)).toMatch(/^Alice: ([0-9a-f]{30,})\nBob: +\1\n$/);
  }
});
