import type { Hash, SignatureOptions } from 'binary-curves';
import { find, messageOf, say, type Tone } from '../shared/dom.js';
import { fromHex, toHex } from '../shared/hex.js';
import { secretOf } from './formats.js';
import type { Key } from './read-key.js';

/** Returns a function that clears the verdict, for when a key changes. */
export function setUpSigning(keys: () => { own?: Key; peer?: Key }): () => void {
  const signatureField = find('textarea', '#signing-signature');
  const result = find('p', '#signing-result');
  const clear = () => void say(result, '');

  function readMessage(): { message: Uint8Array; options: SignatureOptions } {
    const text = find('textarea', '#signing-message').value;
    const encoding = find('select', '#signing-encoding').value;
    const hash = find('select', '#signing-hash').value as Hash;
    const format = find('select', '#signing-format').value as SignatureOptions['format'];
    const message = encoding === 'text' ? new TextEncoder().encode(text) : readHex('Message', text);
    return { message, options: { hash, format, prehashed: encoding === 'digest' } };
  }

  function sign(): [string, Tone] {
    const { own } = keys();
    if (!own) throw new Error('Signing needs your key: paste or generate one.');
    const { message, options } = readMessage();
    signatureField.value = toHex(own.curve.sign(message, secretOf(own), options));
    return [`Signed with your key on ${own.curve.name}.`, 'good'];
  }

  function verify(): [string, Tone] {
    const { own, peer } = keys();
    const signers = Object.entries({ 'their key': peer, 'your key': own }).flatMap(([name, key]) =>
      key ? { name, ...key } : [],
    );
    if (signers.length === 0) throw new Error('Verifying needs a key: paste one above.');
    const signature = readHex('Signature', signatureField.value);
    if (signature.length === 0) throw new Error('Paste a signature to verify.');
    const { message, options } = readMessage();
    const signer = signers.find(({ curve, publicKey }) => curve.verify(signature, message, publicKey, options));
    if (signer) return [`✓ Valid: signed by ${signer.name}.`, 'good'];
    const tried = signers.map(({ name }) => name).join(' or ');
    return [`✗ Not a signature of this message by ${tried}. Check the hash and the format too.`, 'bad'];
  }

  for (const [id, action] of Object.entries({ sign, verify })) {
    find('button', `#signing-${id}`).addEventListener('click', () => {
      try {
        say(result, ...action());
      } catch (error) {
        say(result, messageOf(error), 'bad');
      }
    });
  }
  find('fieldset', '#signing').addEventListener('input', clear);
  return clear;
}

function readHex(name: string, text: string): Uint8Array {
  try {
    return fromHex(text);
  } catch (cause) {
    throw new Error(`${name}: ${messageOf(cause)}`, { cause });
  }
}
