// binary-curves/node: the ECDH class and the key API of node:crypto, for runtimes that lack binary curves.
import { getCurves } from '../node/curves.js';
import { createECDH, ECDH } from '../node/ecdh.js';
import { createPrivateKey, createPublicKey, KeyObject } from '../node/key-object.js';
import { diffieHellman, generateKeyPair, generateKeyPairSync } from '../node/key-pairs.js';
import { createSign, createVerify, sign, verify } from '../node/signing.js';

export type { Sign, Verify } from '../node/signing.js';
export {
  createECDH,
  createPrivateKey,
  createPublicKey,
  createSign,
  createVerify,
  diffieHellman,
  ECDH,
  generateKeyPair,
  generateKeyPairSync,
  getCurves,
  KeyObject,
  sign,
  verify,
};

/** For code that has `import crypto from 'node:crypto'`. A bundle that uses it gets all of them. */
export default {
  createECDH,
  createPrivateKey,
  createPublicKey,
  createSign,
  createVerify,
  diffieHellman,
  ECDH,
  generateKeyPair,
  generateKeyPairSync,
  getCurves,
  KeyObject,
  sign,
  verify,
};
