// The trace check of tests/security/constant-time.test.js, on the WebAssembly builds that nothing rewrites after linking.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getCurve } from 'binary-curves';
import { dstu167, dstu257 } from 'binary-curves/dstu4145';
import { beforeAll, describe, expect, test } from 'vitest';
import { rustEnvironment, withEmcc } from '../../bindings/build/index.js';
import { fromBigInt, seededKeyPair, toBigInt } from '../support/bytes.js';
import { dstuNonceFinder } from '../support/dstu4145.js';
import { root, run } from '../support/node.js';
import { findNonce } from '../support/rfc6979.js';
import { entropyFor, secretKeys, WARM_UP_ROUNDS } from '../support/secret-operations.js';
import { Tracer } from '../support/tracer.js';

const SCHEMES = { dstu167, dstu257 };
const WASM = 'wasm32-unknown-unknown';

async function buildCrate(name, flags) {
  const env = { ...rustEnvironment(), RUSTFLAGS: flags };
  // Each set of flags has a folder, or each would undo the other's build.
  const folder = join(resolve(root, env.CARGO_TARGET_DIR ?? 'target'), name);
  const selection = ['--package', 'binary-curves-plain-wasm', '--target', WASM, '--target-dir', folder];
  await run('cargo', ['build', '--quiet', '--release', ...selection], { env });
  return join(folder, WASM, 'release/binary_curves_plain_wasm.wasm');
}

async function buildEmscripten() {
  const library = await run(process.execPath, ['bindings/build/c-library.js', 'emscripten']);
  const file = join(root, 'target/c/emscripten/traced.wasm');
  const flags = ['-Ibindings/c/include', '--no-entry', '-g2', '-sINITIAL_MEMORY=4MB'];
  await run('emcc', [...flags, 'tests/native/traced.c', library, '-o', file], { env: withEmcc(process.env) });
  return file;
}

/** Runs the exports of plain-wasm/src/lib.rs or traced.c, whose only use of an import is to find no environment. */
class Program {
  constructor(compiled) {
    const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
    this.start = () => {
      this.exports = new WebAssembly.Instance(compiled, imports).exports;
      this.exports._initialize?.();
    };
    this.start();
  }

  snapshot() {
    return new Uint8Array(this.exports.memory.buffer.slice());
  }

  restore(snapshot) {
    this.start();
    const { memory } = this.exports;
    memory.grow((snapshot.length - memory.buffer.byteLength) >> 16);
    new Uint8Array(memory.buffer).set(snapshot);
    return this;
  }

  play(calls) {
    for (const { operation, name, key, peer, message } of calls) {
      const input = Buffer.from(this.exports.memory.buffer, this.exports.input(), 248).fill(0);
      input.write(name);
      input.set(fromBigInt(toBigInt(key), 128), 32);
      input.set(peer, 160);
      input.set(message, 240);
      expect(this.exports[operation](), operation).toBe(0);
    }
    return this;
  }
}

/** For each secret, a call of the operation. The message makes each signature's nonce come after as many rejections. */
function runsOf(operation, name) {
  const curve = SCHEMES[name]?.curve ?? getCurve(name);
  const peer = curve.convertPublicKey(seededKeyPair(curve, 'peer').publicKey, 'compressed');
  const nonceOf =
    operation === 'run_dstu_sign'
      ? dstuNonceFinder(SCHEMES[name], new Uint8Array(32).fill(7))
      : (key, message) => findNonce(curve, key, message);
  return secretKeys(curve).map(([label, key]) => {
    const message = entropyFor(curve, (bytes) => nonceOf(key, bytes));
    return { label, calls: [{ operation, name, key, peer, message }] };
  });
}

const EACH_FIELD = ['sect163k1', 'sect163r1', 'c2tnb191v2', 'sect193r1', 'sect233k1', 'sect233r1', 'sect239k1'];
const LARGER = ['curve2251', 'sect283k1', 'sect283r1', 'sect409k1', 'sect409r1', 'sect571k1', 'sect571r1'];
const CURVES = ['wap-wsg-idm-ecid-wtls1', 'sect113r1', 'c2pnb176v1', ...EACH_FIELD, ...LARGER];

describe.each([
  ['the crate with SIMD', () => buildCrate('plain-simd', '-Ctarget-feature=+simd128'), [...CURVES, 'dstu257']],
  ['the crate without SIMD', () => buildCrate('plain', ''), [...CURVES.slice(0, 2), 'dstu167']],
  ['the C library under Emscripten', buildEmscripten, CURVES],
])('%s', (_, build, curveNames) => {
  let compiled, tracer;
  beforeAll(async () => {
    const wasm = readFileSync(await build());
    [compiled, tracer] = [new WebAssembly.Module(wasm), new Tracer(wasm, Program)];
  });

  test.each(curveNames)('has one trace for all secrets on %s', (name) => {
    const program = new Program(compiled);
    const applies = (operation) => operation !== (SCHEMES[name] ? 'run_key_file' : 'run_dstu_sign');
    const operations = Object.keys(program.exports).filter((it) => it.startsWith('run_') && applies(it));
    expect(operations).toContain('run_sign');

    const [{ calls }] = runsOf('run_public_key', name);
    const cold = program.play(calls).snapshot();
    const warm = program.play(Array(WARM_UP_ROUNDS).fill(calls).flat()).snapshot();
    for (const operation of operations) {
      const runs = runsOf(operation, name);
      expect.soft(tracer.findLeak(cold, runs), `${operation}, cold`).toBeUndefined();
      expect.soft(tracer.findLeak(warm, runs), `${operation}, warm`).toBeUndefined();
    }
  });

  test('the trace shows a nonce that is rejected', () => {
    const [first] = runsOf('run_sign', 'sect113r1');
    const [call] = first.calls;
    const messages = Array.from({ length: 8 }, (_, i) => new Uint8Array(8).fill(i));
    const others = messages.map((message) => ({ label: 'another', calls: [{ ...call, message }] }));
    expect(tracer.findLeak(new Program(compiled).snapshot(), [first, ...others])).toMatch(/differ at event/);
  });
});
