import { sect163k1 } from 'binary-curves';
import { expect, test } from 'vitest';
import { diagnose } from '../../web-demo/src/workbench/signing/diagnose.ts';
import { seededKeyPair } from '../support/bytes.js';

test.each(['der', 'compact'])('a %s signature with any one bit flipped is said to be perhaps damaged', (format) => {
  const { secretKey, publicKey } = seededKeyPair(sect163k1, 'flips');
  const claim = { message: Uint8Array.of(0xff), hash: 'sha256', format, prehashed: false };
  const good = sect163k1.sign(claim.message, secretKey, { format });
  for (let bit = 0; bit < 8 * good.length; bit++) {
    const signature = good.with(bit >> 3, good[bit >> 3] ^ (1 << (bit & 7)));
    expect(diagnose([{ curve: sect163k1, publicKey }], { ...claim, signature }, true)).toMatch(/damaged/);
  }
});
