// The test turns this and check.js into CommonJS, as Jest's users have Babel do.
import { writeFileSync } from 'node:fs';
import { check } from './check.js';
import * as entries from './entries.js';

test('under jsdom', async () => {
  expect(navigator.userAgent).toContain('jsdom');
  expect([typeof TextEncoder, typeof TextDecoder]).toEqual(['undefined', 'undefined']);
  writeFileSync(process.env.OUTCOMES, JSON.stringify(await check(entries)));
}, 120_000);
