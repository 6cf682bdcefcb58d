/** The program that the page offers to copy. */
export function listing(name: string): string {
  const curve = name.replace('wap-wsg-idm-ecid-', '');
  return `import { ${curve} } from 'binary-curves';

const alice = ${curve}.keygen();
const bob = ${curve}.keygen();

const aliceSecret = ${curve}.computeSecret(alice.secretKey, bob.publicKey);
const bobSecret = ${curve}.computeSecret(bob.secretKey, alice.publicKey);

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
console.log('Alice:', hex(aliceSecret));
console.log('Bob:  ', hex(bobSecret));`;
}
