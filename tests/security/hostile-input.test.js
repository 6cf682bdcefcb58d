// Whatever a function is given, it answers or throws a BinaryCurvesError. It never traps, and the next call works.
import { ECDH, verify } from 'node:crypto';
import { BinaryCurvesError, getCurve } from 'binary-curves';
import { exportPublicKey, exportSecretKey, importKey } from 'binary-curves/keys';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, hex, seededKeyPair, toBigInt } from '../support/bytes.js';
import { ENTRY_POINTS, placesIn } from '../support/entry-points.js';
import { certificate, opensslKey, pkcs12 } from '../support/key-files.js';
import { opensslEcdh } from '../support/openssl.js';
import { callsMadeBy, load, moduleBytes, Player } from '../support/replay.js';
import { Tracer } from '../support/tracer.js';

const check = (arbitrary, predicate, numRuns) => fc.assert(fc.property(arbitrary, predicate), { seed: 1, numRuns });

/** The result, or undefined for a refusal. A trap is no refusal, even if the package has wrapped it. */
function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof BinaryCurvesError) || error.cause instanceof WebAssembly.RuntimeError) throw error;
    expect(error.message.length).toBeLessThan(400);
    return undefined;
  }
}

const anything = fc.anything({
  maxDepth: 1,
  withBigInt: true,
  withBoxedValues: true,
  withDate: true,
  withMap: true,
  withNullPrototype: true,
  withSparseArray: true,
  withTypedArray: true,
  withUnicodeString: true,
});
const awkward = fc.constantFrom(Symbol('x'), () => {}, '__proto__', 'constructor', -0, -1, 0.5, 2 ** 32, 2n ** 64n);

/** A few items changed, inserted or cut out. */
function damaged(items, item) {
  const edit = fc.tuple(fc.nat(items.length), fc.nat(2), fc.array(item, { maxLength: 2 }));
  const overwrite = fc.tuple(fc.nat(items.length - 1), fc.constant(1), fc.tuple(item));
  return fc
    .array(fc.oneof(edit, overwrite), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((all, [at, cut, added]) => all.toSpliced(at, cut, ...added), [...items]));
}

function near(valid) {
  if (valid instanceof Uint8Array) return damaged(valid, fc.nat(255)).map((bytes) => Uint8Array.from(bytes));
  if (typeof valid === 'string') return damaged(valid, fc.constantFrom(...'0aF-=\n\\é')).map((text) => text.join(''));
  if (Array.isArray(valid)) return damaged(valid, fc.integer({ min: -1, max: 600 }));
  return typeof valid === 'number' ? fc.integer({ min: -2, max: 4 * valid }) : fc.boolean();
}

test.each(ENTRY_POINTS)('%s takes anything in any place', (_, call, args) => {
  const expected = JSON.stringify(call(...args), (_, value) => (typeof value === 'bigint' ? `${value}` : value));
  for (const { valid, withValue } of placesIn(args)) {
    check(fc.oneof(anything, awkward, near(valid)), (value) => void attempt(() => call(...withValue(value))), 90);
  }
  expect(JSON.stringify(call(...args), (_, value) => (typeof value === 'bigint' ? `${value}` : value))).toBe(expected);
});

describe.each(['sect163k1', 'sect233r1', 'sect283k1', 'c2pnb176v1', 'c2tnb191v3'])('on %s', (name) => {
  const curve = getCurve(name);
  const { secretKey, publicKey } = seededKeyPair(curve, 'hostile');

  test('a damaged point is refused, unless OpenSSL reads it alike and it has order n', () => {
    const minusOne = curve.scalar.negate(Uint8Array.of(1));
    const encodings = ['compressed', 'uncompressed', 'hybrid'].map((format) =>
      curve.convertPublicKey(publicKey, format),
    );
    let accepted = 0;
    const property = (bytes) => {
      const full = attempt(() => curve.convertPublicKey(bytes, 'uncompressed'));
      if (!full) return;
      accepted++;
      expect(hex(full)).toBe(hex(ECDH.convertKey(bytes, name)));
      const point = curve.Point.fromBytes(bytes);
      expect(point.multiply(minusOne).add(point).isZero()).toBe(true);
    };
    check(fc.oneof(fc.constantFrom(...encodings), ...encodings.map(near)), property, 400);
    expect(accepted).toBeGreaterThan(0);
  });

  test("a damaged DER signature gets OpenSSL's verdict", () => {
    const [message, key] = [publicKey, exportPublicKey(curve, publicKey)];
    const valid = curve.sign(message, secretKey, { format: 'der' });
    const property = (signature) =>
      curve.verify(signature, message, publicKey, { format: 'der' }) === verify('sha256', message, key, signature);
    check(fc.oneof(fc.constant(valid), { arbitrary: near(valid), weight: 20 }), property, 80);
  });

  test('a damaged key file is refused, or gives a pair of keys that OpenSSL confirms', () => {
    const original = opensslKey(name, 'explicit');
    const files = [
      original.file('sec1', 'der'),
      ...['pem', 'der'].map((format) => exportSecretKey(curve, secretKey, { format })),
    ];
    const originals = [secretKey, original.secretKey].map(toBigInt);
    let accepted = 0;
    const property = (file) => {
      const key = attempt(() => importKey(file, { allowCustomCurve: true }));
      if (!key) return;
      accepted++;
      expect(originals).toContain(toBigInt(key.secretKey));
      expect(hex(key.publicKey)).toBe(hex(opensslEcdh(name, key.secretKey).getPublicKey()));
    };
    check(
      fc.oneof(fc.constantFrom(...files), ...files.map((file) => ({ arbitrary: near(file), weight: 10 }))),
      property,
      300,
    );
    expect(accepted).toBeGreaterThan(0);
  });
});

describe('reading a key file takes steps in proportion to its length', () => {
  const curveOid = fromHex('06052b81040001');
  const text = (value) => new TextEncoder().encode(value);

  test.each([
    ['line breaks that are also DER', curveOid, [0x0a], [1]],
    ['curves', [], curveOid, []],
    ['base64', text('M'), text('A'), []],
    ['dashes', text('-----BEGIN PRIVATE KEY-----'), text('-A'), []],
    ['PEM blocks', [], text('-----BEGIN EC PARAMETERS-----BgUrgQQAAQ==-----END EC PARAMETERS-----'), []],
    ['BEGIN lines', [], text('BEGIN KEY-'), []],
    ['escapes', text('MI'), text('&A%'), []],
    ['nested BER', [], [0x30, 0x80], []],
    ['a string in nested pieces', fromHex('30800201012480'), [0x24, 0x02, 0x24, 0], [0, 0, 0, 0]],
    ['certificates', [], certificate(opensslKey('sect163k1').privateKey, 'device'), []],
    ['bags of PKCS#12', [], fromHex('3009060355040aa0020500'), [], 'key_encryption'],
  ])('of %s', (_, head, unit, tail, module = 'keys') => {
    const { importKey, decryptKey } = load('entries/keys.js');
    const wasm = moduleBytes(module);
    const [tracer, state] = [new Tracer(wasm), new Player(new WebAssembly.Module(wasm)).snapshot()];
    const [short, long] = (unit.length > 100 ? [200, 800] : [2000, 8000]).map((count) => {
      const file = concat(head, ...Array(count).fill(unit), tail);
      const calls = callsMadeBy(() =>
        attempt(() => (module === 'keys' ? importKey(file) : decryptKey(pkcs12(file), ''))),
      );
      return Number(
        tracer.trace(
          state,
          calls.filter((call) => call.module === module),
        ).length,
      );
    });
    expect(long / short).toBeGreaterThan(2);
    expect(long / short).toBeLessThan(5);
  });
});
