// Finds out why a signature does not verify, by trying the usual mistakes.
import type { Curve, Hash, SignatureFormat } from 'binary-curves';
import { attempt } from '../../shared/errors.js';
import { toHex } from '../../shared/hex.js';
import { MAX_FILE_BYTES } from '../text/find-bytes.js';
import { HASHES, readMessage, SIGNATURE_FORMATS } from './inputs.js';

export interface Claim {
  signature: Uint8Array;
  message: Uint8Array;
  hash: Hash;
  format: SignatureFormat;
  prehashed: boolean;
}

export interface Signer {
  curve: Curve;
  publicKey: Uint8Array;
}

export function isSignedBy({ curve, publicKey }: Signer, { signature, message, ...options }: Claim): boolean {
  return curve.verify(signature, message, publicKey, options);
}

/** The cause, as a sentence. `isFile` tells a file's bytes from those of the text box. */
export function diagnose(signers: readonly Signer[], claim: Claim, isFile: boolean): string {
  const malformed = faultOfSignature(
    signers.map(({ curve }) => curve),
    claim,
  );
  if (malformed) return malformed;
  for (const [changes, cause] of mistakes(claim, isFile)) {
    if (signers.some((signer) => isSignedBy(signer, { ...claim, ...changes }))) return cause;
  }
  return 'The signature is well formed, so the message or the key is not the one that was used.';
}

function faultOfSignature(curves: readonly Curve[], { signature, format }: Claim): string | undefined {
  const isIn = (other: string) =>
    curves.some((curve) => attempt(() => curve.convertSignature(signature, other as SignatureFormat, 'der')));
  if (isIn(format)) return undefined;

  const { length } = signature;
  // SEQUENCE, its length, and the INTEGER r.
  const [, long, stated] = /^30(81)?(..)02/.exec(toHex(signature.subarray(0, 4))) ?? [];
  const derLength = stated ? Number.parseInt(stated, 16) + (long ? 3 : 2) : length;
  if (length < derLength) return `The signature is cut off: it has ${length} of its ${derLength} bytes.`;
  if (length > derLength) return `The signature ends after ${derLength} bytes, and ${length - derLength} more follow.`;

  const actual = Object.entries(SIGNATURE_FORMATS).find(([other]) => isIn(other));
  if (actual) return `The signature is written as “${actual[1]}”: choose that format.`;
  const names = [...new Set(curves.map(({ name }) => name))].join(' or ');
  if (stated) return `The signature is damaged, or is for a larger curve than ${names}.`;
  const lengths = new Set(
    curves.map(({ lengths }) => (format === 'field-width' ? 2 * lengths.sharedSecret : lengths.signature)),
  );
  const notDer = format === 'der' ? ' is not DER. It' : '';
  return `The signature${notDer} has ${length} bytes, where r then s on ${names} have ${[...lengths].join(' or ')}: it is cut off, damaged or for another curve.`;
}

function* mistakes(claim: Claim, isFile: boolean): Generator<[Partial<Claim>, string]> {
  const { message, hash, prehashed } = claim;
  if (prehashed) return;
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  const text = message.length <= MAX_FILE_BYTES ? attempt(() => decoder.decode(message)) : undefined;
  if (text !== undefined) {
    for (const [other, cause] of otherTexts(text, isFile)) yield [{ message: new TextEncoder().encode(other) }, cause];
    for (const [encoding, name] of Object.entries({ hex: 'Hex bytes', digest: 'A digest' })) {
      const bytes = attempt(() => readMessage(text, encoding, hash));
      if (bytes)
        yield [
          { message: bytes, prehashed: encoding === 'digest' },
          `It is valid if the message is read as “${name}”.`,
        ];
    }
  }
  for (const [other, { name }] of Object.entries(HASHES)) {
    if (other !== hash) yield [{ hash: other as Hash }, `It is valid with ${name}: choose that hash.`];
  }
}

/** The same text as an editor, a shell or the text box may have had it. */
function* otherTexts(text: string, isFile: boolean): Generator<[string, string]> {
  const isCrlf = text.includes('\r\n');
  const plain = text.replaceAll('\r\n', '\n');
  const endings = [
    [plain, ''],
    [`${plain}\n`, 'a final newline, which is missing here'],
    [plain.replace(/\n$/, ''), 'no final newline'],
  ];
  const box = isFile ? '' : ' The box turns pasted line ends into LF: set “Message is” to match, or open the file.';
  for (const toCrlf of [isCrlf, !isCrlf]) {
    for (const [ended, ending] of endings) {
      for (const mark of ['', '\ufeff']) {
        const other = mark + (toCrlf ? ended.replaceAll('\n', '\r\n') : ended);
        const lineEnds = toCrlf === isCrlf ? '' : `${toCrlf ? 'CRLF' : 'LF'} line ends`;
        const changes = [lineEnds, ending, mark && 'a byte-order mark'].filter(Boolean).join(' and ');
        if (other !== text) yield [other, `It is valid for this text with ${changes}.${lineEnds && box}`];
      }
    }
  }
}
