// Huge inputs are refused without being copied, and many calls take no more memory than a few.
import { BinaryCurvesError, sect163k1 } from 'binary-curves';
import { createECDH, createPublicKey, createVerify, generateKeyPairSync } from 'binary-curves/node';
import { describe, expect, test } from 'vitest';
import { ENTRY_POINTS, placesIn } from '../support/entry-points.js';
import { thrownBy } from '../support/errors.js';
import { runModule } from '../support/node.js';

const SIZE = 256 << 20;

describe('256 MB', () => {
  // None of these takes memory until it is copied: the pages are untouched, the string is a rope, the array has holes.
  const bytes = new Uint8Array(SIZE);
  const HUGE = [bytes, bytes.buffer, new Uint16Array(bytes.buffer), '0'.repeat(SIZE), new Array(SIZE)];

  /** How far an action raises the process's peak of resident memory, in megabytes. */
  function peakGrowth(action) {
    const before = process.resourceUsage().maxRSS;
    action();
    return (process.resourceUsage().maxRSS - before) / 1024;
  }

  test.each(ENTRY_POINTS)('are refused by %s in any place, before any copy', (_, call, args) => {
    for (const { name, withValue } of placesIn(args)) {
      for (const value of HUGE) {
        const growth = peakGrowth(() => {
          const error = thrownBy(() => {
            if (call(...withValue(value)) === false) throw new BinaryCurvesError('INVALID_ARGUMENT', 'a verdict');
          });
          expect(error, name).toBeInstanceOf(BinaryCurvesError);
        });
        expect(growth, name).toBeLessThan(32);
      }
    }
  });

  test.each(['computeSecret', 'setPrivateKey', 'setPublicKey'])(
    "are refused by ECDH's %s, before any copy",
    (method) => {
      const ecdh = createECDH(sect163k1.name);
      ecdh.generateKeys();
      for (const args of [[bytes], [HUGE[3], 'hex']]) {
        expect(peakGrowth(() => expect(thrownBy(() => ecdh[method](...args)).code).toMatch(/^ERR_/))).toBeLessThan(32);
      }
    },
  );

  test("are refused by Node's key API as a key, a passphrase or a signature, before any copy", () => {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: sect163k1.name });
    const lock = { type: 'pkcs8', format: 'pem', cipher: 'aes128', encoding: 'hex' };
    const key = privateKey.export({ ...lock, passphrase: '00' });
    const calls = [
      (value) => createPublicKey({ key: value, encoding: 'hex' }),
      (passphrase) => createPublicKey({ key: Buffer.from(key), ...lock, passphrase }),
      (passphrase) => privateKey.export({ ...lock, passphrase }),
      (value) => createVerify('sha1').verify({ key: privateKey, dsaEncoding: 'ieee-p1363' }, value, 'hex'),
    ];
    for (const call of calls) {
      for (const value of HUGE) {
        expect(peakGrowth(() => expect(thrownBy(() => call(value)).code).toMatch(/^ERR_/))).toBeLessThan(32);
      }
    }
  });

  test('would show if they were copied', () => {
    expect(peakGrowth(() => bytes.slice())).toBeGreaterThan(128);
  });
});

test('memory stays flat over a million calls', async () => {
  const { calls, before, after } = JSON.parse(
    await runModule("import './tests/support/many-calls.js'", ['--expose-gc']),
  );
  expect(calls).toBeGreaterThanOrEqual(1e6);
  expect(before.modules).toBeGreaterThan(0);
  expect(after.modules).toBe(before.modules);
  // Four bytes kept from each call would exceed this.
  expect(after.javascript - before.javascript).toBeLessThan(2e6);
});
