import { createPublicKey, verify, X509Certificate } from 'node:crypto';
import { curve2251, defineCurve, getCurve, sect163k1, sect233k1, sect233r1 } from 'binary-curves';
import { exportPublicKey, exportSecretKey, importKey } from 'binary-curves/keys';
import { describe, expect, test } from 'vitest';
import { concat, hex, seededKeyPair } from '../support/bytes.js';
import { expectThrow } from '../support/errors.js';
import {
  algorithm,
  base64,
  certificate,
  certificateRequest,
  der,
  fieldsOf,
  opensslKey,
  pem,
  pkcs8,
  rewritten,
  sec1,
  sequence,
  spki,
  valueIn,
} from '../support/key-files.js';
import { sharedCurveNames } from '../support/openssl.js';

const pairOf = (curve, { secretKey, publicKey }) => ({ curve, secretKey, publicKey });

describe.each(sharedCurveNames)('%s', (name) => {
  const curve = getCurve(name);

  test('files are read, and written byte for byte as OpenSSL writes them', () => {
    const key = opensslKey(name);
    for (const format of ['pem', 'der']) {
      const expected = (type) => (format === 'pem' ? key.file(type) : new Uint8Array(key.file(type, 'der')));
      for (const type of ['pkcs8', 'sec1']) {
        expect(importKey(expected(type))).toStrictEqual(pairOf(curve, key));
        expect(exportSecretKey(curve, key.secretKey, { type, format })).toStrictEqual(expected(type));
      }
      expect(importKey(expected('spki'))).toStrictEqual({ curve, publicKey: key.publicKey });
      expect(exportPublicKey(curve, key.publicKey, { format })).toStrictEqual(expected('spki'));
    }
  });

  test('explicit parameters are matched to the named curve, before any WTLS twin', () => {
    const key = opensslKey(name, 'explicit');
    const twins = { 3: 'sect163k1', 4: 'sect113r1', 5: 'c2pnb163v1', 10: 'sect233k1', 11: 'sect233r1' };
    const named = getCurve(twins[name.split('wtls')[1]] ?? name);
    expect(importKey(key.file('pkcs8'))).toStrictEqual(pairOf(named, key));
    expect(importKey(key.file('spki'), { curve }).curve).toBe(curve);
  });
});

describe('every way of saving a key gives the same key', () => {
  const key = opensslKey('sect233r1');
  const { secretKey, publicKey, parameters } = key;
  const [text, bytes] = [key.file('sec1'), key.file('sec1', 'der')];
  const explicit = opensslKey('sect233r1', 'explicit').parameters;
  const withField = (index, ...field) => sequence(...fieldsOf(explicit).toSpliced(index, 1, ...field));
  const generatorAs = (format) => withField(3, der(4, sect233r1.Point.BASE.toBytes(format)));
  const dump = `read EC key\nPrivate-Key: (233 bit)\npriv:\n    ${hex(secretKey).replace(/../g, '$&:')}\nNIST CURVE: B-233\n`;
  const utf16 = (string) => Buffer.from(string, 'utf16le');
  const [root, middle] = [opensslKey('prime256v1').privateKey, opensslKey('sect283k1').privateKey];
  const leaf = certificate(key.privateKey, 'device', { issuer: 'middle', issuerKey: middle });
  const chain = [
    leaf,
    certificate(middle, 'middle', { issuer: 'root', issuerKey: root }),
    certificate(root, 'root'),
  ].map((one) => pem('CERTIFICATE', one));

  test.each(
    Object.entries({
      'after EC PARAMETERS': pem('EC PARAMETERS', parameters) + text,
      'after parameters, in DER': concat(parameters, bytes),
      'with its curve only in EC PARAMETERS': pem('EC PARAMETERS', explicit) + pem('EC PRIVATE KEY', sec1(secretKey)),
      'between text dumps': dump + text + dump,
      'after text that starts with 0': `0 s:CN = device\n${text}`,
      'with no public key': sec1(secretKey, parameters),
      'PKCS#8 with no public key': pkcs8(parameters, sec1(secretKey)),
      'PKCS#8 that states its curve twice': pkcs8(parameters, bytes),
      'PKCS#8 version 2': sequence(
        der(2, [1]),
        algorithm(parameters),
        der(4, sec1(secretKey)),
        der(0xa0),
        der(0x81, [0], publicKey),
      ),
      'zero-padded': sec1(concat(new Uint8Array(90), secretKey), parameters, publicKey),
      'a compressed point': sec1(secretKey, parameters, key.pointAs('compressed')),
      'a hybrid point': sec1(secretKey, parameters, key.pointAs('hybrid')),
      'explicit parameters': sec1(secretKey, explicit, publicKey),
      'a compressed generator': sec1(secretKey, generatorAs('compressed')),
      'a hybrid generator': sec1(secretKey, generatorAs('hybrid')),
      'no cofactor': sec1(secretKey, withField(5)),
      CRLF: text.replaceAll('\n', '\r\n'),
      CR: text.replaceAll('\n', '\r'),
      'a byte-order mark': `\uFEFF${text}`,
      'UTF-16': utf16(`\uFEFF${text}`),
      'big-endian UTF-16': utf16(`\uFEFF${text}`).swap16(),
      'UTF-16 with no mark': utf16(text),
      indented: text.replace(/^/gm, ' \t\u00A0'),
      'lines of 1': pem('EC PRIVATE KEY', bytes, 1),
      'lines of 76': pem('EC PRIVATE KEY', bytes, 76),
      'flattened with spaces': text.replaceAll('\n', ' '),
      flattened: text.replaceAll('\n', ''),
      'a literal \\n': text.replaceAll('\n', '\\n'),
      'in JSON': JSON.stringify({ key: text.replaceAll('\n', '\r\n') }).replaceAll('/', '\\/'),
      'as C strings': text.replace(/.+/g, '"$&\\n"'),
      'bare base64': base64(bytes),
      'bare base64 in lines, unpadded': key.file('pkcs8').replace(/-.*-|=/g, ''),
      'PEM as bytes': new TextEncoder().encode(text),
      'the wrong label': pem('PRIVATE KEY', bytes),
      'DER and a line break': concat(bytes, [13, 10]),
      'twice, in two forms': text + key.file('pkcs8'),
      'with its public key': pem('PUBLIC KEY', spki(explicit, key.pointAs('compressed'))) + text,
      'with its certificate': chain[0] + text,
      'with its chain': text + chain.join(''),
      'with its chain, root first': chain.toReversed().join('') + text,
      'beside a block of another kind': pem('DH PARAMETERS', sequence(der(2, [23]), der(2, [5]))) + text,
      'padded to 2 MB': text.padEnd(2 ** 21),
    }),
  )('secret key: %s', (_, file) => {
    expect(importKey(file)).toStrictEqual(pairOf(sect233r1, key));
  });

  test.each(
    Object.entries({
      compressed: spki(parameters, key.pointAs('compressed')),
      hybrid: spki(parameters, key.pointAs('hybrid')),
      'bare base64': base64(key.file('spki', 'der')),
      'a certificate': new X509Certificate(leaf).toString(),
      'a certificate in DER': leaf,
      'a version 1 certificate': new X509Certificate(certificate(key.privateKey, 'old', { version: 1 })).toString(),
      'a certificate request': pem('CERTIFICATE REQUEST', certificateRequest(key.privateKey, 'device')),
      'a chain': chain.join(''),
    }),
  )('public key: %s', (_, file) => {
    expect(importKey(file)).toStrictEqual({ curve: sect233r1, publicKey });
  });

  test('a short secret key is padded, when read and when written', () => {
    const short = Uint8Array.of(1, 2, 3);
    const padded = concat(new Uint8Array(27), short);
    const file = pem('EC PRIVATE KEY', sec1(short, parameters, sect233r1.getPublicKey(padded)));
    expect(importKey(file).secretKey).toStrictEqual(padded);
    expect(exportSecretKey(sect233r1, padded.subarray(8))).toBe(rewritten(file, 'pkcs8'));
  });

  test('a public key is written uncompressed', () => {
    expect(exportPublicKey(sect233r1, key.pointAs('hybrid'))).toBe(key.file('spki'));
  });

  test('the input is left unchanged, and the results own their memory', () => {
    const file = Uint8Array.from(bytes);
    const result = importKey(file);
    expect(hex(file)).toBe(hex(bytes));
    expect([result.secretKey.buffer.byteLength, result.publicKey.buffer.byteLength]).toEqual([30, 61]);
  });
});

describe('a file does not choose the curve', () => {
  const key = opensslKey('sect163k1', 'explicit');
  const withGenerator = (point) => sequence(...fieldsOf(key.parameters).toSpliced(3, 1, der(4, point)));

  test('a key on another curve than the expected one is refused', () => {
    expectThrow(
      () => importKey(key.file('sec1'), { curve: sect233k1 }),
      'INVALID_KEY_FILE',
      /on sect163k1, not .* sect233k1/,
    );
  });

  test('a WTLS twin is the same curve', () => {
    expect(importKey(opensslKey('wap-wsg-idm-ecid-wtls3').file('sec1'), { curve: sect163k1 }).curve).toBe(sect163k1);
  });

  test('a key that states no curve needs the option', () => {
    const file = sec1(key.secretKey);
    expectThrow(() => importKey(file), 'INVALID_KEY_FILE', /does not say which curve/);
    expect(importKey(file, { curve: sect163k1 })).toStrictEqual(pairOf(sect163k1, key));
  });

  test.each(['uncompressed', 'compressed'])('−G, %s, makes a custom curve', (format) => {
    const minusG = sect163k1.Point.BASE.negate();
    const file = sec1(key.secretKey, withGenerator(minusG.toBytes(format)));
    expectThrow(() => importKey(file), 'INVALID_KEY_FILE', /allowCustomCurve/);
    expectThrow(
      () => importKey(file, { curve: sect163k1, allowCustomCurve: true }),
      'INVALID_KEY_FILE',
      /custom curve/,
    );

    const { curve, publicKey } = importKey(file, { allowCustomCurve: true });
    expect(curve.oid).toBeUndefined();
    expect(publicKey).toStrictEqual(minusG.multiply(key.secretKey).toBytes());
    expect(importKey(file, { curve }).curve).toBe(curve);
  });

  test('a custom curve is checked', () => {
    const point = sect163k1.Point.BASE.toBytes();
    point[42] ^= 2;
    for (const generator of [point, [], [0]]) {
      const file = sec1(key.secretKey, withGenerator(generator));
      expectThrow(() => importKey(file, { allowCustomCurve: true }), 'INVALID_CURVE', /generator/);
    }
  });

  test("a defined curve's name counts for nothing", () => {
    const [gx, gy] = hex(sect163k1.Point.BASE.double().toBytes().subarray(1)).match(/.{42}/g);
    const n = sect163k1.order.toString(16);
    const curve = defineCurve({ name: 'sect163k1', poly: [163, 7, 6, 3, 0], a: '1', b: '1', gx, gy, n, h: 2 });
    expectThrow(() => importKey(key.file('sec1'), { curve }), 'INVALID_KEY_FILE', /expected curve/);
    expectThrow(() => importKey(exportSecretKey(curve, key.secretKey)), 'INVALID_KEY_FILE', /allowCustomCurve/);
  });
});

describe('a curve with no OID is written as explicit parameters', () => {
  test.each(['sect163k1', 'sect233k1'])("%s, defined anew, gives OpenSSL's own files", (name) => {
    const key = opensslKey(name, 'explicit');
    const [, , coefficients, generator, n, h] = fieldsOf(key.parameters);
    const [a, b] = fieldsOf(coefficients).map((field) => hex(valueIn(field)));
    const [gx, gy] = hex(valueIn(generator).subarray(1)).match(new RegExp(`.{${a.length}}`, 'g'));
    const poly = name === 'sect163k1' ? [163, 7, 6, 3, 0] : [233, 74, 0];
    const curve = defineCurve({ poly, a, b, gx, gy, n: hex(valueIn(n)), h: valueIn(h)[0] });
    expect(exportSecretKey(curve, key.secretKey)).toBe(key.file('pkcs8'));
    expect(exportSecretKey(curve, key.secretKey, { type: 'sec1' })).toBe(key.file('sec1'));
    expect(exportPublicKey(curve, key.publicKey)).toBe(key.file('spki'));
  });

  test('OpenSSL uses a key on curve2251, and so do we', () => {
    const key = seededKeyPair(curve2251, 0);
    const file = exportSecretKey(curve2251, key.secretKey);
    expect(rewritten(file, 'pkcs8')).toBe(file);
    expect(importKey(file)).toStrictEqual(pairOf(curve2251, key));
    const signature = curve2251.sign(Uint8Array.of(1), key.secretKey, { format: 'der' });
    expect(
      verify('sha256', Uint8Array.of(1), createPublicKey(exportPublicKey(curve2251, key.publicKey)), signature),
    ).toBe(true);
  });

  test('a polynomial of seven terms has no such form', () => {
    const curve = defineCurve({ poly: [17, 5, 4, 3, 2, 1, 0], a: '1', b: '1', gx: '3', gy: '98d9', n: '10033', h: 2 });
    expectThrow(() => exportPublicKey(curve, curve.keygen().publicKey), 'UNSUPPORTED', /pentanomial/);
  });
});
