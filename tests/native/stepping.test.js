// The add-on's machine code takes the same steps and leaves the same memory, whatever the secret, on each back end
// that the processor has. See stepper/src/main.rs.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { addOnFolder, buildAddOn, buildRelease } from '../../bindings/build/index.js';
import { run } from '../support/node.js';

const isSupported = process.platform === 'linux' && process.arch === 'x64';
const cpuFlags = isSupported ? readFileSync('/proc/cpuinfo', 'utf8').split(/\s/) : [];

/** For each back end, the flag that the processor needs, and the instructions that show it has run. */
const BACKENDS = {
  portable: { flag: 'sse2', lacks: 'PCLMULQDQ' },
  pclmul: { flag: 'pclmulqdq', uses: 'PCLMULQDQ', lacks: 'VPCLMULQDQ' },
  vpclmul: { flag: 'vpclmulqdq', uses: 'VPCLMULQDQ', lacks: 'AVX512VL' },
  vpclmul512: { flag: 'avx512_vbmi2', uses: 'AVX512VL' },
};

/** With the tables built, these reach the τ-adic method or the ladder, the fixed base, and arithmetic mod n. */
const MAIN_OPERATIONS = ['computeSecret', 'sign', 'DSTU sign'];
const chosenCurves = process.env.BINARY_CURVES_STEP?.split(',');

/** Each is a curve, and whether to take every operation. Valgrind does that on the two back ends that it can run. */
function casesOn(backend) {
  if (chosenCurves) return chosenCurves.map((name) => [name, true]);
  // On the field that is chosen at run time, which is all that the portable back end has.
  const small = ['wap-wsg-idm-ecid-wtls1', 'sect113r1'].map((name) => [name, false]);
  if (backend === 'portable') return small;
  const isBeyondValgrind = backend !== 'pclmul';
  const tuned = ['sect163k1', 'sect163r2'].map((name) => [name, isBeyondValgrind]);
  const popular = ['sect283k1', 'sect283r1', 'dstu257'].map((name) => [name, false]);
  return isBeyondValgrind ? [...tuned, ...small, ...popular] : tuned;
}

describe.runIf(isSupported)('stepping through the add-on', () => {
  const core = join(addOnFolder, 'core.node');
  let stepper;
  let support;
  let binary;
  beforeAll(async () => {
    buildAddOn();
    stepper = join(buildRelease('native', ['--bin', 'stepper']), 'stepper');
    const require = createRequire(import.meta.url);
    require(addOnFolder);
    binary = require(core);
    // These need the built package.
    support = { ...(await import('../support/replay.js')), ...(await import('../support/secret-operations.js')) };
  });

  async function step(library, requests, backend = '') {
    const input = requests.map((request) => JSON.stringify(request)).join('\n');
    const printed = await run(stepper, [library], { input, env: { BINARY_CURVES_BACKEND: backend } });
    return printed.split('\n').map((line) => JSON.parse(line));
  }

  function encode({ operation, fields, options, outcome }) {
    return {
      operation: binary.operationNames().indexOf(operation),
      input: [...support.load('runtime/fields.js').joinFields(fields)],
      options,
      result: typeof outcome === 'number' ? -1 - outcome : outcome.length,
    };
  }

  /** Split jobs differ between back ends, so calls are recorded on the one that is to play them. */
  function recordOn(backend, record) {
    vi.stubEnv('BINARY_CURVES_BACKEND', backend);
    expect(binary.start()).toBe(backend);
    vi.unstubAllEnvs();
    return record();
  }

  async function describeFault({ run: index, file, offset, ...fault }, { name, runs }, state) {
    const place = file && (await run('addr2line', ['--functions', '--demangle', '--exe', file, offset.toString(16)]));
    const secrets = `${runs[0].label} and ${runs[index].label}`;
    return { operation: `${name}, ${state}`, secrets, ...fault, place: place?.split('\n')[0] };
  }

  /** Compares the runs of each operation in each state, which its calls lead to from the one before. */
  async function check(backend, operations, states) {
    const requests = Object.values(states).flatMap((calls) => [
      { calls: calls.map(encode) },
      ...operations.map(({ runs }) => ({ runs: runs.map((each) => each.calls.map(encode)) })),
    ]);
    for (const { runs } of operations) expect(runs[0].calls).not.toEqual([]);
    const answers = await step(core, requests, backend);
    const asked = Object.keys(states).flatMap((state) => operations.map((operation) => [operation, state]));
    expect(answers).toHaveLength(asked.length);
    const faults = answers.flatMap((answer, i) => answer.faults.map((fault) => describeFault(fault, ...asked[i])));
    return { faults: await Promise.all(faults), features: answers.at(-1).features };
  }

  for (const [backend, { flag, uses, lacks }] of Object.entries(BACKENDS)) {
    describe.runIf(cpuFlags.includes(flag))(`on ${backend}`, () => {
      test.concurrent.for(casesOn(backend))('finds no leak on %s', async ([name, isWhole], { expect }) => {
        const { operations, cold, warmUp } = recordOn(backend, () => support.recordCurve(name));
        const chosen = operations
          .filter((operation) => isWhole || MAIN_OPERATIONS.includes(operation.name))
          .map(({ name, runs }) => ({ name, runs: chosenCurves ? runs : [runs[0], runs[2]] }));
        const states = isWhole ? { cold, warm: warmUp } : { warm: [...cold, ...warmUp] };
        const { faults, features } = await check(backend, chosen, states);
        expect(faults).toEqual([]);
        expect(features).not.toContain(lacks);
        if (uses && name.includes('163')) expect(features).toContain(uses);
      });
    });
  }

  // The curves above leave most fields out, and a compiler makes such loads of any scan that it sees through.
  test('no field has a masked load or store', async () => {
    const listing = await run('objdump', ['--disassemble', '--no-show-raw-insn', '--demangle', core], {
      maxBuffer: 1 << 28,
    });
    const ours = listing.split('\n\n').filter((code) => /^\w+ <.*binary_curves::/.test(code));
    expect(ours.filter((code) => code.includes('%zmm'))).not.toEqual([]);
    // A gather always names a mask. It comes only from an index in the source, as in verification, and Valgrind sees those.
    const masked = ours.flatMap((code) => code.match(/\t(?!vp?gather).*\(%.*\{%k.*|\tvp?maskmov.*/g) ?? []);
    expect(masked).toEqual([]);
  });

  test('finds no leak in writing, reading, encrypting and decrypting a key file', async () => {
    const operations = [...support.recordKeyFiles('sect163r2'), ...support.recordEncryption('sect163r2')];
    expect((await check('', operations, { cold: [] })).faults).toEqual([]);
  });

  test('flags verification, which takes variable time', async () => {
    const curve = support.load('index.js').sect163k1;
    const message = Uint8Array.of(1);
    const secrets = support.secretKeys(curve).map(([label, key]) => [label, curve.sign(message, key)]);
    const publicKey = curve.Point.BASE.toBytes();
    const action = (signature) => curve.verify(signature, message, publicKey);
    const verifying = support.record({ name: 'verify', secrets: secrets.slice(0, 2), action });
    const { faults } = await check('', [verifying], { warm: Array(20).fill(verifying.runs[0].calls).flat() });
    expect(faults).toContainEqual(expect.objectContaining({ place: expect.stringContaining('binary_curves') }));
  });

  test('flags each kind of leak in leaks.c, and nothing else', async () => {
    const library = `${stepper}-leaks.so`;
    await run('cc', ['-O2', '-shared', '-fPIC', '-Wl,-z,now', 'tests/native/leaks.c', '-o', library]);
    const kinds = [
      [],
      'branch',
      'address',
      'address',
      'address',
      'division',
      'division',
      'mask',
      'stack',
      'heap',
      'address',
    ];
    const needAvx512 = [7, 10];
    const cases = [...kinds.entries()].filter(([index]) => !needAvx512.includes(index) || cpuFlags.includes('avx512f'));
    const requests = cases.map(([operation]) => ({
      runs: [1, 2].map((secret) => [{ operation, input: [secret], options: [], result: 0 }]),
    }));
    const found = (await step(library, requests)).map(({ faults }) => faults.map(({ kind }) => kind));
    expect(found).toEqual(cases.map(([, kind]) => [kind].flat()));
  });
});
