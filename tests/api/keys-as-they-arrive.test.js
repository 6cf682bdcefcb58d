// Files that other programs wrote, and files that something happened to on the way.
import { getCurve, sect163k1, sect571r1 } from 'binary-curves';
import { decryptKey, exportPublicKey, importKey, importPublicKey, importSecretKey } from 'binary-curves/keys';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, hex } from '../support/bytes.js';
import { expectError, expectThrow, thrownBy } from '../support/errors.js';
import {
  asBer,
  base64,
  certificate,
  certificateRequest,
  der,
  fieldsOf,
  integer,
  opensslKey,
  pem,
  pkcs7,
  pkcs8,
  sec1,
  sequence,
  spki,
} from '../support/key-files.js';
import { sharedCurveNames } from '../support/openssl.js';
import { readOwnVectors } from '../support/vectors.js';

test.each(readOwnVectors('key-files.json').cases)('$kind must be $must', (sample) => {
  const { must, words, passphrase, publicKey, secretKey } = sample;
  const file = sample.text ?? fromHex(sample.hex);
  if (must === 'point') {
    expectThrow(() => getCurve(sample.curve).convertPublicKey(file), 'INVALID_PUBLIC_KEY', new RegExp(words));
  } else if (words) {
    expectThrow(() => importKey(file), 'INVALID_KEY_FILE', new RegExp(words));
  } else {
    const key = importKey(must === 'decrypt' ? decryptKey(file, passphrase) : file);
    expect([key.curve.name, hex(key.publicKey), key.secretKey && hex(key.secretKey)]).toEqual([
      sample.curve,
      publicKey,
      secretKey,
    ]);
  }
  if (must === 'decrypt') {
    expectThrow(() => importKey(file), 'INVALID_KEY_FILE', /decryptKey/);
    expectThrow(() => decryptKey(file, `${passphrase} `), 'WRONG_PASSPHRASE');
  }
});

describe.each(sharedCurveNames)('on %s', (name) => {
  const curve = getCurve(name);

  test('the cofactor may be absent, 0 or 1, and the generator compressed', () => {
    const key = opensslKey(name, 'explicit');
    const [version, field, coefficients, , order] = fieldsOf(key.parameters);
    const withGenerator = (point, format, cofactor) =>
      spki(sequence(version, field, coefficients, der(4, point.toBytes(format)), order, cofactor), key.publicKey);
    for (const [format, cofactor] of Object.entries({
      uncompressed: [],
      compressed: der(2, [0]),
      hybrid: der(2, [1]),
    })) {
      expect(importPublicKey(curve, withGenerator(curve.Point.BASE, format, cofactor))).toEqual(key.publicKey);
      const negated = withGenerator(curve.Point.BASE.negate(), format, cofactor);
      expectThrow(() => importPublicKey(curve, negated), 'INVALID_KEY_FILE', /custom curve/);
    }
  });

  test('a point in an OCTET STRING is named', () => {
    for (const format of ['compressed', 'uncompressed']) {
      const wrapped = der(4, curve.Point.BASE.toBytes(format));
      expectThrow(() => curve.convertPublicKey(wrapped), 'INVALID_PUBLIC_KEY', /OCTET STRING/);
      const [algorithm] = fieldsOf(exportPublicKey(curve, curve.Point.BASE.toBytes(), { format: 'der' }));
      expectThrow(() => importKey(sequence(algorithm, der(3, [0], wrapped))), 'INVALID_KEY_FILE', /OCTET STRING/);
    }
  });
});

test("a custom curve's cofactor is worked out, and its statements must agree", () => {
  const key = opensslKey('c2pnb176v1', 'explicit');
  const { Point, cofactor } = getCurve('c2pnb176v1');
  const stated = (point, format) =>
    sequence(
      ...fieldsOf(key.parameters)
        .slice(0, 5)
        .with(3, der(4, point.toBytes(format))),
    );
  const generator = Point.BASE.double();
  const file = (inner) => pkcs8(stated(generator, 'compressed'), sec1([1], inner));
  for (const format of ['compressed', 'uncompressed']) {
    const { curve, publicKey } = importKey(file(stated(generator, format)), { allowCustomCurve: true });
    expect([curve.cofactor, publicKey]).toEqual([cofactor, generator.toBytes()]);
    expect(importPublicKey(curve, file(stated(generator, format)))).toEqual(publicKey);
    expectThrow(() => importKey(file(stated(generator.negate(), format))), 'INVALID_KEY_FILE', /two different curves/);
  }
});

const key = opensslKey('sect571r1', 'explicit');
const ownCertificate = certificate(key.privateKey, 'device');

describe.each([
  ['EC PRIVATE KEY', key.file('sec1', 'der')],
  ['PRIVATE KEY', key.file('pkcs8', 'der')],
  ['PUBLIC KEY', key.file('spki', 'der')],
  ['CERTIFICATE', ownCertificate],
  ['CERTIFICATE REQUEST', certificateRequest(key.privateKey, 'device')],
  ['PKCS7', pkcs7(ownCertificate)],
])('%s', (label, bytes) => {
  const [text, digits] = [pem(label, bytes), base64(bytes)];

  test.each(
    Object.entries({
      'long lengths': asBer(bytes, 'long'),
      'indefinite lengths': asBer(bytes, 'indefinite'),
      'BER in PEM': pem(label, asBer(bytes, 'indefinite')),
      'padding of zeros': concat(bytes, new Uint8Array(500)),
      "PKCS#7's padding": concat(bytes, Array(6).fill(6)),
      "ISO 7816's padding": concat(bytes, [0x80, 0, 0]),
      "ISO 10126's padding": concat(bytes, [0x9c, 0x51, 0xe7, 4]),
      'subject lines': `subject=CN = front-END KEY\nissuer=O = BEGIN-KEY\n${text}`,
      'words on its own lines': `my key: ${text.trim()} END OF KEY`,
      'words like its own lines': `BEGIN USER KEY\n${text}END USER KEY\nBEGIN here`,
      'banners like its own lines': `--- BEGIN USER KEY ---\n${text}--- END USER KEY ---\n`,
      'words between two copies': `${text}END USER KEY\nBEGIN OTHER KEY\n${text}`,
      'a title with a dash': `Device 7 — its key\n${text}`,
      'the base64 of PEM': base64(Buffer.from(text)),
      'the base64 of PEM after words, in lines': base64(Buffer.from(`Bag Attributes\n${text}`)).replace(
        /.{76}/g,
        '$&\r\n',
      ),
      '65 copies': text.repeat(65),
    }),
  )('is read with %s', (_, file) => {
    const { curve, publicKey, secretKey } = importKey(file);
    expect([curve, publicKey]).toEqual([sect571r1, key.publicKey]);
    expect(secretKey).toEqual(label.includes('PRIVATE') ? key.secretKey : undefined);
    expect(importPublicKey(sect571r1, decryptKey(file, 'unused'))).toEqual(key.publicKey);
  });

  test.each([
    ["JSON's \\u", JSON.stringify(text).replaceAll('\\n', '\\u000a'), /JSON/],
    ["JSON's \\u, with no PEM", digits.replace(/[+/]/g, '\\u002B'), /JSON/],
    ['an array of lines', JSON.stringify(text.split('\n'), null, 2), /JSON/],
    ['base64 in an object', JSON.stringify({ x5c: [digits] }), /JSON/],
    ['encodeURIComponent', encodeURIComponent(text), /URL/],
    ['a form', `${new URLSearchParams({ key: text })}`, /URL/],
    ['encodeURIComponent, with no PEM', encodeURIComponent(digits), /URL/],
    ['entities', text.replaceAll('\n', '&#13;\n'), /XML/],
    ['line break tags', text.replaceAll('\n', '<br>'), /HTML/],
    ['an element', `<ds:X509Certificate>${digits}</ds:X509Certificate>`, /XML/],
    ['em dashes', text.replaceAll('-----', '——'), /dashes/],
    ['em dashes on the last line', text.replace(/-----(END.*)-----/, '—–$1—–'), /dashes/],
    ['em dashes in UTF-16', Buffer.from(`\uFEFF${text.replaceAll('-----', '——')}`, 'utf16le'), /dashes/],
    ['base64url', Buffer.from(bytes).toString('base64url'), /base64url/],
    ['base64url in PEM', text.replaceAll('+', '-').replaceAll('/', '_'), /base64url/],
    ['colons', `:${digits}:`, /RFC 9440/],
    ['a cut, under a title with a dash', `Device 7 — its key\n${text.slice(0, 200)}`, /cut off/],
    ['a cut in BER', asBer(bytes, 'indefinite').subarray(0, -2), /cut off/],
  ])('is refused with %s, which is named', (_, file, cause) => {
    const error = thrownBy(() => importKey(file));
    expectError(error, 'INVALID_KEY_FILE', cause);
    expect(error.message).not.toMatch(/[0-9a-z+/]{24}/i);
  });
});

test('PKCS#8 of either version may have its public key or lack it, and BER inside', () => {
  const [, algorithm] = fieldsOf(key.file('pkcs8', 'der'));
  const inner = der(4, asBer(sec1(key.secretKey), 'indefinite'));
  for (const version of [0, 1]) {
    for (const rest of [[], der(0xa0), der(0x81, [0], key.publicKey)]) {
      expect(importSecretKey(sect571r1, sequence(der(2, [version]), algorithm, inner, rest))).toEqual(key.secretKey);
    }
  }
  expectThrow(() => importKey(sequence(integer(2), algorithm, inner)), 'INVALID_KEY_FILE', /damaged/);
});

test('importPublicKey and importSecretKey hold a file to their curve', () => {
  for (const read of [importPublicKey, importSecretKey]) {
    expectThrow(() => read(sect163k1, key.file('sec1')), 'INVALID_KEY_FILE', /on sect571r1, not .* sect163k1/);
    expectThrow(() => read(key.file('sec1'), sect571r1), 'INVALID_ARGUMENT', /curve must be/);
    expectThrow(() => read(sect571r1, sec1([7], undefined, key.publicKey)), 'INVALID_KEY_FILE', /does not belong/);
  }
  expectThrow(() => importSecretKey(sect571r1, key.file('spki')), 'INVALID_KEY_FILE', /no secret key/);
});
