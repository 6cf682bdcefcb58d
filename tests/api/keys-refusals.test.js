import { generateKeyPairSync } from 'node:crypto';
import { BinaryCurvesError, sect163k1 } from 'binary-curves';
import { exportPublicKey, exportSecretKey, importKey } from 'binary-curves/keys';
import { expect, test } from 'vitest';
import { concat, fromBigInt, hex } from '../support/bytes.js';
import { expectError, expectThrow, thrownBy } from '../support/errors.js';
import {
  base64,
  certificate,
  der,
  fieldsOf,
  oid,
  opensslKey,
  pem,
  pkcs8,
  sec1,
  sequence,
  spki,
} from '../support/key-files.js';

const [key, other] = [opensslKey('sect163k1'), opensslKey('sect163k1')];
const explicit = opensslKey('sect163k1', 'explicit');
const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 });
const encrypted = (type, format) => key.privateKey.export({ type, format, cipher: 'aes-128-cbc', passphrase: 'x' });
const generated = (type, options) =>
  generateKeyPairSync(type, options).privateKey.export({ type: 'pkcs8', format: 'pem' });
const selfSigned = ({ privateKey }) => pem('CERTIFICATE', certificate(privateKey, 'device'));
const withField = (index, ...field) =>
  sec1(key.secretKey, sequence(...fieldsOf(explicit.parameters).toSpliced(index, 1, ...field)));
const normalBasis = sequence(oid('2a8648ce3d0102'), sequence(der(2, [0, 163]), oid('2a8648ce3d01020301'), der(5)));

test.each([
  ['encrypted PKCS#8', encrypted('pkcs8', 'pem'), /encrypted.*decryptKey/],
  ['encrypted PKCS#8 in DER', encrypted('pkcs8', 'der'), /encrypted.*decryptKey/],
  ['encrypted SEC 1', encrypted('sec1', 'pem'), /encrypted.*decryptKey/],
  ['PKCS#12', sequence(der(2, [3]), sequence(oid('2a864886f70d010701')), sequence()), /PKCS#12.*decryptKey/],
  ['RSA in PKCS#8', rsa.privateKey.export({ type: 'pkcs8', format: 'pem' }), /RSA/],
  ['RSA in PKCS#1', rsa.privateKey.export({ type: 'pkcs1', format: 'der' }), /RSA/],
  ['a public RSA key in PKCS#1', rsa.publicKey.export({ type: 'pkcs1', format: 'pem' }), /RSA/],
  ['an RSA certificate', selfSigned(rsa), /RSA/],
  ...['prime256v1', 'secp256k1', 'brainpoolP256r1', 'wap-wsg-idm-ecid-wtls6'].map((name) => [
    name,
    opensslKey(name).file('sec1'),
    /prime curve/,
  ]),
  ['an explicit prime curve', opensslKey('secp384r1', 'explicit').file('spki'), /prime curve/],
  ['Ed25519', generated('ed25519'), /prime curve/],
  ['DH', generated('dh', { group: 'modp2' }), /another algorithm/],
  ['OpenSSH', pem('OPENSSH PRIVATE KEY', Buffer.from('openssh-key-v1')), /another algorithm/],
  ['an unknown OID', sec1(key.secretKey, oid('2a0304')), /OID/],
  ['c2onb191v4', sec1(key.secretKey, oid('2a8648ce3d030008')), /normal basis/],
  ['an explicit normal basis', withField(1, normalBasis), /normal basis/],
  [
    'an unknown order and no cofactor',
    sec1([1], sequence(...fieldsOf(explicit.parameters).slice(0, 4), der(2, [7]))),
    /cofactor/,
  ],
  ['no last line', key.file('sec1').replace(/-----END.*/, ''), /cut off/],
  ['no first line', key.file('sec1').replace(/.*/, ''), /cut off/],
  ['a lost line', key.file('sec1').split('\n').toSpliced(2, 1).join('\n'), /cut off/],
  ['cut-off DER', key.file('pkcs8', 'der').subarray(0, -1), /cut off/],
  ['cut-off base64', base64(key.file('pkcs8', 'der')).slice(0, 77), /cut off/],
  ['a cut-off second key', key.file('sec1') + other.file('sec1').slice(0, 60), /cut off/],
  ['a stray character', key.file('sec1').replace(/\n(.{20})./, '\n$1*'), /damaged/],
  ['DER read as text', key.file('sec1', 'der').toString(), /read as text/],
  ["another's public key", sec1(key.secretKey, key.parameters, other.publicKey), /does not belong/],
  [
    'the negated public key',
    sec1(key.secretKey, key.parameters, sect163k1.Point.fromBytes(key.publicKey).negate().toBytes('compressed')),
    /does not belong/,
  ],
  ["another's certificate", key.file('sec1') + selfSigned(other), /does not belong/],
  ['two secret keys', key.file('sec1') + other.file('pkcs8'), /different keys.*readEntries/],
  ['two secret keys in DER', concat(key.file('sec1', 'der'), other.file('sec1', 'der')), /different keys.*readEntries/],
  ['two public keys', key.file('spki') + other.file('spki'), /different keys.*readEntries/],
  ['two unrelated certificates', selfSigned(key) + selfSigned(other), /different keys.*readEntries/],
  [
    'one secret on two curves',
    concat(sec1([5], key.parameters), sec1([5], opensslKey('sect163r2').parameters)),
    /different keys.*readEntries/,
  ],
  ['more than 2 MB', key.file('sec1').padEnd(2 ** 21 + 1), /2 MB/],
  ['more than 2 MB once encoded', key.file('sec1').padEnd(2 ** 21, 'é'), /2 MB/],
  ['nothing', '', /empty/],
  ['a path', 'keys/device.pem', /not the path/],
  ['hex', hex(key.file('sec1', 'der')), /hex must be decoded/],
  ['a raw point', key.publicKey, /Raw key bytes/],
  ['parameters alone', pem('EC PARAMETERS', key.parameters), /parameters, but no key/],
  ['explicit parameters alone, in DER', explicit.parameters, /parameters, but no key/],
  [
    'PKCS#8 on two curves',
    pkcs8(key.parameters, sec1([5], opensslKey('sect163r2').parameters)),
    /two different curves/,
  ],
  ['a wrapped point', der(4, key.publicKey), /OCTET STRING/],
  ['a wrapped point in SEC 1', sec1(key.secretKey, key.parameters, der(4, key.pointAs('compressed'))), /OCTET STRING/],
  ['JKS', concat([0xfe, 0xed, 0xfe, 0xed], new Uint8Array(40)), /keystore.*decryptKey/],
  ['JCEKS', concat([0xce, 0xce, 0xce, 0xce], new Uint8Array(40)), /keystore/],
  ['BKS', concat([0, 0, 0, 2, 0, 0, 0, 20], new Uint8Array(40)), /keystore/],
  ['the base64 of JKS', base64(concat([0xfe, 0xed, 0xfe, 0xed], new Uint8Array(40))), /keystore/],
  [
    'a DSTU 4145 secret key',
    sequence(der(2, [0]), sequence(oid('2a862402010101010301010101')), der(4, [7])),
    /binary-curves\/dstu4145/,
  ],
  ['prose', 'My key is in the mail, as I said on Monday: 50% of it & no more', /holds no key/],
])('%s is refused, with the cause', (_, file, cause) => {
  const error = thrownBy(() => importKey(file));
  expectError(error, 'INVALID_KEY_FILE', cause);
  expect(error.message).not.toMatch(/[0-9a-z+/]{24}/i);
});

test.each(['Oakley-EC2N-3', 'Oakley-EC2N-4'])('%s is unsupported', (name) => {
  const file = opensslKey(name, 'explicit').file('sec1');
  expectThrow(() => importKey(file, { allowCustomCurve: true }), 'UNSUPPORTED', /composite order/);
});

test('the keys in a sound file are validated', () => {
  for (const secretKey of [[], [0], fromBigInt(sect163k1.order), concat([1], new Uint8Array(99), [1])]) {
    expectThrow(() => importKey(sec1(secretKey, key.parameters)), 'INVALID_SECRET_KEY', /1 to n/);
  }
  const orderTwo = concat([4], new Uint8Array(41), [1]);
  expectThrow(() => importKey(spki(key.parameters, orderTwo)), 'INVALID_PUBLIC_KEY', /subgroup/);
  expectThrow(() => importKey(spki(key.parameters, [0])), 'INVALID_PUBLIC_KEY', /infinity/);
});

test('arguments are checked', () => {
  const file = key.file('sec1');
  for (const action of [
    () => importKey(new ArrayBuffer(4)),
    () => importKey(file, { curve: 'sect163k1' }),
    () => importKey(file, { allowCustomCurve: 'yes' }),
    () => exportSecretKey(sect163k1, key.secretKey, { type: 'spki' }),
    () => exportSecretKey(undefined, key.secretKey),
    () => exportPublicKey(sect163k1, key.publicKey, { format: 'jwk' }),
  ]) {
    expectThrow(action, 'INVALID_ARGUMENT');
  }
  expectThrow(() => exportSecretKey(sect163k1, new Uint8Array(21)), 'INVALID_SECRET_KEY');
  expectThrow(() => exportPublicKey(sect163k1, key.publicKey.with(42, key.publicKey[42] ^ 1)), 'INVALID_PUBLIC_KEY');
});

test('a file that is cut or changed anywhere gives its own key or a refusal', () => {
  const [bytes, text] = [new Uint8Array(explicit.file('pkcs8', 'der')), explicit.file('pkcs8')];
  const files = [
    ...Array.from(bytes, (_, length) => bytes.subarray(0, length)),
    ...Array.from(text, (_, length) => text.slice(0, length)),
    ...[1, 0x80].flatMap((bit) => Array.from(bytes, (byte, index) => bytes.with(index, byte ^ bit))),
  ];
  let refusals = 0;
  for (const file of files) {
    let read;
    try {
      read = importKey(file, { allowCustomCurve: true });
    } catch (error) {
      expect(error).toBeInstanceOf(BinaryCurvesError);
      refusals++;
    }
    if (read)
      expect(read).toStrictEqual({ curve: sect163k1, secretKey: explicit.secretKey, publicKey: explicit.publicKey });
  }
  expect(refusals).toBeGreaterThan(files.length - 20);
});
