import type { Hash, SignatureFormat } from 'binary-curves';
import { Background } from '../../shared/background.js';
import { find, say, type Tone } from '../../shared/dom.js';
import { messageOf } from '../../shared/errors.js';
import { toHex } from '../../shared/hex.js';
import { acceptFiles, copyOnClick, download } from '../../shared/transfer.js';
import { textOfFile } from '../find-bytes.js';
import { type Key, type Keys, ordinary, secretOf } from '../keys/key.js';
import { loadKeys } from '../keys/load.js';
import { HASHES, readValue, SIGNATURE_FORMATS } from './inputs.js';
import { MessageBox } from './message-box.js';
import type { Outcome, Task } from './worker.js';

type Verdict = [string, Tone];

/** Returns a function to call when a key changes. */
export function setUpSigning(keys: () => Keys): () => void {
  const signatureField = find('textarea', '#signing-signature');
  const hashSelect = find('select', '#signing-hash');
  const formatSelect = find('select', '#signing-format');
  const result = find('p', '#signing-result');
  const messageBox = new MessageBox();
  const background = new Background<Task, Outcome>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );

  /** The signature that the page made. Unlike one that the visitor brought, it is a result. */
  let made: { hex: string; by: Key } | undefined;

  /** Ends the work in hand too, whose verdict would be about something else. */
  function show(text: string, tone?: Tone): void {
    background.cancel();
    say(result, text, tone);
    for (const id of ['copy', 'download']) find('button', `#signing-${id}`).disabled = signatureField.value === '';
  }

  function onChange(error = ''): void {
    if (signatureField.value === made?.hex) signatureField.value = '';
    made = undefined;
    show(error, 'bad');
  }

  function run(task: Pick<Task, 'keys' | 'signature'>): Promise<Outcome> {
    const hash = hashSelect.value as Hash;
    const message = naming('Message', () => messageBox.read(hash));
    return background.run({ ...task, ...message, hash, format: formatSelect.value as SignatureFormat });
  }

  const readSignature = () => naming('Signature', () => readValue(signatureField.value));

  async function sign(): Promise<Verdict> {
    say(result, 'Signing…', 'idle');
    const { exportSecretKey } = await loadKeys();
    const { own } = keys();
    if (!own) throw new Error('Signing needs your key: paste or generate one.');
    const signature = await run({ keys: [exportSecretKey(own.curve, secretOf(ordinary(own)), { format: 'der' })] });
    made = { hex: toHex(signature as Uint8Array), by: own };
    signatureField.value = made.hex;
    return [`Signed with your key on ${own.curve.name}.`, 'good'];
  }

  async function verify(): Promise<Verdict> {
    say(result, 'Verifying…', 'idle');
    const { exportPublicKey } = await loadKeys();
    const { own, peer } = keys();
    const signers = Object.entries({ 'their key': peer, 'your key': own }).flatMap(([name, key]) =>
      key && !key.dstu ? { name, file: exportPublicKey(ordinary(key).curve, key.publicKey, { format: 'der' }) } : [],
    );
    if (signers.length === 0) throw new Error('Verifying needs a key, and not one of DSTU 4145: paste one above.');
    const outcome = await run({ keys: signers.map(({ file }) => file), signature: readSignature() });
    if (typeof outcome === 'number') return [`✓ Valid: signed by ${signers[outcome].name}.`, 'good'];
    return [`✗ Not a signature of this message by ${signers.map(({ name }) => name).join(' or ')}. ${outcome}`, 'bad'];
  }

  /** As bytes, which is what `openssl dgst -verify` reads. */
  async function save(): Promise<undefined> {
    download('signature.sig', readSignature());
  }

  for (const [id, action] of Object.entries({ sign, verify, download: save })) {
    find('button', `#signing-${id}`).addEventListener('click', () => {
      action().then(
        (verdict) => verdict && show(...verdict),
        (error) => show(messageOf(error), 'bad'),
      );
    });
  }
  acceptFiles(
    find('div', '#signing-message-zone'),
    (file) => messageBox.open(file).then(() => onChange()),
    (error) => {
      messageBox.setFile(undefined);
      onChange(error);
    },
  );
  const setSignature = (text: string, error?: string) => {
    [signatureField.value, made] = [text, undefined];
    onChange(error);
  };
  acceptFiles(
    find('div', '#signing-signature-zone'),
    async (file) => setSignature(await textOfFile(file)),
    (error) => setSignature('', error),
  );
  hashSelect.append(...Object.entries(HASHES).map(([id, { name }]) => new Option(name, id, false, id === 'sha256')));
  formatSelect.append(...Object.entries(SIGNATURE_FORMATS).map(([id, name]) => new Option(name, id)));
  copyOnClick(find('button', '#signing-copy'), signatureField);
  find('fieldset', '#signing').addEventListener('input', () => onChange());
  return () => (made?.by === keys().own ? show('') : onChange());
}

/** Says which box an error is about. */
function naming<Value>(box: string, read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${box}: ${messageOf(cause)}`, { cause });
  }
}
