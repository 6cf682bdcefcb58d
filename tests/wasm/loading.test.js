import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as imported from 'binary-curves';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { hex, seededKeyPair } from '../support/bytes.js';
import { expectThrow, thrownBy } from '../support/errors.js';
import { root, run, runModule } from '../support/node.js';
import { opensslEcdh } from '../support/openssl.js';
import { PACKED_MODULE } from '../support/packed.js';
import { moduleBytes, moduleNames } from '../support/replay.js';
import { scratchFolder } from '../support/scratch.js';

const { curveNames, getCurve, sect283k1 } = imported;
const { secretKey, publicKey } = seededKeyPair(sect283k1, 'loading');
const expected = hex(opensslEcdh('sect283k1', secretKey).computeSecret(publicKey));
const printSecret = `console.log(Buffer.from(
  sect283k1.computeSecret(Uint8Array.of(${secretKey}), Uint8Array.of(${publicKey}))).toString('hex'));`;

describe('curves', () => {
  test('each has an export of its own', () => {
    expect(curveNames).toHaveLength(41);
    const exported = { ...imported };
    for (const name of curveNames) expect(exported[name.replace('wap-wsg-idm-ecid-', '')]).toBe(getCurve(name));
  });

  test('are found by name, alias or OID, in any letter case', () => {
    for (const name of ['sect283k1', 'SECT283K1', 'K-283', 'k-283', 'nistk283', 'NISTK283', '1.3.132.0.16']) {
      expect(getCurve(name)).toBe(sect283k1);
    }
    for (const curve of curveNames.map(getCurve)) expect(getCurve(curve.oid ?? curve.name)).toBe(curve);
    expect(getCurve('wtls10')).toBe(imported.wtls10);
  });

  test.each([
    ['c2pnb176w1', 'c2pnb176v1'],
    ['X9.62 c2tnb191v1', 'c2tnb191v1'],
    ['X9.62 c2tnb431r1', 'c2tnb431r1'],
    ['NIST K-163', 'sect163k1'],
    ['NIST B-163', 'sect163r2'],
    ['ansit163k1', 'sect163k1'],
    ['ansit239k1', 'sect239k1'],
  ])('are found as Bouncy Castle, Java and ANSI call them: %s', (alias, name) => {
    expect(getCurve(alias).name).toBe(name);
  });

  test('that are not here say why', () => {
    for (const name of ['', 'sect283', '__proto__', 'x'.repeat(1e6)])
      expectThrow(() => getCurve(name), 'UNKNOWN_CURVE');
    for (const name of ['P-256', 'NIST P-256', 'X9.62 prime256v1', 'ansip256k1']) {
      expectThrow(() => getCurve(name), 'UNKNOWN_CURVE', /prime field/);
    }
    expectThrow(() => getCurve('Oakley-EC2N-3'), 'UNSUPPORTED', /composite order/);
    expectThrow(() => getCurve('Oakley-EC2N-4'), 'UNSUPPORTED', /composite order/);
    expectThrow(() => getCurve(283), 'INVALID_ARGUMENT');
  });

  test('cannot be changed, and their methods can be detached', () => {
    expect([sect283k1, sect283k1.lengths, curveNames].every(Object.isFrozen)).toBe(true);
    const { computeSecret } = sect283k1;
    expect(hex(computeSecret(secretKey, publicKey))).toBe(expected);
  });
});

test('require gives the same API, and instanceof holds across both', () => {
  const required = createRequire(import.meta.url)('binary-curves');
  expect(required.sect283k1).not.toBe(sect283k1);
  expect(Object.keys(required).sort()).toEqual(Object.keys(imported).sort());
  expect(hex(required.sect283k1.computeSecret(secretKey, publicKey))).toBe(expected);
  expect(thrownBy(() => required.getCurve('')) instanceof imported.BinaryCurvesError).toBe(true);
  expect(thrownBy(() => imported.getCurve('')) instanceof required.BinaryCurvesError).toBe(true);
  for (const other of [new Error(), null, 'error']) expect(other instanceof imported.BinaryCurvesError).toBe(false);
});

test('importing compiles nothing, a field is compiled once, and ready() does it in the background', async () => {
  const output = await runModule(`
    const log = [];
    const spy = (name, trap) => {
      WebAssembly[name] = new Proxy(WebAssembly[name], { [trap]: (...args) => (log.push(name), Reflect[trap](...args)) });
    };
    spy('Module', 'construct');
    spy('compile', 'apply');
    const { sect163k1, sect163r2, sect233k1 } = await import('binary-curves');
    log.push('imported');
    sect163k1.keygen();
    sect163r2.keygen();
    await Promise.all([sect233k1.ready(), sect233k1.ready(), sect163k1.ready()]);
    sect233k1.keygen();
    console.log(log.join());`);
  // A width and a kernel, and then only the kernel of sect233k1.
  expect(output).toBe('imported,Module,Module,compile');
});

test('ready() compiles and starts nothing synchronously, and leaves this thread no operation to run', async () => {
  const output = await runModule(`
    import { sect283k1 } from 'binary-curves';
    WebAssembly.Module = WebAssembly.Instance = undefined;
    const { instantiate } = WebAssembly;
    const logged = (name, work) => (...args) => (console.log(name), work(...args));
    WebAssembly.instantiate = async (module, imports) => {
      const exports = Object.entries((await instantiate(module, imports)).exports);
      const watched = exports.map(([name, value]) => [name, imports && value.length ? logged(name, value) : value]);
      return { exports: Object.fromEntries(watched) };
    };
    await sect283k1.ready();
    console.log('ready');
    ${printSecret}`);
  expect(output).toBe(`ready\ncompute_secret\n${expected}`);
});

test('an engine with relaxed SIMD gets the relaxed swizzles, and the same answer', async () => {
  const flags = Number.parseInt(process.versions.node, 10) < 22 ? ['--experimental-wasm-relaxed-simd'] : [];
  const output = await runModule(
    `import { sect283k1 } from 'binary-curves';
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct(Module, [bytes]) {
        console.log(['fd8002', 'fd8e00'].map((opcode) => Buffer.from(bytes).includes(opcode, 0, 'hex')).join());
        return new Module(bytes);
      },
    });
    ${printSecret}
    console.log(sect283k1.backend);`,
    flags,
  );
  expect(output).toBe(`true,false\ntrue,false\n${expected}\nwasm-relaxed-simd`);
});

test('an engine without it says so in `backend`', async () => {
  const output = await runModule(`
    import { sect283k1 } from 'binary-curves';
    const { validate } = WebAssembly;
    WebAssembly.validate = (bytes) => !Buffer.from(bytes).includes('fd8002', 0, 'hex') && validate(bytes);
    ${printSecret}
    console.log(sect283k1.backend);`);
  expect(output).toBe(`${expected}\nwasm-simd128`);
});

test.each([
  ['WebAssembly', 'delete globalThis.WebAssembly', /no WebAssembly, or/],
  [
    'SIMD',
    `WebAssembly.validate = () => false;
    WebAssembly.Module = WebAssembly.compile = function () { throw new WebAssembly.CompileError('bad opcode'); };`,
    /no WebAssembly SIMD/,
  ],
])('a runtime without %s is UNSUPPORTED, with the reason', async (_, cripple, reason) => {
  const output = await runModule(`
    import { sect283k1 } from 'binary-curves';
    ${cripple};
    const report = (error) => console.log(error.code, error.message);
    try { sect283k1.getPublicKey(new Uint8Array(36).fill(1, 35)); } catch (error) { report(error); }
    await sect283k1.ready().catch(report);`);
  const lines = output.split('\n');
  expect(lines).toEqual([expect.stringMatching(/^UNSUPPORTED/), lines[0]]);
  expect(lines[0]).toMatch(reason);
});

test('no module holds a path of this machine', () => {
  const holdsPath = (name) => [root, homedir()].some((path) => moduleBytes(name).includes(join(path, '/')));
  expect(moduleNames).toContain('keys');
  expect(moduleNames.filter(holdsPath)).toEqual([]);
});

describe('a bundle', () => {
  async function bundle(contents, settings) {
    const options = { bundle: true, minify: true, format: 'esm', platform: 'browser', write: false, ...settings };
    const { outputFiles, warnings } = await build({ stdin: { contents, resolveDir: root }, ...options });
    expect(warnings).toEqual([]);
    return outputFiles[0].text;
  }

  test('that imports only sect283k1 works, and is at most 68 KB gzipped', async () => {
    const code = await bundle(`import { sect283k1 } from 'binary-curves'; ${printSecret}`);
    expect(gzipSync(code).length).toBeLessThanOrEqual(68_000);
    expect(code).toMatch(PACKED_MODULE);
    expect(await runModule(code)).toBe(expected);
  });

  test.each(['import', 'require'])('for Node holds its modules, by %s and with any conditions', async (keyword) => {
    const start =
      keyword === 'import'
        ? "import { sect283k1 } from 'binary-curves';"
        : "const { sect283k1 } = require('binary-curves');";
    const code = await bundle(`${start} ${printSecret}`, { platform: 'node', conditions: ['production'] });
    expect(await runModule(code, [], { cwd: scratchFolder() })).toBe(expected);
  });

  test('that imports only the error class and the names holds no module', async () => {
    const code = await bundle("export { BinaryCurvesError, curveNames } from 'binary-curves';");
    expect(code).not.toMatch(PACKED_MODULE);
  });
});

test('the example of `npm start` names its curve and its time', async () => {
  const output = await run(process.execPath, ['bindings/examples/key-agreement.js']);
  expect(output).toMatch(/sect283k1.*They agree.* [\d.]+ ms/s);
});
