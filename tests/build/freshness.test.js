// The build trusts no cached file, no modification time and no other build.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { cleanIfBackdated } from '../../bindings/build/tools/backdated.js';
import { cached } from '../../bindings/build/tools/cache.js';
import { runModule } from '../support/node.js';
import { scratchFolder } from '../support/scratch.js';

describe('the cache', () => {
  const filler = () => vi.fn((folder) => writeFileSync(join(folder, 'module'), 'right'));

  test.each([
    ['is kept if it is intact', () => {}, 1],
    ['is made again if a bit has flipped', (entry) => writeFileSync(join(entry, 'module'), 'sight'), 2],
    ['is made again if a file is missing', (entry) => rmSync(join(entry, 'module')), 2],
    ['is made again if its checksum is missing', (entry) => rmSync(join(entry, 'checksum')), 2],
  ])('has an entry that %s', (_, damage, fills) => {
    const [cache, fill] = [scratchFolder(), filler()];
    const find = () => cached(cache, () => 'key', fill);
    damage(find());
    expect(readFileSync(join(find(), 'module'), 'utf8')).toBe('right');
    expect(fill).toHaveBeenCalledTimes(fills);
  });

  test('stores nothing of a build whose sources changed under it', () => {
    const [cache, fill] = [scratchFolder(), filler()];
    const key = () => (fill.mock.calls.length === 0 ? 'before' : 'after');
    expect(cached(cache, key, fill)).toBe(join(cache, 'after'));
    expect(fill).toHaveBeenCalledTimes(2);
  });
});

test.each([
  ['is not changed', undefined, 0],
  ['is edited', 60, 0],
  ['is replaced by an older file', -60, 1],
])("cargo's output is cleaned at first, and again only if it must be, when a source %s", (_, seconds, cleanings) => {
  const [folder, clean] = [scratchFolder(), vi.fn()];
  const source = join(folder, 'lib.rs');
  const build = () => cleanIfBackdated(join(folder, 'record'), ['lib.rs'], clean, folder);
  writeFileSync(source, 'one');
  build();
  if (seconds) {
    writeFileSync(source, 'two');
    utimesSync(source, new Date(), new Date(Date.now() + 1000 * seconds));
  }
  build();
  expect(clean).toHaveBeenCalledTimes(1 + cleanings);
});

test('builds take turns, and ignore the lock of one that was killed', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'dist.lock'), execFileSync(process.execPath, ['--print', 'process.pid']));
  const source = `import { appendFileSync } from 'node:fs';
    import { alone } from './bindings/build/tools/lock.js';
    const log = (mark) => appendFileSync(${JSON.stringify(join(folder, 'log'))}, mark);
    alone('dist', () => {
      log('(');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
      log(')');
    }, ${JSON.stringify(folder)});`;
  await runModule(source);
  await Promise.all([1, 2, 3].map(() => runModule(source)));
  expect(readFileSync(join(folder, 'log'), 'utf8')).toBe('()'.repeat(4));
});
