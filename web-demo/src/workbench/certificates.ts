// One verdict for a certificate in either box. It is red only if what stands here as its issuer did not sign it.
import { create, find, say, type Tone } from '../shared/dom.js';
import { messageOf } from '../shared/errors.js';
import { sameBytes } from '../shared/hex.js';
import type { Certificate, Key, Keys } from './keys/key.js';
import { loadKeys } from './keys/load.js';

interface Verdict {
  text: string;
  tone: Tone;
  /** The keys that it was checked against. */
  issuers: readonly (Key | undefined)[];
}

type Check = (signer: Key, certificate: Certificate) => boolean;

/** Returns a function to call when a key changes. */
export function setUpCertificates(keys: () => Keys): () => void {
  const results = find('div', '#certificate-results');

  return async () => {
    results.replaceChildren();
    if (!Object.values(keys()).some((key) => key?.certificates?.length)) return;
    const { hasSigned } = await loadKeys();
    const verdicts = verdictsOn(keys(), hasSigned);
    results.replaceChildren(...verdicts.map(({ text, tone }) => say(create('p', 'result'), text, tone)));
  };
}

export function verdictsOn({ own, peer }: Keys, hasSigned: Check): Verdict[] {
  const [yours, theirs] = [judge('Your', own, peer, hasSigned), judge('Their', peer, own, hasSigned)];
  // A certificate that is here as the other's issuer is not itself in question.
  const verdicts =
    own && theirs?.issuers.includes(own) ? [theirs] : peer && yours?.issuers.includes(peer) ? [yours] : [yours, theirs];
  return verdicts.flatMap((verdict) => verdict ?? []);
}

/** The one that a key came in, or else the first in its file that is for it. */
function certificateOf(own: Key | undefined): Certificate | undefined {
  const same = own?.certificates?.filter(({ key }) => key && sameBytes(key.publicKey, own.publicKey));
  return same?.find(({ key }) => key === own) ?? same?.[0];
}

function judge(whose: string, key: Key | undefined, other: Key | undefined, hasSigned: Check): Verdict | undefined {
  if (!key?.certificates?.length) return undefined;
  const certificate = certificateOf(key);
  if (!certificate) {
    return { text: `${whose} key has no certificate in its file. Pick one to check it.`, tone: 'idle', issuers: [] };
  }
  const { subject, issuer } = certificate;
  function check(signer: Key | undefined): boolean | string {
    try {
      return signer ? hasSigned(signer, certificate as Certificate) : 'Its issuer has no key that this page can use.';
    } catch (error) {
      return messageOf(error);
    }
  }
  const namedIn = (box?: Key) =>
    (box?.certificates ?? []).filter((it) => it.subject.id === issuer.id).map((it) => it.key);

  // With a secret key in play the two boxes may be for ECDH, so only a match or an authority's name makes an issuer.
  const isForEcdh = key.secretKey || other?.secretKey;
  const isSelfIssued = subject.id === issuer.id;
  // Nor is a root vouched for by its copy at the end of the other box's chain.
  let inOther = isSelfIssued && (isForEcdh || certificateOf(other)?.subject.id !== issuer.id) ? [] : namedIn(other);
  if (other && (check(other) === true || (!certificateOf(other) && !isForEcdh))) inOther = [other];
  // Anyone can put an issuer of any name in a certificate's own file, so that counts only for want of another.
  const isVouched = inOther.length > 0;
  const issuers = isVouched ? inOther : isSelfIssued ? [key] : namedIn(key);
  const outcomes = issuers.map(check);

  const name = `${whose} certificate ${subject.title}`;
  const place = isVouched ? 'in the other box' : 'in its own file';
  const signer =
    issuers[0] === key ? 'its own key' : `${certificateOf(issuers[0])?.subject.title ?? 'the key'} ${place}`;
  const verdict = (text: string, tone: Tone, mark = '') => ({ text: `${mark}${name} ${text}`, tone, issuers });
  if (outcomes.includes(true) && isVouched) return verdict(`is signed by ${signer}.`, 'good', '✓ ');
  if (outcomes.includes(true))
    return verdict(`is signed by ${signer}. Nothing else was checked, so nobody vouches for it.`, 'idle');
  if (outcomes.includes(false)) return verdict(`is not signed by ${signer}.`, 'bad', '✗ ');
  if (outcomes.length > 0) return verdict(`could not be checked. ${outcomes[0]}`, 'warning');
  return verdict(`is not checked. To check it, put its issuer, ${issuer.title}, in the other box.`, 'idle');
}
