// The finisher cuts some modules' stacks, since they are wiped after each call. No operation may come near the end.
import { createRequire } from 'node:module';
import { expect, onTestFinished, test } from 'vitest';
import { seededBytes, seededKeyPair } from '../support/bytes.js';
import { readOwnVectors } from '../support/vectors.js';

/** More than the uses after which core builds a table. */
const ROUNDS = 18;

/** From now on, notes the least share of its stack that each exported function leaves untouched. */
function watchStacks() {
  const shares = new Map();
  const { Instance } = WebAssembly;
  onTestFinished(() => {
    WebAssembly.Instance = Instance;
  });
  WebAssembly.Instance = class {
    constructor(code, imports) {
      const { exports } = new Instance(code, imports);
      const bytes = exports.stack_bytes?.value;
      const watched = (name, run, ...args) => {
        const result = run(...args);
        const lowest = new Uint32Array(exports.memory.buffer, 0, bytes / 4).findIndex(Boolean);
        const where = `${name}, in a stack of ${bytes}`;
        if (lowest >= 0) shares.set(where, Math.min(shares.get(where) ?? 1, (4 * lowest) / bytes));
        return result;
      };
      this.exports = { ...exports };
      for (const [name, it] of Object.entries(exports)) {
        if (bytes && it.call) this.exports[name] = watched.bind(undefined, name, it);
      }
    }
  };
  return shares;
}

test('every operation leaves a tenth of its stack, on every curve, with and without tables', async () => {
  const shares = watchStacks();
  const require = createRequire(import.meta.url);
  const [main, ecdh, { tinyEcdh }] = ['', '/ecdh', '/tiny-ecdh'].map((entry) => require(`binary-curves${entry}`));
  const { callTeam } = require('../../dist/cjs/pool/team.js');
  const message = seededBytes('stack', 3000);

  const dstu = require('binary-curves/dstu4145');
  const { customRoot } = readOwnVectors('dstu4145/bouncy-castle-files.json');
  const schemes = [
    dstu.dstu163,
    dstu.dstu257,
    dstu.dstu431,
    dstu.importKey(customRoot, { allowCustomCurve: true }).scheme,
  ];
  for (const scheme of schemes) {
    const { secretKey, publicKey } = scheme.keygen();
    scheme.decompressPublicKey(scheme.compressPublicKey(publicKey));
    for (let round = 0; round < ROUNDS; round++) {
      const [bytes, options] = [
        message.subarray(round % 3 ? 2900 : 0),
        { hash: round % 2 ? 'gost34311' : 'kupyna512' },
      ];
      scheme.verify(scheme.sign(bytes, secretKey, options), bytes, publicKey, options);
    }
  }

  for (const curve of [...main.curveNames.map(main.getCurve), ...schemes.map((it) => it.curve)]) {
    const { secretKey, publicKey } = seededKeyPair(curve, 'stack');
    const keys = [secretKey, curve.convertPublicKey(publicKey, 'compressed')];
    const [prepared, point] = [curve.preparePublicKey(keys[1]), curve.Point.fromBytes(keys[1])];
    const team = (...args) => callTeam(curve[Symbol.for('binary-curves.curve')], ...args);
    for (let round = 0; round < ROUNDS; round++) {
      const options = { hash: 'sha512', format: 'der', lowS: true };
      const bytes = message.subarray(round % 2 ? 2900 : 0);
      const signature = curve.sign(bytes, secretKey, { ...options, extraEntropy: true });
      for (const key of [keys[1], prepared]) {
        curve.verify(signature, bytes, key, options);
        curve.computeSecret(secretKey, key, { cofactor: true });
      }
      point.multiply(curve.scalar.invert(secretKey)).add(curve.Point.BASE.multiply(secretKey)).toBytes('compressed');
      team('compute_secrets', [...keys, ...keys], 1);
      const jobs = team('split_prepare', keys, 1);
      const halves = [jobs.subarray(4, jobs.length / 2), jobs.subarray(jobs.length / 2 + 4)];
      team(
        'split_combine',
        halves.map((job) => team('split_run', [job])),
      );
    }
    for (const it of curve.name in ecdh ? [curve, ecdh[curve.name]] : []) {
      it.computeSecret(secretKey, it.getPublicKey(secretKey, { format: 'compressed' }), { cofactor: true });
      const tiny = tinyEcdh(it, { cofactor: true });
      const pair = tiny.generateKeys();
      tiny.sharedSecret(pair.secretKey, pair.publicKey);
      tiny.secretKeyToSec1(pair.secretKey);
    }
  }

  expect(shares.size).toBeGreaterThan(20);
  expect([...shares].filter(([, share]) => share < 0.1)).toEqual([]);
});
