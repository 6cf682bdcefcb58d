// PKI.js as its own examples use it.
import { Integer, OctetString, Utf8String } from 'asn1js';
import * as pkijs from 'pkijs';

export const encode = (object) => new Uint8Array(object.toSchema().toBER());
export const certificateOf = (der) => pkijs.Certificate.fromBER(der);
export const documentOf = (der) => new pkijs.SignedData({ schema: pkijs.ContentInfo.fromBER(der).content });

function setName(name, text) {
  name.typesAndValues = [new pkijs.AttributeTypeAndValue({ type: '2.5.4.3', value: new Utf8String({ value: text }) })];
}

/** A new key, with its request in DER. */
export async function makeRequest(name, algorithm, hash) {
  const keys = await pkijs.getCrypto().generateKey(algorithm, true, ['sign', 'verify']);
  const request = new pkijs.CertificationRequest({ attributes: [] });
  setName(request.subject, name);
  await request.subjectPublicKeyInfo.importKey(keys.publicKey);
  await request.sign(keys.privateKey, hash);
  return { ...keys, name, request: encode(request) };
}

/** The subject, with its certificate as `der`. */
export async function certify(subject, issuer, hash, isAuthority) {
  const { subject: name, subjectPublicKeyInfo } = pkijs.CertificationRequest.fromBER(subject.request);
  const extnValue = new pkijs.BasicConstraints({ cA: isAuthority }).toSchema().toBER();
  const certificate = new pkijs.Certificate({
    version: 2,
    serialNumber: new Integer({ value: subject.name.length }),
    subject: name,
    subjectPublicKeyInfo,
    notBefore: new pkijs.Time({ value: new Date('2020-01-01') }),
    notAfter: new pkijs.Time({ type: 1, value: new Date('2120-01-01') }),
    extensions: [new pkijs.Extension({ extnID: pkijs.id_BasicConstraints, critical: true, extnValue })],
  });
  setName(certificate.issuer, issuer.name);
  await certificate.sign(issuer.privateKey, hash);
  return { ...subject, der: encode(certificate) };
}

/** A root, an authority and a leaf, each on its own algorithm. */
export async function makeChain(algorithms, hash) {
  const chain = [];
  for (const [index, name] of ['Root', 'Authority', 'Device'].entries()) {
    const subject = await makeRequest(name, algorithms[index], hash);
    chain.push(await certify(subject, chain.at(-1) ?? subject, hash, index < 2));
  }
  return chain;
}

export async function makeRevocationList(issuer, hash, revoked) {
  const thisUpdate = new pkijs.Time({ value: new Date('2020-01-01') });
  const entry = { userCertificate: certificateOf(revoked.der).serialNumber, revocationDate: thisUpdate };
  const revokedCertificates = [new pkijs.RevokedCertificate(entry)];
  const list = new pkijs.CertificateRevocationList({ version: 1, thisUpdate, revokedCertificates });
  setName(list.issuer, issuer.name);
  await list.sign(issuer.privateKey, hash);
  return encode(list);
}

/** With no signed attributes. */
export async function makeDocument({ der, privateKey }, hash, content, isDetached = false) {
  const certificate = certificateOf(der);
  const sid = new pkijs.IssuerAndSerialNumber({ issuer: certificate.issuer, serialNumber: certificate.serialNumber });
  const eContent = isDetached ? {} : { eContent: new OctetString({ valueHex: content }) };
  const signed = new pkijs.SignedData({
    encapContentInfo: new pkijs.EncapsulatedContentInfo({ eContentType: pkijs.id_ContentType_Data, ...eContent }),
    signerInfos: [new pkijs.SignerInfo({ version: 1, sid })],
    certificates: [certificate],
  });
  await signed.sign(privateKey, 0, hash, content);
  return encode(new pkijs.ContentInfo({ contentType: pkijs.id_ContentType_SignedData, content: signed.toSchema() }));
}

/** Certificates in DER, from the root to the leaf. */
export function validate([root, ...certs], options, engine) {
  const parameters = { trustedCerts: [certificateOf(root)], certs: certs.map(certificateOf), ...options };
  return new pkijs.CertificateChainValidationEngine(parameters).verify({}, engine);
}

/** Certificates in DER, from the root to the signer's issuer. */
export function verifyDocument(der, [root, ...authorities], options, engine) {
  const signed = documentOf(der);
  signed.certificates.push(...authorities.map(certificateOf));
  return signed.verify({ signer: 0, checkChain: true, trustedCerts: [certificateOf(root)], ...options }, engine);
}
