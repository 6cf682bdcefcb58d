// The shipped modules take the same branches and touch the same addresses, whatever the secret.
import { createHash } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { concat, fromHex, seededBytes } from '../support/bytes.js';
import { ecdhModules, prepareEcdh } from '../support/ecdh-operations.js';
import {
  kernelNames,
  load,
  moduleBytes,
  moduleNames,
  packagedKernel,
  packagedModule,
  partsOf,
  playerOf,
} from '../support/replay.js';
import {
  CURVES_OF_MODULE,
  prepareCurve,
  prepareEncryption,
  prepareKeyFiles,
  record,
  secretKeys,
} from '../support/secret-operations.js';
import { instrument, Tracer } from '../support/tracer.js';

const SWIZZLES = ['standard', 'relaxed'];

if (!WebAssembly.validate(moduleBytes('f163', 'relaxed'))) setFlagsFromString('--experimental-wasm-relaxed-simd');

function expectOneTrace(tracer, { operations, states }, variant = '') {
  for (const [tables, state] of Object.entries(states)) {
    for (const { name, runs } of operations) {
      expect.soft(tracer.findLeak(state, runs), `${name}, ${tables} ${variant}`).toBeUndefined();
    }
  }
}

test('the modules that are traced are those that the package compiles', () => {
  const fields = moduleNames.filter((name) => /^(width\d|any_field|dstu4145|workers)$/.test(name));
  expect(new Set(Object.keys(CURVES_OF_MODULE).map((name) => name.split(' on ')[0]))).toEqual(new Set(fields));

  const hash = (bytes) => createHash('sha256').update(bytes).digest('hex');
  // This test comes first, as each module is compiled once.
  const given = [];
  const construct = (Module, [bytes]) => {
    given.push(bytes);
    return new Module(bytes);
  };
  const { Module } = WebAssembly;
  WebAssembly.Module = new Proxy(Module, { construct });
  onTestFinished(() => {
    WebAssembly.Module = Module;
  });
  for (const name of [...kernelNames, ...fields, ...ecdhModules, 'keys', 'key_encryption']) {
    (kernelNames.includes(name) ? packagedKernel : packagedModule)(name).compiled();
    const compiled = given.pop();
    expect(hash(moduleBytes(name, 'relaxed').subarray(0, compiled.length)), name).toBe(hash(compiled));
  }
});

describe.each(Object.entries(CURVES_OF_MODULE))('module %s', (moduleName, curveNames) => {
  let tracers;
  beforeAll(() => {
    tracers = SWIZZLES.map((swizzle) => [swizzle, new Tracer(partsOf(moduleName, swizzle))]);
  });

  test.each(curveNames)('has one trace for all secrets on %s', (curveName) => {
    const prepared = prepareCurve(moduleName, curveName);
    expect(prepared.operations.length).toBeGreaterThan(1);
    for (const [swizzle, tracer] of tracers) expectOneTrace(tracer, prepared, `with the ${swizzle} swizzle`);
  });
});

test.each(ecdhModules)('module %s has one trace for all secrets', (name) => {
  const prepared = prepareEcdh(name);
  for (const swizzle of SWIZZLES) {
    expectOneTrace(new Tracer(partsOf(name, swizzle)), prepared, `with the ${swizzle} swizzle`);
  }
});

test.each(kernelNames)('the kernel %s has one trace for all operands', (name) => {
  for (const swizzle of SWIZZLES) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(instrument(moduleBytes(name, swizzle))));
    const [a, b, out, constants, s, t] = [0, 128, 256, 1024, 1 << 13, 1 << 14];
    exports.describe(out, constants);
    const operands = [seededBytes(1, out), seededBytes(2, out), new Uint8Array(out), new Uint8Array(out).fill(255)];
    const hashes = operands.map((bytes) => {
      new Uint8Array(exports.memory.buffer).set(bytes);
      exports.trace_hash.value = 0n;
      for (const scratch of [s, t]) exports.prepare(scratch, a, b, constants);
      exports.prepare_table(t, a, constants);
      for (const multiply of [exports.multiply, exports.multiply_sum]) multiply(out, s, t, constants);
      exports.square(out, 3, a, constants);
      exports.square_pair(out, 3, a, b, constants);
      return exports.trace_hash.value;
    });
    expect(hashes).not.toContain(0n);
    expect(new Set(hashes).size).toBe(1);
  }
});

test.each(['sect163r2', 'sect283k1', 'sect571r1'])('writing and reading a key of %s has one trace', (curveName) => {
  expectOneTrace(new Tracer(moduleBytes('keys')), prepareKeyFiles(curveName));
});

test('encrypting and decrypting with AES and PBKDF2 has one trace for all keys and passphrases', () => {
  expectOneTrace(new Tracer(moduleBytes('key_encryption')), prepareEncryption('sect283k1'));
});

describe('the trace', () => {
  test.each(['double-and-add', 'tnaf'])("flags the lab's %s", (algorithm) => {
    const curve = load('index.js').sect163k1;
    const { multiplyVartime } = load('entries/lab.js');
    const point = curve.Point.BASE.toBytes();
    const action = (key) => multiplyVartime(curve, key, point, { algorithm });
    const { runs } = record({ secrets: secretKeys(curve), action });

    const state = playerOf('lab on f163').snapshot();
    const tracer = new Tracer(partsOf('lab on f163'));
    expect(tracer.findLeak(state, runs)).toMatch(
      /^a random key and another random key differ.*\n.*(binary_curves_lab::|::naf_vartime)/,
    );
    expect(tracer.findLeak(state, [runs[0], runs[0]])).toBeUndefined();
  });

  /** The trace of a function of one `i32`, for the arguments 0 and 1. It may use a memory and call two functions. */
  function tracesOf(code) {
    const section = (id, content) => concat([id, content.length], content);
    const body = concat([0], fromHex(code.replaceAll(' ', '')), [0x0b]);
    const wasm = concat(
      fromHex('0061736d01000000'),
      section(1, fromHex('0260017f00600000')),
      section(3, [3, 0, 1, 1]),
      section(4, fromHex('01700002')),
      section(5, [1, 0, 1]),
      section(6, [0]),
      section(7, fromHex('0101660000')),
      section(9, fromHex('010041000b020102')),
      section(10, concat([3, body.length], body, fromHex('02000b02000b'))),
    );
    const compiled = new WebAssembly.Module(instrument(wasm));
    return [0, 1].map((argument) => {
      const { f, trace_hash } = new WebAssembly.Instance(compiled).exports;
      f(argument);
      return trace_hash.value;
    });
  }

  // 2000 is the argument, 4100 is zero, 2000fd11 is the argument in every lane, and 1a drops a result.
  test.each([
    ['if', '2000 0440 0b'],
    ['br_if', '2000 0d00'],
    ['br_table', '2000 0e010000'],
    ['call_indirect', '2000 110100'],
    ['select', '4100 4100 2000 1b 1a'],
    ['select of vectors', '4100fd11 4100fd11 2000 1b 1a'],
    ['a load', '2000 2d0000 1a'],
    ['a store', '2000 4200 370000'],
    ['a load of a lane', '2000 4100fd11 fd54000000 1a'],
    ['a store of a vector', '2000 4100fd11 fd0b0000'],
    ['a dividend', '2000 4103 6e 1a'],
    ['a divisor', '4207 2000ad 42017c 82 1a'],
    ["a copy's source", '4100 2000 4101 fc0a0000'],
    ["a fill's length", '4100 4100 2000 fc0b00'],
  ])('shows %s', (_, code) => {
    const [first, second] = tracesOf(code);
    expect(first).not.toBe(second);
  });

  test.each([
    ['what is stored', '4100 2000 360000'],
    ["a swizzle's indices", '4100 4100fd11 2000fd11 fd0e fd0b0000'],
  ])('does not show %s', (_, code) => {
    const [first, second] = tracesOf(code);
    expect(first).not.toBe(0n);
    expect(first).toBe(second);
  });
});
