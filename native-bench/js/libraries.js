// The libraries under test, each behind the same four operations, from bytes to bytes.
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { p256 } from '@noble/curves/nist.js';
import { getCurve } from 'binary-curves';
import * as dstu4145 from 'binary-curves/dstu4145';
import sodium from 'libsodium-wrappers';

/**
 * One party, which holds a key pair. What it does not offer is left out.
 * @typedef {object} Party
 * @property {Uint8Array} publicKey
 * @property {(peer: Uint8Array) => Uint8Array} [ecdh]
 * @property {() => unknown} [keygen]
 * @property {(message: Uint8Array) => Uint8Array} [sign]
 * @property {(signature: Uint8Array, message: Uint8Array) => boolean} [verify]
 *
 * @typedef {object} Contender
 * @property {string} library
 * @property {string} curve
 * @property {() => Party} createParty
 * @property {() => Party} [createPeer] of another library, whose answers must agree
 */

export const OURS = 'binary-curves';
export const OPENSSL = 'node:crypto';
export const LIBSODIUM = 'libsodium-wrappers';
const NOBLE = '@noble/curves';

const nodeCrypto = globalThis.process?.getBuiltinModule?.('node:crypto');

/**
 * @param {string} name
 * @returns {dstu4145.Dstu4145 | undefined}
 */
export const dstuScheme = (name) => (/^dstu\d+$/.test(name) ? Reflect.get(dstu4145, name) : undefined);

/**
 * This package on a curve or a DSTU 4145 scheme, and OpenSSL if it is there and has that curve.
 * @param {string} name
 * @returns {Contender[]}
 */
export function binaryContenders(name) {
  const curve = dstuScheme(name) ?? getCurve(name);
  const ours = {
    library: OURS,
    curve: name,
    /** @returns {Party} */
    createParty() {
      const { secretKey, publicKey } = curve.keygen();
      return {
        publicKey,
        ecdh: 'computeSecret' in curve ? (peer) => curve.computeSecret(secretKey, peer) : undefined,
        keygen: () => curve.keygen(),
        sign: (message) => curve.sign(message, secretKey),
        verify: (signature, message) => curve.verify(signature, message, publicKey),
      };
    },
  };
  if (!nodeCrypto?.getCurves().includes(name)) return [ours];
  return [ours, { library: OPENSSL, curve: name, createParty: () => opensslParty(name), createPeer: ours.createParty }];
}

/**
 * OpenSSL signs and verifies with keys that are already parsed, which favours it.
 * @param {string} name
 * @returns {Party}
 */
function opensslParty(name) {
  const ecdh = nodeCrypto.createECDH(name);
  const keys = nodeCrypto.generateKeyPairSync('ec', { namedCurve: name });
  return {
    publicKey: ecdh.generateKeys(),
    ecdh: (peer) => ecdh.computeSecret(peer),
    keygen: () => nodeCrypto.createECDH(name).generateKeys(),
    sign: (message) => nodeCrypto.sign('sha256', message, keys.privateKey),
    verify: (signature, message) => nodeCrypto.verify('sha256', message, keys.publicKey, signature),
  };
}

/** @returns {Party} */
function opensslEd25519() {
  const { privateKey, publicKey } = nodeCrypto.generateKeyPairSync('ed25519');
  return {
    publicKey: publicKey.export({ type: 'spki', format: 'der' }),
    sign: (message) => nodeCrypto.sign(null, message, privateKey),
    verify: (signature, message) => nodeCrypto.verify(null, message, publicKey, signature),
  };
}

/**
 * What people use on prime fields, for scale.
 * @returns {Promise<Contender[]>}
 */
export async function primeContenders() {
  await sodium.ready;
  /** @type {[string, string, () => Party][]} */
  const table = [
    [
      LIBSODIUM,
      'X25519',
      () => {
        const { privateKey, publicKey } = sodium.crypto_box_keypair();
        return {
          publicKey,
          ecdh: (peer) => sodium.crypto_scalarmult(privateKey, peer),
          keygen: () => sodium.crypto_box_keypair(),
        };
      },
    ],
    [
      LIBSODIUM,
      'Ed25519',
      () => {
        const { privateKey, publicKey } = sodium.crypto_sign_keypair();
        return {
          publicKey,
          sign: (message) => sodium.crypto_sign_detached(message, privateKey),
          verify: (signature, message) => sodium.crypto_sign_verify_detached(signature, message, publicKey),
        };
      },
    ],
    [
      NOBLE,
      'X25519',
      () => {
        const { secretKey, publicKey } = x25519.keygen();
        return { publicKey, ecdh: (peer) => x25519.getSharedSecret(secretKey, peer), keygen: () => x25519.keygen() };
      },
    ],
    [NOBLE, 'Ed25519', () => nobleSigner(ed25519)],
    [
      NOBLE,
      'P-256',
      () => {
        const { secretKey } = p256.keygen();
        const publicKey = p256.getPublicKey(secretKey, false);
        const keygen = () => p256.keygen();
        return { ...nobleSigner(p256), publicKey, keygen, ecdh: (peer) => p256.getSharedSecret(secretKey, peer) };
      },
    ],
  ];
  if (nodeCrypto)
    table.push([OPENSSL, 'P-256', () => opensslParty('prime256v1')], [OPENSSL, 'Ed25519', opensslEd25519]);
  return table.map(([library, curve, createParty]) => ({ library, curve, createParty }));
}

/**
 * @param {typeof ed25519 | typeof p256} scheme
 * @returns {Party}
 */
function nobleSigner(scheme) {
  const { secretKey, publicKey } = scheme.keygen();
  return {
    publicKey,
    sign: (message) => scheme.sign(message, secretKey),
    verify: (signature, message) => scheme.verify(signature, message, publicKey),
  };
}
