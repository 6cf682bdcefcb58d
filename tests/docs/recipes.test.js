// Runs the modules that docs/recipes.md prints.
import { createPrivateKey, createPublicKey, diffieHellman, hkdfSync } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getCurve, sect283k1 } from 'binary-curves';
import { encryptKey, importPublicKey, importSecretKey } from 'binary-curves/keys';
import { build } from 'esbuild';
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { chromiumPath, launchChromium, serveFolder } from '../../bindings/build/index.js';
import { certify, documentOf, makeDocument, makeRequest } from '../pkijs/support/pki.js';
import { AUTHORITY, createOpenssl, tampered } from '../support/authority.js';
import { fromHex, hex } from '../support/bytes.js';
import { base64, pem } from '../support/key-files.js';
import { root as checkout } from '../support/node.js';
import { describeVectors, readOwnVectors, readRealFile } from '../support/vectors.js';

// Inside the checkout, where their imports resolve.
mkdirSync(join(checkout, 'target'), { recursive: true });
const folder = mkdtempSync(join(checkout, 'target/recipes-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

const page = readFileSync(join(checkout, 'docs/recipes.md'), 'utf8');
const recipes = {};
for (const [, code] of page.matchAll(/^```js\n(.*?)^```/gms)) {
  const [, name] = code.match(/^\/\/ (\w+)\.js\n/);
  writeFileSync(join(folder, `${name}.js`), code);
  recipes[name] = await import(join(folder, `${name}.js`));
}
const { validateChain } = recipes.chain;
const { verifyDocument } = recipes.document;

const utf8 = (text) => new TextEncoder().encode(text);
const fromBase64 = (text) => new Uint8Array(Buffer.from(text, 'base64'));
const commonName = ({ subject }) => subject.typesAndValues.find(({ type }) => type === '2.5.4.3').value.getValue();

/** Makes the next key that is generated this one. */
const drawNext = (secretKey) =>
  vi.spyOn(crypto, 'getRandomValues').mockImplementationOnce((bytes) => Object.assign(bytes, secretKey));

test('every recipe has a test here', () => {
  expect(Object.keys(recipes)).toEqual(['agreement', 'ecies', 'chain', 'document', 'firmware', 'cades', 'x509']);
});

describe('with Bouncy Castle', () => {
  const java = readOwnVectors('java.json');
  const secretKey = importSecretKey(sect283k1, fromHex(java.client.pkcs8));
  const serverKey = importPublicKey(sect283k1, fromHex(java.server.spki));
  const { x963Kdf, encrypt, decrypt } = recipes.ecies;

  test("the agreed key opens Java's message", async () => {
    drawNext(secretKey);
    const { key, spki } = await recipes.agreement.agree(fromHex(java.server.spki), utf8('session'));
    expect(hex(spki)).toBe(java.client.spki);
    const opened = await crypto.subtle.decrypt(
      { name: 'AES-GCM', iv: fromHex(java.gcm.iv) },
      key,
      fromHex(java.gcm.ciphertext),
    );
    expect(Buffer.from(opened).toString()).toBe('from Java');
  });

  test("a fresh key is OpenSSL's too", async () => {
    const { key, spki } = await recipes.agreement.agree(fromHex(java.server.spki), utf8('other'));
    const secret = diffieHellman({
      privateKey: createPrivateKey({ key: fromHex(java.server.pkcs8), format: 'der', type: 'pkcs8' }),
      publicKey: createPublicKey({ key: Buffer.from(spki), format: 'der', type: 'spki' }),
    });
    const theirs = await crypto.subtle.importKey('raw', hkdfSync('sha256', secret, '', 'other', 32), 'AES-GCM', false, [
      'encrypt',
    ]);
    const seal = async (it) =>
      hex(await crypto.subtle.encrypt({ name: 'AES-GCM', iv: new Uint8Array(12) }, it, utf8('hi')));
    expect(await seal(key)).toBe(await seal(theirs));
  });

  test("the table's names for agreement", async () => {
    const secret = sect283k1.computeSecret(secretKey, serverKey);
    expect(hex(secret)).toBe(java.ECDH);
    expect(hex(sect283k1.computeSecret(secretKey, serverKey, { cofactor: true }))).toBe(java.ECCDH);
    expect(hex(await x963Kdf(secret, 32, utf8('session')))).toBe(java.ECDHwithSHA256KDF);
  });

  test.each(Object.entries(java.signatures))("the table's options for %s", (name, signature) => {
    const row = page
      .split('\n')
      .find((line) => line.startsWith('|') && line.includes(`\`${name.replace('SHA1', 'SHA256')}\``));
    const options = new Function(`return ${row.match(/\{.*\}/)}`)();
    if (name.startsWith('SHA1')) options.hash = 'sha1';
    expect(sect283k1.verify(fromHex(signature), utf8('from Java'), serverKey, options)).toBe(true);
  });

  test("X9.63's KDF", async () => {
    for (const { sharedInfo, output } of java.kdf) {
      expect(hex(await x963Kdf(fromHex(java.ECDH), output.length / 2, fromHex(sharedInfo)))).toBe(output);
    }
  });

  test.each(java.ecies)('ECIES on $curve, both ways', async (vector) => {
    const curve = getCurve(vector.curve);
    const [secretKey, nonce, ciphertext] = [vector.secretKey, vector.nonce, vector.ciphertext].map(fromHex);
    expect(hex(await decrypt(curve, secretKey, nonce, ciphertext))).toBe(vector.message);
    drawNext(fromHex(vector.ephemeralSecretKey));
    expect(hex(await encrypt(curve, fromHex(vector.publicKey), nonce, fromHex(vector.message)))).toBe(
      vector.ciphertext,
    );

    for (const changed of [
      tampered(ciphertext),
      tampered(ciphertext, ciphertext.subarray(-40)),
      ciphertext.subarray(0, -1),
    ]) {
      await expect(decrypt(curve, secretKey, nonce, changed)).rejects.toThrow(/damaged/);
    }
    await expect(decrypt(curve, secretKey, nonce, tampered(ciphertext, ciphertext.subarray(9)))).rejects.toThrow(
      /curve/,
    );
  });
});

describe('with OpenSSL', () => {
  const openssl = createOpenssl();
  const root = openssl.issue('root', 'sect283k1', { extensions: AUTHORITY });
  const lastAuthority = [`${AUTHORITY[0]},pathlen:0`, AUTHORITY[1]];
  const factory = openssl.issue('factory', 'sect233r1', { issuer: root, extensions: lastAuthority });
  const device = openssl.issue('device', 'sect233r1', { issuer: factory });
  const releases = openssl.issue('releases', 'sect233r1', {
    issuer: root,
    extensions: ['extendedKeyUsage=codeSigning'],
  });
  const stranger = openssl.issue('stranger', 'sect233r1', {
    extensions: [...AUTHORITY, 'extendedKeyUsage=codeSigning'],
  });
  const image = utf8('firmware 2.4.1');
  const validate = (chain, options) => validateChain(chain.map((it) => it.pem).join(''), root.pem, options);

  test("a device's chain is valid, with its root or without", async () => {
    expect(commonName(await validate([device, factory]))).toBe('device');
    expect(commonName(await validate([device, factory, root]))).toBe('device');
  });

  test('a chain that is forged, expired or too long is not', async () => {
    const forged = { pem: pem('CERTIFICATE', tampered(device.der, 'device')) };
    const below = openssl.issue('below', 'sect233r1', { issuer: factory, extensions: AUTHORITY });
    const issuedBy = (issuer) => openssl.issue('leaf', 'sect233r1', { issuer });
    await expect(validate([forged, factory])).rejects.toThrow(/No valid certificate path/);
    await expect(validate([forged, forged, factory])).rejects.toThrow(/repeated/);
    await expect(validate([issuedBy(stranger), stranger])).rejects.toThrow(/No valid certificate path/);
    await expect(validate([issuedBy(device), device, factory])).rejects.toThrow(/not a CA/);
    await expect(validate([issuedBy(below), below, factory])).rejects.toThrow(/longer than/);
    await expect(validate([device, factory], { checkDate: new Date('2200-01-01') })).rejects.toThrow(/expired/);
  });

  test('a circle of certificates ends the search', async () => {
    const ECDSA = { name: 'ECDSA', namedCurve: 'sect233r1' };
    const [a, b, leaf] = await Promise.all(['A', 'BB', 'Leaf'].map((name) => makeRequest(name, ECDSA, 'SHA-256')));
    const links = [certify(leaf, a, 'SHA-256', false), certify(a, b, 'SHA-256', true), certify(b, a, 'SHA-256', true)];
    const chain = await Promise.all(links);
    const authorities = chain.map(({ der }) => pem('CERTIFICATE', der)).join('');
    const document = await makeDocument(chain[0], 'SHA-256', image);
    await expect(validateChain(authorities, root.pem)).rejects.toThrow(/circle/);
    await expect(verifyDocument(document, root.pem, { authorities })).rejects.toThrow(/circle/);
  });

  test('a document may be large, and must be DER', async () => {
    const large = openssl.sign(releases, new Uint8Array(17 << 20), '-nodetach');
    expect((await verifyDocument(large, root.pem)).content.length).toBe(17 << 20);
    const der = openssl.sign(releases, image, '-nodetach');
    for (const file of [utf8(pem('CMS', der)), utf8(base64(der)), der.subarray(0, -1)]) {
      await expect(verifyDocument(file, root.pem)).rejects.toThrow(/not DER/);
    }
  });

  test('a revoked device is refused', async () => {
    const crls = (...revoked) => [openssl.revocationList(root), openssl.revocationList(factory, ...revoked)];
    expect(commonName(await validate([device, factory], { crls: crls() }))).toBe('device');
    await expect(validate([device, factory], { crls: crls(device) })).rejects.toThrow(/revoked/);
  });

  test('a document by a revoked signer, or by a key that only agrees, is refused', async () => {
    const verify = (...revoked) =>
      recipes.firmware.verifyFirmware(image, openssl.sign(releases, image), root.pem, {
        crls: [openssl.revocationList(root, ...revoked)],
      });
    await verify();
    await expect(verify(releases)).rejects.toThrow(/revoked/);
    const signedFor = (usage) => {
      const signer = openssl.issue(usage, 'sect233r1', { issuer: root, extensions: [`keyUsage=${usage}`] });
      return verifyDocument(openssl.sign(signer, image, '-nodetach'), root.pem);
    };
    for (const usage of ['digitalSignature', 'nonRepudiation']) await signedFor(usage);
    await expect(signedFor('keyAgreement')).rejects.toThrow(/not for signing/);
  });

  test('a document gives its content and all its signers, each of whom is checked', async () => {
    const signedAlsoBy = ({ name }) => openssl.sign(device, image, `-nodetach -signer ${name}.pem -inkey ${name}.key`);
    const verify = (document) => verifyDocument(document, root.der, { authorities: factory.pem });
    const { content, signers } = await verify(signedAlsoBy(releases));
    expect([content, signers.map(commonName).sort()]).toEqual([image, ['device', 'releases']]);
    await expect(verify(signedAlsoBy(stranger))).rejects.toThrow(/No valid certificate path/);
    await expect(verify(tampered(signedAlsoBy(releases)))).rejects.toThrow(/signature is wrong/);
  });

  test('firmware must be the very image that a signer of code signed', async () => {
    const verify = (signature, bytes = image) => recipes.firmware.verifyFirmware(bytes, signature, root.pem);
    await verify(openssl.sign(releases, image));
    await expect(verify(openssl.sign(releases, image), tampered(image))).rejects.toThrow(/digest doesn't match/);
    await expect(verify(openssl.sign(releases, utf8('older'), '-nodetach'))).rejects.toThrow(/not a detached one/);
    await expect(verify(openssl.sign(device, image, '-certfile factory.pem'))).rejects.toThrow(/may not sign code/);
    await expect(verify(openssl.sign(stranger, image))).rejects.toThrow(/No valid certificate path/);
  });

  test("@peculiar/x509 writes a request and a certificate that OpenSSL verifies, and reads OpenSSL's", async () => {
    const x509 = await import('@peculiar/x509');
    const { keys, request } = await recipes.x509.makeRequest('CN=watch');
    expect(openssl.run('req -inform DER -verify -noout', request.rawData)).toMatch(/verify OK/);
    const signingAlgorithm = { name: 'ECDSA', hash: 'SHA-256' };
    const own = await x509.X509CertificateGenerator.createSelfSigned({ name: 'CN=watch', keys, signingAlgorithm });
    openssl.write('watch.pem', own.toString());
    expect(openssl.run('verify -check_ss_sig -CAfile watch.pem watch.pem')).toMatch(/OK/);

    const { publicKey } = new x509.X509Certificate(factory.der);
    const verify = (der) => new x509.X509Certificate(der).verify({ publicKey, signatureOnly: true });
    expect([await verify(device.der), await verify(tampered(device.der, 'device'))]).toEqual([true, false]);
  });
});

const { openKey, signDocument } = recipes.cades;
const content = utf8('Договір');

async function expectSigned(document, roots, options) {
  expect((await verifyDocument(document, roots, options)).content).toEqual(content);
  await expect(verifyDocument(tampered(document, content), roots, options)).rejects.toThrow(/digest doesn't match/);
  await expect(verifyDocument(tampered(document), roots, options)).rejects.toThrow(/signature is wrong/);
}

test.each(['GOST34311', 'Kupyna-256'])('a Ukrainian document is signed with %s, and verified', async (hash) => {
  const vectors = readOwnVectors('dstu4145/bouncy-castle-documents.json');
  const [root, authorities, certificate] = [vectors.root, vectors.authority, vectors.signer].map(fromBase64);
  const container = encryptKey(fromBase64(vectors.signerKey), 'пароль', { iterations: 1 });
  const document = await signDocument(content, await openKey(container, 'пароль', certificate), certificate, { hash });
  await expectSigned(document, root, { authorities });
  await expect(verifyDocument(document, root)).rejects.toThrow(/No valid certificate path/);
  await expect(openKey(container, 'пароль', root)).rejects.toThrow(/lacks/);
  await expect(signDocument(new Uint8Array(0), undefined, certificate)).rejects.toThrow(/empty/);
});

test.skipIf(!chromiumPath)('a page signs a Ukrainian document and verifies it', async () => {
  const contents = `Object.assign(globalThis, require('./cades.js'), require('./document.js'));`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: folder }, bundle: true, write: false });
  const [browser, server] = await Promise.all([launchChromium(), serveFolder(folder)]);
  onTestFinished(() => browser.close().finally(server.close));
  const tab = await browser.newPage();
  await tab.goto(server.url);
  await tab.addScriptTag({ content: outputFiles[0].text });
  const { root, authority, signer, signerKey } = readOwnVectors('dstu4145/bouncy-castle-documents.json');
  const verified = await tab.evaluate(
    async ([bytes, root, authorities, certificate, keyFile]) => {
      const document = await globalThis.signDocument(
        bytes,
        await globalThis.openKey(keyFile, '', certificate),
        certificate,
      );
      return (await globalThis.verifyDocument(document, root, { authorities })).content;
    },
    [content, root, authority, signer, signerKey],
  );
  expect(verified).toEqual(content);
});

describeVectors('real Ukrainian files', () => {
  const roots = () => readRealFile('root-ca-2020.cer');
  const options = () => ({ authorities: readRealFile('diia-ca.cer'), checkDate: new Date('2023-06-01') });

  test.each(['cades-bes.p7s', 'cades-t.p7s'])('%s is verified', async (file) => {
    const { content } = await verifyDocument(readRealFile(file), roots(), options());
    expect(Buffer.from(content).toString()).toBe('The quick brown fox jumps over the lazy dog');
  });

  test("test-diia.p12 signs a document that is UAPKI's in all but its signature", async () => {
    const certificate = readRealFile('diia-test-sign.cer');
    const key = await openKey(readRealFile('test-diia.p12'), 'testpassword', certificate);
    const document = await signDocument(content, key, certificate, { time: options().checkDate });
    await expectSigned(document, roots(), options());
    await expect(signDocument(content, key, certificate)).rejects.toThrow(/not valid at this time/);
    const forAgreeing = signDocument(content, key, readRealFile('diia-test-kep.cer'), { time: options().checkDate });
    await expect(forAgreeing).rejects.toThrow(/not for signing/);

    const theirs = readRealFile('cades-bes.p7s');
    const { encapContentInfo, signerInfos } = documentOf(theirs);
    const time = signerInfos[0].signedAttrs.attributes[1].values[0].toDate();
    const ours = await signDocument(encapContentInfo.eContent.getValue(), key, certificate, { time });
    expect(hex(ours.subarray(0, -64))).toBe(hex(theirs.subarray(0, -64)));
  });
});
