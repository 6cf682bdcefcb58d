// Says who signed a certificate in either slot: its own key, or the other slot's.
import { create, find, say, type Tone } from '../shared/dom.js';
import { messageOf, reasonOf } from '../shared/errors.js';
import type { Key, KeyFile, Keys } from './keys/key.js';
import { loadFiles } from './keys/load.js';
import { loadDstu } from './keys/load-dstu.js';

type Verdict = [string, Tone];

/** Returns a function to call when a key changes. */
export function setUpCertificates(keys: () => Keys): () => void {
  const results = find('div', '#certificate-results');
  let version = 0;

  return async () => {
    const ownVersion = ++version;
    const { own, peer } = keys();
    results.replaceChildren();
    const verdicts = await Promise.all([
      judge('Your certificate', own, 'their key', peer),
      judge('Their certificate', peer, 'your key', own),
    ]);
    if (ownVersion !== version) return;
    results.replaceChildren(...verdicts.flatMap((verdict) => (verdict ? say(create('p', 'result'), ...verdict) : [])));
  };
}

/** Undefined if the key did not come in a certificate or a request for one. */
async function judge(
  name: string,
  key: Key | undefined,
  issuerName: string,
  issuer?: Key,
): Promise<Verdict | undefined> {
  if (!key?.file) return undefined;
  let failure = '';
  for (const [signerName, signer] of Object.entries({ 'the key in it': key, [issuerName]: issuer })) {
    try {
      if (signer && (await isSignedBy(key.file, signer))) return [`✓ ${name} is signed by ${signerName}.`, 'good'];
    } catch (error) {
      if (reasonOf(error) === 'KEY_FILE_NO_CERTIFICATE') return undefined;
      failure = messageOf(error);
    }
  }
  if (failure) return [`${name} could not be checked. ${failure}`, 'warning'];
  if (issuer) return [`✗ ${name} is signed neither by the key in it nor by ${issuerName}.`, 'bad'];
  return [`${name} is not signed by the key in it. Put its issuer's certificate or key in the other box.`, 'warning'];
}

async function isSignedBy(certificate: KeyFile, { curve, publicKey, file, isDstu }: Key): Promise<boolean> {
  if (isDstu) return (await loadDstu()).verifyCertificateSignature(certificate, file as KeyFile);
  const { exportPublicKey, verifyCertificateSignature } = await loadFiles();
  return verifyCertificateSignature(certificate, exportPublicKey(curve, publicKey));
}
