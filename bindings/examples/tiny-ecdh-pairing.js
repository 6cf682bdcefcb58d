// An app pairs with a device that runs tiny-ECDH-c on sect163r2, as Mi Band and Amazfit watches do.
import { sect163r2 } from 'binary-curves/ecdh';
import { tinyEcdh } from 'binary-curves/tiny-ecdh';

const { generateKeys, sharedSecret } = tinyEcdh(sect163r2);

/**
 * Stands in for the device, which a real app would reach over Bluetooth.
 * @param {Uint8Array} appPublicKey
 */
function device(appPublicKey) {
  const { secretKey, publicKey } = generateKeys();
  return { publicKey, secret: sharedSecret(secretKey, appPublicKey) };
}

// Public keys go over the air as they are: x then y, each 24 bytes, little-endian.
const app = generateKeys();
const watch = device(app.publicKey);
const secret = sharedSecret(app.secretKey, watch.publicKey);

// The secret is the whole point, in the same layout. The device's protocol says which bytes of it become a key.
console.log(`App's secret:    ${Buffer.from(secret).toString('hex')}`);
console.log(`Device's secret: ${Buffer.from(watch.secret).toString('hex')}`);
