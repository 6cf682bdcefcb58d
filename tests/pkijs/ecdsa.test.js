// PKI.js on our engine, against the `openssl` program.
import { sect163k1, sect233k1, sect233r1, sect283k1, sect409k1, sect571r1 } from 'binary-curves';
import { createEngine } from 'binary-curves/pkijs';
import * as pkijs from 'pkijs';
import { beforeAll, describe, expect, test } from 'vitest';
import { AUTHORITY, createOpenssl, tampered } from '../support/authority.js';
import { hex } from '../support/bytes.js';
import { expectError, expectRejection, expectThrow } from '../support/errors.js';
import { pem } from '../support/key-files.js';
import * as pki from './support/pki.js';

const engine = createEngine({ curves: [sect163k1, sect233k1, sect233r1, sect283k1, sect409k1, sect571r1] });
pkijs.setEngine('binary-curves', engine);

const openssl = createOpenssl();
const ecdsa = (namedCurve) => ({ name: 'ECDSA', namedCurve });
const content = new TextEncoder().encode('firmware 2.4.1');
const derOf = (chain) => chain.map(({ der }) => der);

// On sect233k1 and sect409k1, r and s are a byte narrower than a coordinate.
describe.each([
  ['SHA-256', ['sect233r1', 'B-233', 'sect233r1']],
  ['SHA-256', ['sect233k1', 'sect233k1', 'sect233k1']],
  ['SHA-512', ['sect571r1', 'P-256', 'sect409k1']],
  ['SHA-1', ['P-384', 'K-283', 'sect163k1']],
])('what PKI.js writes with %s on %j', (hash, curves) => {
  let chain, root, authority, device;
  beforeAll(async () => {
    chain = await pki.makeChain(curves.map(ecdsa), hash);
    [root, authority, device] = chain;
    for (const { name, der } of chain) openssl.write(`${name}.pem`, pem('CERTIFICATE', der));
  });

  test('a request', async () => {
    const check = (der) => pkijs.CertificationRequest.fromBER(der).verify();
    expect(openssl.run('req -inform DER -verify -noout', device.request)).toMatch(/verify OK/);
    expect([await check(device.request), await check(tampered(device.request, 'Device'))]).toEqual([true, false]);
  });

  test('a chain of three', async () => {
    const byOpenssl = (der) => openssl.run('verify -CAfile Root.pem -untrusted Authority.pem', der);
    const forged = tampered(device.der, 'Device');
    expect(byOpenssl(device.der)).toMatch(/OK/);
    expect(() => byOpenssl(forged)).toThrow(/signature failure/);
    expect(await pki.validate(derOf(chain))).toMatchObject({ result: true, certificatePath: { length: 3 } });
    expect(await pki.validate([root.der, authority.der, forged])).toMatchObject({ result: false });
    expect(await pki.validate([root.der, tampered(authority.der), device.der])).toMatchObject({ result: false });
  });

  test('a revocation list', async () => {
    const list = await pki.makeRevocationList(root, hash, authority);
    expect(openssl.run('crl -inform DER -CAfile Root.pem -noout', list)).toMatch(/verify OK/);
  });

  test.each([false, true])('a document (detached: %s)', async (isDetached) => {
    const document = await pki.makeDocument(device, hash, content, isDetached);
    openssl.write('content', content);
    openssl.write('both.pem', pem('CERTIFICATE', root.der) + pem('CERTIFICATE', authority.der));
    const command = `cms -verify -binary -inform DER -CAfile both.pem ${isDetached ? '-content content' : ''}`;
    expect(openssl.run(command, document)).toMatch(/^firmware 2.4.1.*Verification successful/s);
    expect(() => openssl.run(command, tampered(document))).toThrow(/Verification failure/);
  });
});

describe.each([
  ['sha256', 'sect233r1', 'named'],
  ['sha256', 'sect233k1', 'named'],
  ['sha384', 'sect409k1', 'named'],
  ['sha1', 'sect283k1', 'explicit'],
  ['sha256', 'prime256v1', 'named'],
])('what OpenSSL writes with %s on %s, with %s parameters', (hash, curve, paramEncoding) => {
  let root, signer;
  beforeAll(() => {
    root = openssl.issue('root', curve, { extensions: AUTHORITY, hash, paramEncoding });
    signer = openssl.issue('signer', curve, {
      issuer: root,
      hash,
      paramEncoding,
      extensions: ['subjectKeyIdentifier=hash'],
    });
  });

  test.each(['-nodetach', '-nodetach -stream', '-nodetach -keyid'])('a document with %s', async (flags) => {
    const document = openssl.sign(signer, content, `-md ${hash} ${flags}`);
    const signature = pki.documentOf(document).signerInfos[0].signature.valueBlock.valueHexView;
    expect(await pki.verifyDocument(document, [root.der])).toBe(true);
    expect(await pki.verifyDocument(tampered(document, signature.subarray(-9)), [root.der])).toBe(false);
    await expect(pki.verifyDocument(tampered(document, content), [root.der])).rejects.toThrow(/digest doesn't match/);
    await expect(pki.verifyDocument(tampered(document, 'signer'), [root.der])).rejects.toThrow(/No valid certificate/);
  });

  test('a detached document, with attributes and without', async () => {
    const [usual, bare] = ['', '-noattr'].map((flags) => openssl.sign(signer, content, `-md ${hash} ${flags}`));
    const verify = (document, data) => pki.verifyDocument(document, [root.der], { data });
    expect([await verify(usual, content), await verify(bare, content)]).toEqual([true, true]);
    await expect(verify(usual, tampered(content))).rejects.toThrow(/digest doesn't match/);
    expect(await verify(bare, tampered(content))).toBe(false);
  });

  test('a revocation list', async () => {
    const [empty, revoking] = [openssl.revocationList(root), openssl.revocationList(root, signer)];
    const validate = (der) =>
      pki.validate(derOf([root, signer]), { crls: [pkijs.CertificateRevocationList.fromBER(der)] });
    expect(await validate(empty)).toMatchObject({ result: true });
    expect(await validate(revoking)).toMatchObject({ result: false, resultCode: 12 });
    expect(await validate(tampered(empty))).toMatchObject({ result: false, resultCode: 11 });
  });

  test("a certificate's key, for signatures and for agreement", async () => {
    const certificate = pki.certificateOf(signer.der);
    const key = await certificate.getPublicKey();
    const point = certificate.subjectPublicKeyInfo.subjectPublicKey.valueBlock.valueHexView;
    expect([hex(await engine.exportKey('raw', key)), key.usages]).toEqual([hex(point), ['verify']]);
    const algorithm = { ...key.algorithm, name: 'ECDH' };
    const forAgreement = await certificate.getPublicKey({ algorithm: { algorithm, usages: [] } });
    expect(forAgreement.algorithm).toEqual(algorithm);
  });
});

test('a certificate with SHA-224, which PKI.js lacks', async () => {
  const root = openssl.issue('root', 'sect233r1', { extensions: AUTHORITY, hash: 'sha224' });
  const leaf = openssl.issue('leaf', 'sect233r1', { issuer: root, hash: 'sha224' });
  expect((await pki.validate([root.der, leaf.der])).result).toBe(true);
  expect((await pki.validate([root.der, tampered(leaf.der)])).result).toBe(false);
});

test('a signature of another kind is false, and one that is unknown is an error', async () => {
  const { der } = openssl.issue('root', 'sect233r1');
  const withAlgorithm = (algorithmId) => Object.assign(pki.certificateOf(der), { signatureAlgorithm: { algorithmId } });
  expect(await withAlgorithm('1.2.840.113549.1.1.11').verify()).toBe(false);
  await expectRejection(withAlgorithm('2.16.840.1.101.3.4.3.10').verify(), 'UNSUPPORTED', /3\.4\.3\.10/);
});

test.each(['sect233k1', 'sect409k1'])("OpenSSL's key on %s is parsed, imported and exported whole", async (curve) => {
  const { pkcs8 } = openssl.issue('owner', curve);
  const der = pki.encode(pkijs.PrivateKeyInfo.fromBER(pkcs8));
  const key = await engine.importKey('pkcs8', der, ecdsa(curve), true, ['sign']);
  expect(hex(await engine.exportKey('pkcs8', key))).toBe(hex(pkcs8));
});

describe.each(['named', 'explicit'])('a curve that was not given, with %s parameters', (paramEncoding) => {
  const other = createEngine({ curves: [sect283k1] });
  const subject = paramEncoding === 'named' ? 'sect233r1' : 'explicit parameters';
  const MESSAGE = new RegExp(`${subject} is not among the curves that were passed to createEngine`);
  let root, leaf;
  beforeAll(() => {
    root = openssl.issue('root', 'sect233r1', { extensions: AUTHORITY, paramEncoding });
    leaf = openssl.issue('leaf', 'sect283k1', { issuer: root });
  });

  test('is an error for a certificate, a key and a revocation list', async () => {
    const issuerCertificate = pki.certificateOf(root.der);
    const list = pkijs.CertificateRevocationList.fromBER(openssl.revocationList(root));
    await expectRejection(pki.certificateOf(leaf.der).verify(issuerCertificate, other), 'UNSUPPORTED', MESSAGE);
    await expectRejection(issuerCertificate.getPublicKey(undefined, other), 'UNSUPPORTED', MESSAGE);
    await expectRejection(list.verify({ issuerCertificate }, other), 'UNSUPPORTED', MESSAGE);
  });

  test("is a chain's error, where PKI.js would say that there is no path", async () => {
    const { result, error } = await pki.validate([root.der, leaf.der], {}, other);
    expect([result, error.reason]).toEqual([false, 'CURVE_NOT_GIVEN']);
    expectError(error, 'UNSUPPORTED', MESSAGE);
    const own = new pkijs.CryptoEngine({ crypto });
    expect((await pki.validate([root.der, leaf.der], {}, own)).resultMessage).toBe('No valid certificate paths found');
  });

  test("is a document's error, in its signer and in its chain", async () => {
    const [byRoot, byLeaf] = [root, leaf].map((signer) => openssl.sign(signer, content, '-nodetach'));
    await expect(pki.documentOf(byRoot).verify({ signer: 0 }, other)).rejects.toThrow(MESSAGE);
    await expect(pki.verifyDocument(byLeaf, [root.der], {}, other)).rejects.toThrow(MESSAGE);
  });

  test('does no harm in a root that the chain does not need', async () => {
    const needed = openssl.issue('root', 'sect283k1', { extensions: [...AUTHORITY, 'subjectKeyIdentifier=none'] });
    const below = openssl.issue('leaf', 'sect283k1', { issuer: needed, extensions: ['authorityKeyIdentifier=none'] });
    const trustedCerts = [root.der, needed.der].map(pki.certificateOf);
    expect((await pki.validate([needed.der, below.der], { trustedCerts }, other)).result).toBe(true);
  });
});

test('createEngine gives a CryptoEngine, and takes only curves', () => {
  expect(engine).toBeInstanceOf(pkijs.CryptoEngine);
  for (const options of [undefined, { curves: ['sect233r1'] }, { curves: [null] }, { curves: [], name: 'mine' }]) {
    expectThrow(() => createEngine(options), 'INVALID_ARGUMENT');
  }
});
