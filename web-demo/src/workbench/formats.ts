// The forms that a key can be converted to.
import type { PointFormat } from 'binary-curves';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { attempt } from '../shared/errors.js';
import { type Key, secretOf } from './keys/key.js';
import { loadKeys } from './keys/load.js';
import { masked, tinySecretKey } from './keys/tiny.js';
import type { Output } from './tool.js';

export interface Format {
  name: string;
  fileName: string;
  /** Bytes are shown as hex, and downloaded as they are. */
  write(key: Key): Output | Promise<Output>;
  /** Where a DSTU 4145 key has this form too. */
  writeDstu?(key: Key): Output | undefined;
  /** Whether what `write` gives is then put under a passphrase. */
  isEncrypted?: boolean;
  caution?(key: Key): string | undefined;
}

const NOT_MASKED =
  'This key needs a high bit that ecdh_generate_keys clears. Give it straight to ecdh_shared_secret, and convert its public key here too.';

const point = (format: PointFormat): Format => ({
  name: `Public key: ${format} point`,
  fileName: 'public.bin',
  write: ({ curve, publicKey }) => curve.convertPublicKey(publicKey, format),
});

const publicFile = (format: 'pem' | 'der'): Format => ({
  name: `Public key: SPKI ${format.toUpperCase()}`,
  fileName: `public.${format}`,
  write: async ({ curve, publicKey }) => (await loadKeys()).exportPublicKey(curve, publicKey, { format }),
  writeDstu: ({ dstu }) => dstu?.write('spki', format),
});

const secretFile = (type: 'pkcs8' | 'sec1', format: 'pem' | 'der'): Format => ({
  name: `Secret key: ${type === 'pkcs8' ? 'PKCS#8' : 'SEC 1'} ${format.toUpperCase()}`,
  fileName: `secret.${format}`,
  write: async (key) => (await loadKeys()).exportSecretKey(key.curve, secretOf(key), { type, format }),
  writeDstu: ({ dstu }) => (type === 'pkcs8' ? dstu?.write(type, format) : undefined),
});

export const FORMATS: readonly Format[] = [
  publicFile('pem'),
  publicFile('der'),
  point('uncompressed'),
  point('compressed'),
  point('hybrid'),
  {
    name: 'Public key: tiny-ECDH-c',
    fileName: 'public.bin',
    write: ({ curve, publicKey }) => tinyEcdh(curve).publicKeyFromSec1(publicKey),
  },
  secretFile('pkcs8', 'pem'),
  secretFile('pkcs8', 'der'),
  { ...secretFile('pkcs8', 'pem'), name: 'Secret key: encrypted PKCS#8 PEM', isEncrypted: true },
  secretFile('sec1', 'pem'),
  secretFile('sec1', 'der'),
  { name: 'Secret key: big-endian number', fileName: 'secret.bin', write: secretOf },
  {
    name: 'Secret key: tiny-ECDH-c',
    fileName: 'secret.bin',
    write: (key) => tinySecretKey(key.curve, secretOf(key)),
    caution: (key) => attempt(() => masked(key.curve, tinySecretKey(key.curve, secretOf(key))) && NOT_MASKED),
  },
];
