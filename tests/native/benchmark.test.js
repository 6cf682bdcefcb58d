// One round of the benchmark. It checks every result itself, so this shows that all its cases are right.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { run } from '../support/node.js';

const folder = mkdtempSync(join(tmpdir(), 'binary-curves-bench-'));
afterAll(() => rmSync(folder, { recursive: true }));

const bench = (platform, ...flags) => run(process.execPath, ['native-bench/run.js', platform, ...flags]);

async function oneRound(platform, ...flags) {
  const file = join(folder, `${platform}.json`);
  const printed = await bench(platform, '--rounds', '1', '--json', file, ...flags);
  const { version, environment, results, ...rest } = JSON.parse(readFileSync(file, 'utf8'));
  const text = expect.stringMatching(/./);
  expect({ version, environment, rest }).toEqual({
    version: 1,
    environment: { cpu: text, runtime: text, backend: text },
    rest: {},
  });
  for (const { nanoseconds, threads, ...names } of results) {
    expect(names).toEqual({ library: text, curve: text, operation: text, variant: text });
    expect(nanoseconds).toBeGreaterThan(0);
    expect([1, 2]).toContain(threads);
  }
  expect(printed).toContain(environment.cpu);
  expect(printed).toContain(`Back end: ${environment.backend}`);
  const distinct = (key) => [...new Set(results.map((result) => result[key]))].sort();
  return { file, printed, environment, distinct };
}

test('natively, every case passes its check and every library is there', async () => {
  const { printed, distinct } = await oneRound('native');
  expect(distinct('library')).toEqual(['binary-curves', 'control', 'crrl', 'openssl']);
  expect(distinct('threads')).toEqual([1, 2]);
  const targets = [
    ...printed.matchAll(/ ([\d.]+) times (faster|the time) +([\d.]+) µs +([\d.]+) µs +([\d.]+) +(\w+)/g),
  ];
  expect(new Set(targets.map((row) => row[2])).size).toBe(2);
  for (const [row, goal, kind, ours, reference, ratio, verdict] of targets) {
    const [expected, margin] = kind === 'faster' ? [reference / ours, ratio - goal] : [ours / reference, goal - ratio];
    expect(Math.abs(ratio - expected), row).toBeLessThan(0.01 + expected / 100);
    // A ratio that rounds to its goal may be on either side.
    if (margin !== 0) expect(verdict, row).toBe(margin > 0 ? 'met' : 'missed');
  }
  expect(printed).toMatch(/sect233k1 +multiply +tau-tau, w = 5, shared table +2 .* 48,200/);
});

test('filters choose cases, and --beside compares two runs', async () => {
  const filters = ['--curve', 'K-283,X25519', '--operation', 'ecdh', '--section', 'compare', '--variant', 'default'];
  const { file, distinct } = await oneRound('native', ...filters);
  expect(['curve', 'operation', 'variant'].map(distinct)).toEqual([['X25519', 'sect283k1'], ['ecdh'], ['default']]);
  expect(await bench('native', '--rounds', '1', '--beside', file, ...filters)).toMatch(/beside +speed-up/);
});

test('--json without a file prints nothing else', async () => {
  const { results } = JSON.parse(await bench('native', '--json', '--library', 'crrl', '--rounds', '1'));
  expect(results.map((result) => result.operation)).toEqual(['ecdh', 'keygen']);
});

test.each([
  ['--curve sect283', 'no case has --curve sect283'],
  ['--curve X25519 --operation sign', 'no case passes all these filters'],
  ['--rounds 0', 'cannot parse argument "0"'],
  ['--beside package.json', "is not a benchmark's JSON"],
  ['--fast', "invalid option '--fast'"],
])('%s is refused', async (flags, message) => {
  await expect(bench('native', ...flags.split(' '))).rejects.toThrow(message);
});

// The papers' tables would add over a minute to the build.
test('under Emscripten, the same operations run on one thread and the SIMD kernel', async () => {
  const { environment, distinct } = await oneRound('emscripten', '--no-papers', '--curve', 'sect233r1,sect283k1');
  expect(environment.backend).toBe('simd128');
  expect(distinct('threads')).toEqual([1]);
  expect(distinct('operation')).toEqual(['ecdh', 'keygen', 'sign', 'verify']);
});

test('the JavaScript benchmark runs on the add-on, on one thread and in a batch on two', async () => {
  const flags = '--runtime node-native --curve K-163 --operation ecdh,batch --library binary-curves --seconds 0';
  const printed = await run(process.execPath, ['native-bench/js/main.js', ...flags.split(' ')]);
  expect(printed).toMatch(/^== Node .* with the add-on, (\w+mul\w*|portable),/);
  expect(printed).toMatch(/batch\nsect163k1 .*×/);
});
