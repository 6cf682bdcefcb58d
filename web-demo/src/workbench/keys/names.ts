// All that the page needs of PKI.js, which is fetched with the first certificate.
import type { Entry } from 'binary-curves/keys';
import { Certificate, CertificationRequest, type RelativeDistinguishedNames } from 'pkijs';
import { attempt } from '../../shared/errors.js';
import type { Name } from './key.js';

const COMMON_NAME = '2.5.4.3';

/** A request for a certificate is signed by its own key. */
export function namesIn({ type, der }: Entry): { subject: Name; issuer: Name } {
  const read = attempt(() => (type === 'request' ? CertificationRequest.fromBER(der) : Certificate.fromBER(der)));
  return { subject: nameOf(read?.subject), issuer: nameOf(read instanceof Certificate ? read.issuer : read?.subject) };
}

function nameOf(name: RelativeDistinguishedNames | undefined): Name {
  const parts = name?.typesAndValues.map(({ type, value }) => [type, String(value.valueBlock.value).trim()]) ?? [];
  const [, title = 'no readable name'] = parts.find(([type]) => type === COMMON_NAME) ?? parts.at(-1) ?? [];
  // One that could not be read equals no other.
  return { title: `“${title}”`, id: name ? JSON.stringify(parts).toLowerCase().replace(/\s+/g, ' ') : Symbol() };
}
