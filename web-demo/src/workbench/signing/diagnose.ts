// Finds out why a signature does not verify, by trying the usual mistakes.
import type { Curve, Hash, SignatureFormat } from 'binary-curves';
import { attempt } from '../../shared/errors.js';
import { MAX_FILE_BYTES } from '../find-bytes.js';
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
  for (const [format, name] of Object.entries(SIGNATURE_FORMATS) as [SignatureFormat, string][]) {
    const isValid = format !== claim.format && signers.some((signer) => isSignedBy(signer, { ...claim, format }));
    if (isValid) return `It is written as “${name}”: choose that format.`;
  }
  const { signature, format } = claim;
  if (!signers.some(({ curve }) => attempt(() => curve.convertSignature(signature, format, 'der')))) {
    const what = `Its ${signature.length} bytes are no signature in the format “${SIGNATURE_FORMATS[format]}”`;
    return `${what}: it is cut off, damaged, in another format or for another curve.`;
  }
  for (const [changes, cause] of mistakes(claim, isFile)) {
    if (signers.some((signer) => isSignedBy(signer, { ...claim, ...changes }))) return cause;
  }
  return 'The signature is damaged, or is for another message or key: nothing shows which.';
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
