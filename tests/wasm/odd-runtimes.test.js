// Runtimes that lack a global, have a misleading one, or are short of memory or stack.
import { sect283k1 as curve } from 'binary-curves';
import { exportSecretKey } from 'binary-curves/keys';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hex, seededKeyPair } from '../support/bytes.js';
import { run, runModule } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';
import { load, moduleNames, playerOf } from '../support/replay.js';

const { secretKey, publicKey } = seededKeyPair(curve, 'odd runtimes');
const pem = exportSecretKey(curve, secretKey);
const shared = hex(opensslEcdh(curve.name, secretKey).computeSecret(publicKey));

/** Runs `body` in a new process, after `prelude` and then the imports. */
const program = (prelude, body) => `${prelude};
  const { sect283k1: curve } = await import('binary-curves');
  const { exportSecretKey, importKey } = await import('binary-curves/keys');
  const { createECDH } = await import('binary-curves/node');
  const [secretKey, publicKey] = [Uint8Array.of(${secretKey}), Uint8Array.of(${publicKey})];
  const pem = ${JSON.stringify(pem)};
  try { ${body} } catch (error) { console.log(error.code, error.message); }`;

const USE = 'curve.computeSecret(secretKey, publicKey);';

/** Needs a shell for the limit, which is in KiB. */
const runWithinAddressSpace = (source, flags) =>
  run('sh', ['-c', 'ulimit -v 4000000 && exec "$@"', 'sh', process.execPath, ...flags, '--input-type=module'], {
    input: source,
  });

test.each([
  ["no TextEncoder or TextDecoder, as in Jest's jsdom", 'delete globalThis.TextEncoder; delete globalThis.TextDecoder'],
  ['an element whose id is Buffer', "globalThis.Buffer = { id: 'Buffer' }"],
  ['a class of its own called Buffer', 'globalThis.Buffer = class {}'],
])('keys and ECDH work with %s', async (_, prelude) => {
  const body = `const key = importKey('\\uFEFF' + pem);
    const ecdh = createECDH(curve.name).setPrivateKey(key.secretKey);
    const text = createECDH(curve.name).setPrivateKey('é€').getPrivateKey('utf8');
    console.log(exportSecretKey(key.curve, key.secretKey) === pem, ecdh.computeSecret(publicKey).toString('hex'), text);`;
  expect(await runModule(program(prelude, body))).toBe(`true ${shared} é€`);
});

test("UTF-8 is Buffer's, for any text and any bytes", () => {
  const { decodeUtf8, encodeUtf8 } = load('boundary/utf8.js');
  const edges = (...values) => fc.array(fc.constantFrom(...values), { maxLength: 8 });
  const units = edges(0x25, 0x7f, 0x80, 0x7ff, 0x800, 0xd800, 0xdbff, 0xdc00, 0xdfff, 0xfeff, 0xffff);
  const bytes = edges(0x25, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc1, 0xc2, 0xe0, 0xe1, 0xed, 0xf0, 0xf1, 0xf4, 0xf5);
  const property = (units, bytes) => {
    const text = String.fromCharCode(...units);
    expect(hex(encodeUtf8(text))).toBe(hex(text));
    expect(decodeUtf8(bytes)).toBe(Buffer.from(bytes).toString());
  };
  fc.assert(fc.property(units, bytes, property), { seed: 1, numRuns: 3000 });
  // Longer than the module's buffer, with surrogate pairs across the ends of its pieces.
  for (const start of ['', 'a'])
    expect(hex(encodeUtf8(start + '😀'.repeat(2 ** 19)))).toBe(hex(start + '😀'.repeat(2 ** 19)));
});

test('with no WebAssembly, crypto, atob or Buffer, as in Hermes, every entry point is UNSUPPORTED', async () => {
  const prelude = `for (const name of ['WebAssembly', 'crypto', 'atob', 'Buffer', 'TextDecoder', 'WeakRef']) delete globalThis[name];
    Uint8Array.fromBase64 = Uint8Array.fromHex = undefined`;
  const body = `for (const call of [
      () => curve.keygen(), () => curve.ready(), () => curve.Point.BASE, () => curve.sign(publicKey, secretKey),
      () => importKey(pem), () => exportSecretKey(curve, secretKey), () => createECDH(curve.name).generateKeys(),
    ]) await (async () => call())().catch((error) => console.log(error.code, error.message));`;
  const lines = (await runModule(program(prelude, body))).split('\n');
  expect(lines).toEqual(Array(7).fill(expect.stringMatching(/^UNSUPPORTED this runtime has no WebAssembly,/)));
});

test.each([
  [new RangeError('Maximum call stack size exceeded'), /full stack.*ready\(\) first/],
  [new RangeError('WebAssembly.Compile is disallowed on the main thread'), /before 115.*ready\(\) first/],
  [new RangeError('WebAssembly.Instance(): Out of memory'), /--disable-wasm-trap-handler/],
  [new WebAssembly.CompileError('WebAssembly.Module(): '), /'wasm-unsafe-eval'.*content script.*workerd/],
  [new EvalError('Refused to create a WebAssembly object'), /'wasm-unsafe-eval'/],
  [new Error('something new'), /something new\)$/],
])('a module that cannot start names its cause: %s', (cause, remedy) => {
  const { code, message } = load('runtime/engine.js').cannotStart(cause);
  expect([code, message]).toEqual(['UNSUPPORTED', expect.stringMatching(remedy)]);
  expect(message).toContain(`(${cause})`);
  expect(message.includes('Content Security Policy')).toBe(remedy.source.includes('unsafe-eval'));
});

test('a first call on a nearly full stack blames nothing else, and a later one works', async () => {
  const body = `const errors = new Set();
    const descend = () => { try { return descend(); } catch {
      try { return ${USE} } catch (error) { errors.add(error); throw error; }
    } };
    console.log(Buffer.from(descend()).toString('hex'));
    console.log([...errors].map(({ message }) => message).filter((message) => !/call stack/.test(message)));`;
  expect(await runModule(program('', body))).toBe(`${shared}\n[]`);
});

describe('memory', () => {
  const watchMemories = `const memories = [];
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
      const instance = new Instance(...args);
      if (!args[1]) memories.push(new WeakRef(instance.exports.memory));
      return instance;
    } })`;

  test('that cannot grow is UNSUPPORTED, and the next call starts afresh', async () => {
    const body = `${USE}
      const memory = memories.at(-1).deref();
      memory.grow(1024 - memory.buffer.byteLength / 2 ** 16);
      try {
        for (let i = 0; i < 100; i++) curve.convertPublicKey(curve.getPublicKey(secretKey, { format: 'compressed' }));
      } finally {
        console.log(Buffer.from(curve.computeSecret(secretKey, publicKey)).toString('hex'));
      }`;
    const lines = (await runModule(program(watchMemories, body))).split('\n');
    expect(lines).toEqual([shared, expect.stringMatching(/^UNSUPPORTED .*memory could not grow/)]);
  });

  test.each(moduleNames)('of %s is at most 64 MiB, or 384 where scrypt runs', (name) => {
    const pages = name === 'key_encryption' ? 6144 : 1024;
    const { memory } = playerOf(name).exports;
    expect(() => memory.grow(pages + 1 - memory.buffer.byteLength / 2 ** 16)).toThrow(/Maximum memory size exceeded/);
  });

  test("is held for a curve's instance alone", async () => {
    const body = `for (let i = 0; i < 5; i++) importKey(pem);
      await new Promise(setImmediate);
      gc();
      console.log(memories.length, memories.filter((memory) => memory.deref()).length);`;
    expect(await runModule(program(watchMemories, body), ['--expose-gc'])).toBe('3 1');
  });

  describe.runIf(process.platform === 'linux' && process.arch === 'x64')('under ulimit -v 4000000', () => {
    const body = `const key = importKey(pem);
      const pool = await (await import('binary-curves/workers')).createPool();
      console.log(Buffer.from(await pool.computeSecret(key.curve, key.secretKey, publicKey)).toString('hex'));`;

    test("is enough for a key file and a pool, with Node's flag", async () => {
      expect(await runWithinAddressSpace(program('', body), ['--disable-wasm-trap-handler'])).toBe(shared);
    });

    // A later Node may see the limit, and turn the trap handler off itself.
    test.runIf(process.versions.node.startsWith('20.'))(
      'is too little without it, and the error names it',
      async () => {
        expect(await runWithinAddressSpace(program('', body), [])).toMatch(
          /^UNSUPPORTED .*--disable-wasm-trap-handler/,
        );
      },
    );
  });
});
