// What goes wrong is a clear error, and leaves no secret behind.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { sect283k1 as curve } from 'binary-curves';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addOnFolder } from '../../bindings/build/index.js';
import { seededKeyPair } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import { root } from '../support/node.js';
import { load } from '../support/replay.js';
import { scratchFolder } from '../support/scratch.js';
import { reportOf } from './support/program.js';

const { secretKey, publicKey } = seededKeyPair(curve, 'failures');

describe('the import', () => {
  /** Damages a copy of both packages, imports the add-on, and expects WebAssembly to go on working. */
  async function refusalAfter(damage, env = {}) {
    const app = scratchFolder();
    const [main, addOn] = ['binary-curves', 'binary-curves-native'].map((name) => join(app, 'node_modules', name));
    cpSync(addOnFolder, addOn, { recursive: true });
    for (const path of ['package.json', 'dist/cjs', 'dist/wasm'])
      cpSync(join(root, path), join(main, path), { recursive: true });
    damage({ main, addOn });
    const body = `
      const load = createRequire(${JSON.stringify(`${app}/`)});
      const { BinaryCurvesError, sect283k1 } = load('binary-curves');
      try {
        load('binary-curves-native');
      } catch (error) {
        sect283k1.keygen();
        report([error instanceof BinaryCurvesError, error.code, sect283k1.backend, error.message]);
      }`;
    const [isOurs, code, backend, message] = await reportOf(body, { env });
    expect([isOurs, code, backend]).toEqual([true, 'UNSUPPORTED', expect.stringMatching(/^wasm-/)]);
    return message;
  }
  const edit = (folder, file, pattern, replacement) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(pattern, replacement));

  test.each([
    [
      'another version',
      ({ main }) => edit(main, 'package.json', /"version": ".*"/, '"version": "9.9.9"'),
      /needs binary-curves [\d.]+, but 9\.9\.9 is installed/,
    ],
    [
      'another core',
      ({ main }) => edit(main, 'dist/cjs/generated/core-id.js', /CORE_ID = '/, '$&0'),
      /different builds of version/,
    ],
    [
      'a main package that knows of no add-on',
      ({ main }) => {
        rmSync(join(main, 'dist/cjs/generated/core-id.js'));
        edit(main, 'dist/cjs/runtime/add-on.js', /require\(.*core-id.js.\)/, '{}');
      },
      /different builds of version/,
    ],
    [
      'another platform',
      ({ addOn }) => edit(addOn, 'package.json', `"${process.platform}"`, '"aix"'),
      `built for aix ${process.arch}, not for ${process.platform} ${process.arch}`,
    ],
    [
      'a binary that the system cannot load',
      ({ addOn }) => writeFileSync(join(addOn, 'core.node'), 'not a library'),
      /could not start \(.*core\.node.*C library/,
    ],
    [
      'a missing binary',
      ({ addOn }) => rmSync(join(addOn, 'core.node')),
      /could not start \(Cannot find module.*If this is a bundle/,
    ],
  ])('refuses %s', async (_, damage, message) => {
    expect(await refusalAfter(damage)).toMatch(message);
  });

  test('refuses a back end that the processor lacks', async () => {
    const message = await refusalAfter(() => {}, { BINARY_CURVES_BACKEND: 'abacus' });
    expect(message).toMatch(/BINARY_CURVES_BACKEND is "abacus", but this processor runs portable/);
  });
});

describe('a call', () => {
  const addOn = load('runtime/add-on.js').importedAddOn();
  const binary = createRequire(import.meta.url)(join(addOnFolder, 'core.node'));

  /** The buffer that `action` passes to the native core. */
  function bufferOf(action) {
    const serve = vi.spyOn(binary, 'serve');
    onTestFinished(() => serve.mockRestore());
    action();
    return serve.mock.calls[0][0];
  }

  function panic() {
    // The package never passes parameters that it has not checked. In these, n is zero.
    const parameters = load('curve/curve-data.js').dataOf(curve).parameters.slice().fill(0, -88, -8);
    expectThrow(() => addOn.call('public_key', [parameters, secretKey], [0]), 'UNSUPPORTED', /public_key failed.*bug/);
  }

  test('that panics throws, and the next one works', () => {
    panic();
    expect(curve.getPublicKey(secretKey)).toEqual(publicKey);
  });

  test.each([
    ['succeeds', () => curve.computeSecret(secretKey, publicKey)],
    ['is refused', () => expectThrow(() => curve.computeSecret(secretKey, publicKey.with(5, 0)), 'INVALID_PUBLIC_KEY')],
    ['panics', panic],
  ])('that %s leaves the buffer wiped', (_, action) => {
    expect(bufferOf(action).findIndex((byte) => byte !== 0)).toBe(-1);
  });

  test("from the very end of a worker's stack gives its result, or a RangeError", async () => {
    const script = `
      const { parentPort, workerData } = require('node:worker_threads');
      require(workerData);
      const curve = require('binary-curves').sect571k1;
      const { secretKey, publicKey } = curve.keygen();
      const data = curve[Symbol.for('binary-curves.curve')];
      // A batch takes the most stack.
      const batch = () => data.call('compute_secrets', Array(8).fill([secretKey, publicKey]).flat(), 0).length;
      batch();
      function descend() {
        try { return descend(); } catch { return batch(); }
      }
      parentPort.postMessage(descend());`;
    const length = await reportOf(`
      import { Worker } from 'node:worker_threads';
      new Worker(${JSON.stringify(script)}, { eval: true, execArgv: [], workerData: folder }).on('message', report);`);
    expect(length).toBe(8 * 76);
  });
});
