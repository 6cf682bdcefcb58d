// Key files from OpenSSL, and just enough DER to rearrange them into the forms that node:crypto does not write.
import { createECDH, createPrivateKey, createPublicKey, generateKeyPairSync, sign } from 'node:crypto';
import { concat, fromBigInt, fromHex } from './bytes.js';

export function der(tag, ...parts) {
  const value = concat(...parts);
  const length = fromBigInt(BigInt(value.length));
  return concat([tag], value.length < 128 ? [] : [128 + length.length], length, value);
}

export const sequence = (...parts) => der(0x30, ...parts);

export const valueIn = (element) => element.subarray(element[1] < 128 ? 2 : 2 + element[1] - 128);

export function fieldsOf(element) {
  const fields = [];
  for (let rest = Buffer.from(valueIn(element)); rest.length > 0; rest = rest.subarray(fields.at(-1).length)) {
    const extra = rest[1] < 128 ? 0 : rest[1] - 128;
    fields.push(rest.subarray(0, 2 + extra + (extra ? rest.readUIntBE(2, extra) : rest[1])));
  }
  return fields;
}

export const base64 = (bytes) => Buffer.from(bytes).toString('base64');

export const pem = (label, bytes, width = 64) =>
  `-----BEGIN ${label}-----\n${base64(bytes).replace(new RegExp(`.{1,${width}}`, 'g'), '$&\n')}-----END ${label}-----\n`;

export const bitString = (bytes) => der(3, [0], bytes);

export const sec1 = (secretKey, parameters, point) =>
  sequence(
    der(2, [1]),
    der(4, secretKey),
    parameters ? der(0xa0, parameters) : [],
    point ? der(0xa1, bitString(point)) : [],
  );

export const algorithm = (parameters) => sequence(der(6, fromHex('2a8648ce3d0201')), parameters);

export const spki = (parameters, point) => sequence(algorithm(parameters), bitString(point));

export const pkcs8 = (parameters, key) => sequence(der(2, [0]), algorithm(parameters), der(4, key));

/** A new key from OpenSSL: its files, and its parts. */
export function opensslKey(namedCurve, paramEncoding = 'named') {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve, paramEncoding });
  const file = (type, format = 'pem') => (type === 'spki' ? publicKey : privateKey).export({ type, format });
  const [, secretKey, parameters, point] = fieldsOf(file('sec1', 'der')).map(valueIn);
  const pointAs = (format) => createECDH(namedCurve).setPrivateKey(secretKey).getPublicKey(null, format);
  return {
    privateKey,
    file,
    pointAs,
    parameters,
    secretKey: new Uint8Array(secretKey),
    publicKey: new Uint8Array(valueIn(point).subarray(1)),
  };
}

/** The file as OpenSSL writes it after reading it. */
export const rewritten = (key, type) =>
  (type === 'spki' ? createPublicKey : createPrivateKey)(key).export({ type, format: 'pem' });

export const oid = (digits) => der(6, fromHex(digits));

export function integer(value) {
  const digits = fromBigInt(BigInt(value));
  return der(2, digits[0] > 127 ? [0] : [], digits);
}

/** The same element in BER: with its `'long'` lengths in five bytes, or `'indefinite'` ones and strings in pieces. */
export function asBer(element, style) {
  const tag = element[0];
  const value = tag & 0x20 ? concat(...fieldsOf(element).map((field) => asBer(field, style))) : valueIn(element);
  if (style === 'long') return concat([tag, 0x85], fromBigInt(BigInt(value.length), 5), value);
  if (tag & 0x20) return concat([tag, 0x80], value, [0, 0]);
  const piece = (start, end) => der(4, value.subarray(start, end));
  return tag === 4 ? concat([0x24, 0x80], piece(0, 3), der(0x24, piece(3)), [0, 0]) : element;
}

/** A common name, from text or from a string element. */
const nameOf = (name) =>
  sequence(der(0x31, sequence(oid('550403'), typeof name === 'string' ? der(12, Buffer.from(name)) : name)));

export const SIGNATURE_ALGORITHMS = {
  sha1: '2a8648ce3d0401',
  sha224: '2a8648ce3d040301',
  sha256: '2a8648ce3d040302',
  sha384: '2a8648ce3d040303',
  sha512: '2a8648ce3d040304',
  'sha3-256': '60864801650304030a',
};

function signed(body, privateKey, hash = 'sha256') {
  const isRsa = privateKey.asymmetricKeyType === 'rsa';
  const scheme = isRsa ? sequence(oid('2a864886f70d01010b'), der(5)) : sequence(oid(SIGNATURE_ALGORITHMS[hash]));
  const part = body(scheme);
  return sequence(part, scheme, bitString(sign(hash, part, privateKey)));
}

const spkiOf = (privateKey) => createPublicKey(privateKey).export({ type: 'spki', format: 'der' });

/** It has basic constraints only if `isAuthority` is given. */
export function certificate(key, subject, options = {}) {
  const { issuer = subject, issuerKey = key, version = 3, hash, isAuthority, keyIdentifier } = options;
  const validity = sequence(der(23, Buffer.from('200101000000Z')), der(23, Buffer.from('400101000000Z')));
  const versionField = version === 1 ? [] : der(0xa0, integer(version - 1));
  const constraints = sequence(oid('551d13'), der(4, sequence(isAuthority ? der(1, [0xff]) : [])));
  const identifier = keyIdentifier ? sequence(oid('551d0e'), der(4, der(4, keyIdentifier))) : [];
  const list = concat(isAuthority === undefined ? [] : constraints, identifier);
  const extensions = list.length > 0 ? der(0xa3, sequence(list)) : [];
  const rest = [nameOf(issuer), validity, nameOf(subject), spkiOf(key), extensions];
  return signed((scheme) => sequence(versionField, integer(1), scheme, ...rest), issuerKey, hash);
}

export const certificateRequest = (key, subject, hash) =>
  signed(() => sequence(der(2, [0]), nameOf(subject), spkiOf(key), der(0xa0)), key, hash);

/** Each signer is a SignerIdentifier. There are no signatures, as nothing here reads them. */
export function signedData(certificates, signers) {
  const infos = der(0x31, ...signers.map((signer) => sequence(integer(1), signer)));
  const data = sequence(integer(1), der(0x31), sequence(oid('2a864886f70d010701')), der(0xa0, ...certificates), infos);
  return sequence(oid('2a864886f70d010702'), der(0xa0, data));
}

/** Certificates as `openssl crl2pkcs7` bundles them. */
export const pkcs7 = (...certificates) => signedData(certificates, []);

const plainData = (content) => sequence(oid('2a864886f70d010701'), der(0xa0, der(4, content)));

/** One safe that is not encrypted. `mac` makes the MacData of the bytes that it covers. */
export function pkcs12(bags, mac = () => []) {
  const safes = sequence(plainData(sequence(bags)));
  return sequence(integer(3), plainData(safes), mac(safes));
}

/** Of the kind that RFC 7292 numbers so. */
export const bag = (kind, value) => sequence(oid(`2a864886f70d010c0a010${kind}`), der(0xa0, value));
