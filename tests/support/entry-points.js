// Every public function, with arguments that it accepts.
import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { sect163k1 as curve, defineCurve, getCurve } from 'binary-curves';
import * as dstu from 'binary-curves/dstu4145';
import { sect163k1 as ecdhCurve } from 'binary-curves/ecdh';
import * as keys from 'binary-curves/keys';
import * as lab from 'binary-curves/lab';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { hex, seededBytes, seededKeyPair } from './bytes.js';
import { certificate } from './key-files.js';

const { decryptKey, encryptKey, exportPublicKey, exportSecretKey, importKey } = keys;
const { Point, scalar } = curve;
const { secretKey, publicKey } = seededKeyPair(curve, 'entry points');
const message = seededBytes('message', 32);
const scheme = { hash: 'sha256', prehashed: true, format: 'der', lowS: true };
const choice = { algorithm: 'tau-tau', window: 4, coordinates: 'kim-kim', splitAt: 80, multiplier: 'default' };
const tiny = tinyEcdh(curve);
const tinyKeys = tiny.generateKeys(seededBytes('tiny', 24));
const { dstu163 } = dstu;
const dstuPublicKey = dstu163.getPublicKey(secretKey);
const dstuFiles = JSON.parse(readFileSync(new URL('../vectors/dstu4145/bouncy-castle-files.json', import.meta.url)));
const fromBase64 = (text) => new Uint8Array(Buffer.from(text, 'base64'));
const dstuOptions = { hash: 'kupyna256', prehashed: true };
const point = Point.fromBytes(publicKey);
const containers = JSON.parse(readFileSync(new URL('../vectors/containers.json', import.meta.url)));
const container = (name) => fromBase64(containers.cases.find(({ kind }) => kind === name).base64);
const keyFile = exportSecretKey(curve, secretKey);

/** Its salt is random, so it is undone. The default iterations would take too long. */
const encryptAndDecrypt = (file, passphrase, options) =>
  decryptKey(
    encryptKey(file, passphrase, options?.constructor === Object ? { iterations: 1, ...options } : (options ?? null)),
    passphrase,
  );

/** sect163k1 with this point for its generator. */
export const definitionWith = (generator) => ({
  name: 'mine',
  poly: [163, 7, 6, 3, 0],
  a: '1',
  b: '1',
  gx: hex(generator.subarray(1, 22)),
  gy: hex(generator.subarray(22)),
  n: curve.order.toString(16),
  h: 2,
});

const methods = (prefix, object, calls) =>
  Object.entries(calls).map(([name, valid]) => [prefix + name, (...args) => object[name](...args), valid]);

/** Each is a name, a function and its arguments. */
export const ENTRY_POINTS = [
  ...methods(
    '',
    { getCurve, defineCurve, importKey, exportSecretKey, exportPublicKey, tinyEcdh },
    {
      getCurve: ['K-163'],
      defineCurve: [definitionWith(publicKey)],
      importKey: [exportSecretKey(curve, secretKey), { curve, allowCustomCurve: true }],
      exportSecretKey: [curve, secretKey, { type: 'sec1', format: 'der' }],
      exportPublicKey: [curve, publicKey, { format: 'pem' }],
      tinyEcdh: [curve, { cofactor: true }],
    },
  ),
  ...methods('', keys, {
    importPublicKey: [curve, keyFile],
    importSecretKey: [curve, keyFile],
    decryptKey: [encryptKey(keyFile, 'throwaway', { format: 'der', iterations: 1 }), 'throwaway'],
    readEntries: [keyFile],
    decryptEntries: [container('dstu-jks'), 'bank0pass', { keyPassphrase: 'bank0pass' }],
    verifyCertificateSignature: [certificate(createPrivateKey(keyFile), 'device'), keyFile],
  }),
  ['encryptKey', encryptAndDecrypt, [keyFile, 'throwaway', { format: 'der', iterations: 2 }]],
  ...methods('curve.', curve, {
    getPublicKey: [secretKey, { format: 'hybrid' }],
    computeSecret: [secretKey, publicKey, { cofactor: true }],
    preparePublicKey: [publicKey],
    isValidPublicKey: [publicKey],
    convertPublicKey: [publicKey, 'compressed'],
    sign: [message, secretKey, { ...scheme, extraEntropy: message }],
    verify: [curve.sign(message, secretKey, scheme), message, publicKey, scheme],
    convertSignature: [curve.sign(message, secretKey), 'compact', 'field-width'],
  }),
  ...methods('ecdh.', ecdhCurve, {
    getPublicKey: [secretKey, { format: 'hybrid' }],
    computeSecret: [secretKey, publicKey, { cofactor: true }],
    isValidPublicKey: [publicKey],
  }),
  ...methods('Point.', Point, { fromBytes: [publicKey] }),
  ...methods('point.', point, {
    add: [point],
    subtract: [point],
    equals: [point],
    multiply: [secretKey],
    toBytes: ['hybrid'],
  }),
  ...methods('scalar.', scalar, {
    reduce: [secretKey],
    add: [secretKey, secretKey],
    multiply: [secretKey, secretKey],
    negate: [secretKey],
    invert: [secretKey],
  }),
  ...methods('tiny.', tiny, {
    generateKeys: [tinyKeys.secretKey],
    sharedSecret: [tinyKeys.secretKey, tinyKeys.publicKey],
    publicKeyToSec1: [tinyKeys.publicKey],
    publicKeyFromSec1: [publicKey],
    secretKeyToSec1: [tinyKeys.secretKey],
  }),
  ...methods('dstu.', dstu, {
    importKey: [fromBase64(dstuFiles.keys[0].files['PKCS#8 with X9.62 parameters']), { allowCustomCurve: true }],
    exportSecretKey: [dstu163, secretKey, { format: 'der', bare: true }],
    exportPublicKey: [dstu163, dstuPublicKey, { format: 'pem' }],
    verifyCertificateSignature: [fromBase64(dstuFiles.leaves[0].certificate), fromBase64(dstuFiles.root)],
  }),
  ...methods('dstu163.', dstu163, {
    getPublicKey: [secretKey],
    compressPublicKey: [dstuPublicKey],
    decompressPublicKey: [dstu163.compressPublicKey(dstuPublicKey)],
    sign: [message, secretKey, { ...dstuOptions, extraEntropy: message }],
    verify: [dstu163.sign(message, secretKey, dstuOptions), message, dstuPublicKey, dstuOptions],
  }),
  ...methods('lab.', lab, {
    algorithmsFor: [curve],
    optionsFor: [curve, 'tnaf'],
    multiplyVartime: [curve, secretKey, publicKey, choice],
    recodeVartime: [curve, secretKey, choice],
    countOperationsVartime: [curve, secretKey, publicKey, choice],
  }),
];

/** Each argument, and each property of an options object: its name, its value, and the arguments with another in its place. */
export function placesIn(args) {
  return args.flatMap((argument, index) => {
    const whole = { name: `argument ${index}`, valid: argument, withValue: (value) => args.with(index, value) };
    const isOptions = argument.constructor === Object && argument !== curve && argument !== dstu163;
    const properties = Object.entries(isOptions ? argument : {}).map(([name, valid]) => ({
      name,
      valid,
      withValue: (value) => args.with(index, { ...argument, [name]: value }),
    }));
    return [whole, ...properties];
  });
}
