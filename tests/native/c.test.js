import { createECDH, createPublicKey, generateKeyPairSync, getCurves, verify } from 'node:crypto';
import { basename } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { withEmcc } from '../../bindings/build/index.js';
import { run } from '../support/node.js';

const FLAGS = ['-std=c99', '-Wall', '-Wextra', '-pedantic', '-Werror', '-Ibindings/c/include'];

// RFC 6979, A.2.10: the key, and its signature of "sample" with SHA-256.
const RFC_KEY = '006a0777356e87b89ba1ed3a3d845357be332173c8f7a65bdc7db4fab3c4cc79acc8194e';
const RFC_SIGNATURE =
  '019e90aa3de5fb20aed22879f92c6fed278d9c9b9293cc5e94922cd952c9dbf20df1753a' +
  '0135aa7443b6a25d11bb64ac482e04d47902d017752882bd72527114f46cf8bb56c5a8c3';

function openssl(name, secretKey) {
  const ecdh = createECDH(name);
  ecdh.setPrivateKey(secretKey, 'hex');
  return ecdh;
}

/** A key object, from another key's SPKI with this point in its place. */
function publicKeyObject(namedCurve, point) {
  const key = generateKeyPairSync('ec', { namedCurve }).publicKey.export({ type: 'spki', format: 'der' });
  key.write(point, key.length - point.length / 2, 'hex');
  return createPublicKey({ key, type: 'spki', format: 'der' });
}

/** What each example prints. */
function expectExchange(lines, more) {
  const printed = Object.fromEntries(lines.map((line) => line.split(': ')));
  const alice = openssl('sect283k1', RFC_KEY);
  const shared = alice.computeSecret(printed["Bob's public key"], 'hex', 'hex');
  expect(printed).toMatchObject({
    "Alice's public key": alice.getPublicKey('hex', 'compressed'),
    'Alice computes': shared,
    'Bob computes': shared,
    ...more,
  });
}

describe.each(['native', 'emscripten'])('the C library, %s', (platform) => {
  let library;
  beforeAll(async () => {
    library = await run(process.execPath, ['bindings/build/c-library.js', platform]);
  });

  async function compileAndRun(source) {
    const program = `target/c/${platform}/${basename(source, '.c')}`;
    if (platform === 'native') {
      await run('cc', [...FLAGS, source, library, '-lpthread', '-ldl', '-lm', '-o', program]);
      return (await run(program, [])).split('\n');
    }
    const env = withEmcc(process.env);
    await run('emcc', [...FLAGS, source, library, '-o', `${program}.cjs`], { env });
    return (await run(process.execPath, [`${program}.cjs`])).split('\n');
  }

  test('the example gives the answers of OpenSSL and RFC 6979', async () => {
    expectExchange(await compileAndRun('bindings/examples/key-agreement.c'), { "Alice's signature": RFC_SIGNATURE });
  });

  test("it keeps the header's promises, and agrees with OpenSSL on every curve", async () => {
    const lines = await compileAndRun('tests/native/interface.c');
    const rows = lines.map((line) => line.split(' ')).filter(([name]) => getCurves().includes(name));
    expect(rows.length).toBeGreaterThan(30);
    for (const [name, secretKey, peer, uncompressed, compressed, hybrid, shared, ...signatures] of rows) {
      const ecdh = openssl(name, secretKey);
      for (const [format, point] of Object.entries({ uncompressed, compressed, hybrid })) {
        expect(point, `${name} ${format}`).toBe(ecdh.getPublicKey('hex', format));
      }
      expect(shared, name).toBe(ecdh.computeSecret(peer, 'hex', 'hex'));
      const key = publicKeyObject(name, uncompressed);
      for (const [i, hash] of ['sha1', 'sha224', 'sha256', 'sha384', 'sha512'].entries()) {
        expect(verify(hash, Buffer.from('abc'), key, Buffer.from(signatures[i], 'hex')), `${name} ${hash}`).toBe(true);
      }
    }
  });

  if (platform === 'native') {
    const shared = `target/c/shared/libbinary_curves.${process.platform === 'darwin' ? 'dylib' : 'so'}`;

    test('the shared library has every function of the header', async () => {
      const program = 'target/c/shared/interface';
      const linking = ['-Ltarget/c/shared', '-lbinary_curves', '-Wl,-rpath,target/c/shared'];
      await run('cc', [...FLAGS, 'tests/native/interface.c', ...linking, '-o', program]);
      expect((await run(program, [])).split('\n').length).toBeGreaterThan(30);
    });

    test('the Python example gives the same answers, through the shared library', async () => {
      const lines = (await run('python3', ['bindings/examples/key-agreement.py', shared])).split('\n');
      expectExchange(lines, {
        "Alice's signature": `304c0224${RFC_SIGNATURE.slice(0, 72)}0224${RFC_SIGNATURE.slice(72)}`,
        'It verifies': 'True',
        'For another message': 'False',
      });
    });

    test.each([
      ['Curve(path, "P-256")', 'ValueError: unknown curve: P-256'],
      ['curve.compute_secret(key, b"\\4" + bytes(71) + b"\\2")', /ValueError: .*not a point on the curve/],
      ['curve.sign(key, "text")', 'TypeError: expected bytes, got str'],
      ['assert curve.verify(curve.public_key(key), b"", b"not DER"), "refused"', 'AssertionError: refused'],
    ])('in Python, %s is refused', async (statement, message) => {
      const input = `import runpy
Curve, path = runpy.run_path("bindings/examples/key-agreement.py")["Curve"], "${shared}"
curve, key = Curve(path, "K-283"), bytes(35) + b"\\7"
${statement}`;
      await expect(run('python3', ['-B', '-'], { input })).rejects.toThrow(message);
    });

    test('four threads with small stacks may race through the first use of a curve', async () => {
      let key = '0007';
      for (let i = 0; i < 40; i++) {
        const ecdh = openssl(i % 2 ? 'sect571k1' : 'sect571r1', key.slice(2));
        key = ecdh.computeSecret(ecdh.getPublicKey()).toString('hex');
      }
      expect(await compileAndRun('tests/native/threads.c')).toEqual([key, key, key, key]);
    });
  }
});
