// PKI.js on our engine, against what Bouncy Castle and Ukrainian authorities wrote.
import { sect233r1 } from 'binary-curves';
import * as dstu from 'binary-curves/dstu4145';
import { createEngine } from 'binary-curves/pkijs';
import * as pkijs from 'pkijs';
import { describe, expect, test } from 'vitest';
import { tampered } from '../support/authority.js';
import { hex } from '../support/bytes.js';
import { expectRejection } from '../support/errors.js';
import { describeVectors, readOwnVectors, readRealFile } from '../support/vectors.js';
import * as pki from './support/pki.js';

const schemes = Object.values(dstu).filter((value) => value.curve);
const engine = createEngine({ curves: [...schemes, sect233r1] });
pkijs.setEngine('binary-curves', engine);

const HASHES = {
  GOST34311: 'gost34311',
  'Kupyna-256': 'kupyna256',
  'Kupyna-384': 'kupyna384',
  'Kupyna-512': 'kupyna512',
};
const fromBase64 = (text) => new Uint8Array(Buffer.from(text, 'base64'));
const signatureIn = (document) => pki.documentOf(document).signerInfos[0].signature.valueBlock.valueHexView;
const listOf = (der) => pkijs.CertificateRevocationList.fromBER(der);

const vectors = readOwnVectors('dstu4145/bouncy-castle-documents.json');
const [root, authority, signer, signerKey] = ['root', 'authority', 'signer', 'signerKey'].map((name) =>
  fromBase64(vectors[name]),
);
const content = new TextEncoder().encode(vectors.content);

/** A document verifies, but not with a change to its signature, its content or its signer's certificate. */
async function expectOnlyIntact(document, chain, { content, ...options }) {
  const isAttached = Boolean(pki.documentOf(document).encapContentInfo.eContent);
  const verify = (der, data = content) =>
    pki.verifyDocument(der, chain, { ...options, data }).catch(({ message }) => message);
  const ofCertificate = pki.documentOf(document).certificates[0].signatureValue.valueBlock.valueHexView;
  expect(await verify(document)).toBe(true);
  expect(await verify(tampered(document, signatureIn(document).subarray(9)))).toBe(false);
  expect(await verify(tampered(document, ofCertificate.subarray(9)))).toMatch(/No valid certificate paths/);
  const changed = await (isAttached ? verify(tampered(document, content)) : verify(document, tampered(content)));
  expect(`${changed}`).toMatch(/^false$|digest doesn't match/);
}

describe('what Bouncy Castle wrote', () => {
  test.each(vectors.documents)('a document: $kind', ({ base64 }) =>
    expectOnlyIntact(fromBase64(base64), [root, authority], { content }),
  );

  test('a revocation list', async () => {
    const [der, issuerCertificate] = [fromBase64(vectors.revokingSigner), pki.certificateOf(authority)];
    expect(await listOf(der).verify({ issuerCertificate })).toBe(true);
    expect(await listOf(tampered(der)).verify({ issuerCertificate })).toBe(false);
    expect(await pki.validate([authority, signer], { crls: [listOf(der)] })).toMatchObject({
      result: false,
      resultCode: 12,
    });
  });

  test('certificates in both byte orders, with every hash', async () => {
    const files = readOwnVectors('dstu4145/bouncy-castle-files.json');
    const verify = (der) => pki.certificateOf(der).verify(pki.certificateOf(fromBase64(files.root)));
    for (const der of files.leaves.map(({ certificate }) => fromBase64(certificate))) {
      expect([await verify(der), await verify(tampered(der))]).toEqual([true, false]);
    }
  });

  test('r and s may be padded with zeros, and with nothing else', async () => {
    const document = pki.documentOf(fromBase64(vectors.documents[0].base64));
    const { valueBlock } = document.signerInfos[0].signature;
    const [r, s] = [valueBlock.valueHexView.slice(0, 32), valueBlock.valueHexView.slice(32)];
    for (const [bytes, expected] of [
      [[...r, 0, ...s, 0], true],
      [[...r, 0, ...s, 1], false],
      [[...r, ...s, 0], false],
      [[], false],
    ]) {
      valueBlock.valueHexView = Uint8Array.from(bytes);
      expect(await document.verify({ signer: 0 })).toBe(expected);
    }
  });

  test('a bare signature does not do for a certificate', async () => {
    const certificate = pki.certificateOf(root);
    certificate.signatureValue.valueBlock.valueHexView = certificate.signatureValue.valueBlock.valueHexView.slice(2);
    expect(await certificate.verify()).toBe(false);
  });
});

describe.each(Object.entries(HASHES))('what PKI.js writes with %s', (name, hash) => {
  const algorithms = ['dstu431', 'dstu257', 'dstu163'].map((namedCurve) => ({ name: 'DSTU4145', namedCurve }));

  test('requests, a chain of three and a revocation list have their signatures in an OCTET STRING', async () => {
    const [root, authority, device] = await pki.makeChain(algorithms, name);
    expect(dstu.verifyCertificateSignature(device.request, device.request)).toBe(true);
    expect(dstu.verifyCertificateSignature(device.der, authority.der)).toBe(true);
    expect((await pki.validate([root.der, authority.der, device.der])).result).toBe(true);
    expect((await pki.validate([root.der, authority.der, tampered(device.der, 'Device')])).result).toBe(false);
    const crls = [listOf(await pki.makeRevocationList(root, name, authority))];
    expect(await pki.validate([root.der, authority.der], { crls })).toMatchObject({ result: false, resultCode: 12 });
  });

  test('a document has its signature bare, even if its content is DER', async () => {
    const privateKey = await engine.importKey('pkcs8', signerKey, { name: 'DSTU4145' }, false, ['sign']);
    const { scheme, publicKey } = dstu.importKey(signer);
    for (const [data, isDetached] of [
      [content, false],
      [root, false],
      [root, true],
    ]) {
      const document = await pki.makeDocument({ der: signer, privateKey }, name, data, isDetached);
      expect(scheme.verify(signatureIn(document), data, publicKey, { hash })).toBe(true);
      expect(await pki.verifyDocument(document, [root, authority], { data })).toBe(true);
    }
  });
});

test('OCSP has its signatures in an OCTET STRING', async () => {
  const key = await engine.importKey('pkcs8', signerKey, 'DSTU4145', false, ['sign']);
  const [certificate, issuerCertificate] = [signer, authority].map(pki.certificateOf);
  const request = new pkijs.OCSPRequest({ optionalSignature: new pkijs.Signature() });
  await request.createForCertificate(certificate, { hashAlgorithm: 'GOST34311', issuerCertificate });
  await request.sign(key, 'GOST34311');
  const response = new pkijs.BasicOCSPResponse();
  response.tbsResponseData.responderID = certificate.subject;
  await response.sign(key, 'GOST34311');
  expect(await response.verifyResponseSignature(certificate)).toBe(true);
  expect(hex(request.optionalSignature.signature.valueBlock.valueHexView)).toMatch(/^0440.{128}$/);
});

test("a key goes in and out by WebCrypto's rules", async () => {
  const read = (format, der, usages, more) =>
    engine.importKey(format, der, { name: 'DSTU4145', ...more }, true, usages);
  const [privateKey, publicKey] = [
    await read('pkcs8', signerKey, ['sign']),
    await pki.certificateOf(signer).getPublicKey(),
  ];
  expect(privateKey.algorithm).toEqual({ name: 'DSTU4145', namedCurve: 'dstu257' });
  const [pkcs8, spki] = [await engine.exportKey('pkcs8', privateKey), await engine.exportKey('spki', publicKey)];
  expect(dstu.importKey(new Uint8Array(pkcs8))).toEqual(dstu.importKey(signerKey));
  expect(dstu.importKey(new Uint8Array(spki))).toEqual(dstu.importKey(signer));

  const { algorithm } = engine.getAlgorithmParameters('DSTU4145', 'sign');
  const signature = await engine.sign(algorithm, privateKey, content);
  expect(await engine.verify(algorithm, publicKey, signature, content)).toBe(true);
  for (const [name, call] of [
    ['DataError', () => read('spki', signerKey, [])],
    ['DataError', () => read('pkcs8', spki, ['sign'])],
    ['DataError', () => read('spki', spki, [], { namedCurve: 'dstu431' })],
    ['DataError', () => engine.importKey('spki', spki, { name: 'ECDSA', namedCurve: 'B-233' }, true, [])],
    ['SyntaxError', () => read('pkcs8', signerKey, ['deriveBits'])],
    ['NotSupportedError', () => engine.exportKey('jwk', privateKey)],
    ['NotSupportedError', () => pki.makeDocument({ der: signer, privateKey }, undefined, content)],
    ['InvalidAccessError', () => engine.sign({ name: 'ECDSA', hash: 'SHA-256' }, privateKey, content)],
  ]) {
    await expect(call()).rejects.toMatchObject({ name });
  }
});

test('a curve that was not given is an error', async () => {
  const [partial, none] = [[dstu.dstu257], [sect233r1]].map((curves) => createEngine({ curves }));
  const document = fromBase64(vectors.documents[0].base64);
  await expect(pki.verifyDocument(document, [root, authority], {}, partial)).rejects.toThrow(/dstu431 is not among/);
  await expectRejection(pki.certificateOf(root).verify(undefined, none), 'UNSUPPORTED', /dstu431 is not among/);
  await expectRejection(none.digest('GOST34311', content), 'UNSUPPORTED', /DSTU 4145 curve/);
  await expect(none.importKey('pkcs8', signerKey, 'DSTU4145', false, ['sign'])).rejects.toMatchObject({
    name: 'NotSupportedError',
    cause: { reason: 'CURVE_NOT_GIVEN' },
  });
});

describeVectors('real files', () => {
  const options = {
    checkDate: new Date('2023-06-01'),
    content: Buffer.from('The quick brown fox jumps over the lazy dog'),
  };
  const chain = () => ['root-ca-2020.cer', 'diia-ca.cer'].map(readRealFile);

  test.each(['cades-bes.p7s', 'cades-t.p7s', 'cades-detached.p7s'])('%s', (file) =>
    expectOnlyIntact(readRealFile(file), chain(), options),
  );

  test("CAdES-T's time stamp is on its signature", async () => {
    const [{ signature, unsignedAttrs }] = pki.documentOf(readRealFile('cades-t.p7s')).signerInfos;
    const token = pki.documentOf(unsignedAttrs.attributes[0].values[0].toBER());
    const stamp = pkijs.TSTInfo.fromBER(token.encapContentInfo.eContent.getValue());
    const data = signature.valueBlock.valueHexView;
    expect([await stamp.verify({ data }), await stamp.verify({ data: tampered(data) })]).toEqual([true, false]);
  });

  test('a revocation list', async () => {
    const [der, issuerCertificate] = [readRealFile('test-ca.crl'), pki.certificateOf(readRealFile('test-ca.cer'))];
    expect(await listOf(der).verify({ issuerCertificate })).toBe(true);
    expect(await listOf(tampered(der)).verify({ issuerCertificate })).toBe(false);
  });
});
