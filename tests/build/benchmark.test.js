import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/node.js';
import { scratchFolder } from '../support/scratch.js';

const bench = (flags, ...more) => run(process.execPath, ['native-bench/js/main.js', ...flags.split(' '), ...more]);

test('the JavaScript benchmark follows its filters, and writes the common JSON', async () => {
  const file = join(scratchFolder(), 'results.json');
  const flags = '--curve K-163 --operation ecdh,split --library binary-curves,node:crypto --runtime node --seconds 0';
  expect(await bench(flags, '--json', file)).toMatch(/vs node:crypto\nsect163k1 .*×/);

  const { version, environment, results } = JSON.parse(readFileSync(file, 'utf8'));
  expect([version, ...Object.keys(environment)]).toEqual([1, 'cpu', 'runtime', 'backend']);
  expect(results.map(({ nanoseconds, ...label }) => [...Object.values(label), nanoseconds > 0].join())).toEqual([
    'binary-curves,sect163k1,ecdh,default,1,true',
    'node:crypto,sect163k1,ecdh,default,1,true',
    'node:crypto,P-256,ecdh,default,1,true',
    'control,,loop,default,1,true',
    'control,,loop,default,2,true',
    'binary-curves,sect163k1,ecdh,one-thread,1,true',
    'binary-curves,sect163k1,ecdh,split,2,true',
    'binary-curves,sect163k1,ecdh,split-by-messages,2,true',
  ]);
});

test('the JavaScript benchmark times the synchronous split in three conditions, each with its control', async () => {
  const file = join(scratchFolder(), 'results.json');
  const flags = '--curve K-163 --operation sync,sync-lone,sync-busy --runtime node --seconds 0';
  expect(await bench(flags, '--json', file)).toMatch(
    /one free core\nsect163k1 +[\d.]+( +[\d.]+×){3}\ncontrol( +[\d.]+×){3}/,
  );
  const { results } = JSON.parse(readFileSync(file, 'utf8'));
  const labels = results.map(({ nanoseconds, ...label }) => Object.values(label).join());
  expect([new Set(labels).size, results.every(({ nanoseconds }) => nanoseconds > 0)]).toEqual([12, true]);
});

test("the JavaScript benchmark times a pool's asynchronous calls, and how busy they keep the caller", async () => {
  const printed = await bench('--curve K-163 --operation at-once,lone --runtime node --seconds 0');
  expect(printed).toMatch(/caller busy\n(sect163k1 \w+ +[\d.]+( +[\d.]+×){2}\n){3}control +[\d.]+×/);
  expect(printed).toMatch(/lone computeSecret.*\nsect163k1 +[\d.]+ +[\d.]+×\ncontrol +[\d.]+×/);
});

test('the JavaScript benchmark refuses a filter that it does not know', async () => {
  await expect(bench('--operation ecdsa')).rejects.toThrow(/--operation takes ecdh, .* got 'ecdsa'/);
});
