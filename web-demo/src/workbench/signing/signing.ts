import type { Hash, SignatureFormat } from 'binary-curves';
import { find, say, type Tone } from '../../shared/dom.js';
import { messageOf } from '../../shared/errors.js';
import { toHex } from '../../shared/hex.js';
import { acceptDrops, copyOnClick, download, openOnClick } from '../../shared/transfer.js';
import { Background } from '../background.js';
import { type Keys, ordinary, secretOf } from '../keys/key.js';
import { loadFiles } from '../keys/load.js';
import { textOfFile } from '../text/find-bytes.js';
import { HASHES, readValue, SIGNATURE_FORMATS } from './inputs.js';
import { MessageBox } from './message-box.js';
import type { Outcome, Task } from './worker.js';

type Verdict = [string, Tone];

/** Returns a function that clears the verdict, for when a key changes. */
export function setUpSigning(keys: () => Keys): () => void {
  const signatureField = find('textarea', '#signing-signature');
  const hashSelect = find('select', '#signing-hash');
  const formatSelect = find('select', '#signing-format');
  const result = find('p', '#signing-result');
  const messageBox = new MessageBox();
  const background = new Background<Task, Outcome>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );

  /** Any change ends the work in hand, whose verdict would be about something else. */
  function clear(): void {
    background.cancel();
    say(result, '');
    for (const id of ['copy', 'download']) find('button', `#signing-${id}`).disabled = signatureField.value === '';
  }

  function run(task: Pick<Task, 'keys' | 'signature'>): Promise<Outcome> {
    const hash = hashSelect.value as Hash;
    const message = naming('Message', () => messageBox.read(hash));
    say(result, task.signature ? 'Verifying…' : 'Signing…', 'idle');
    return background.run({ ...task, ...message, hash, format: formatSelect.value as SignatureFormat });
  }

  const readSignature = () => naming('Signature', () => readValue(signatureField.value));

  async function sign(): Promise<Verdict> {
    const { exportSecretKey } = await loadFiles();
    const { own } = keys();
    if (!own) throw new Error('Signing needs your key: paste or generate one.');
    const signature = await run({ keys: [exportSecretKey(own.curve, secretOf(ordinary(own)), { format: 'der' })] });
    signatureField.value = toHex(signature as Uint8Array);
    clear();
    return [`Signed with your key on ${own.curve.name}.`, 'good'];
  }

  async function verify(): Promise<Verdict> {
    const { exportPublicKey } = await loadFiles();
    const { own, peer } = keys();
    const signers = Object.entries({ 'their key': peer, 'your key': own }).flatMap(([name, key]) =>
      key ? { name, file: exportPublicKey(ordinary(key).curve, key.publicKey, { format: 'der' }) } : [],
    );
    if (signers.length === 0) throw new Error('Verifying needs a key: paste one above.');
    const outcome = await run({ keys: signers.map(({ file }) => file), signature: readSignature() });
    if (typeof outcome === 'number') return [`✓ Valid: signed by ${signers[outcome].name}.`, 'good'];
    return [`✗ Not a signature of this message by ${signers.map(({ name }) => name).join(' or ')}. ${outcome}`, 'bad'];
  }

  /** As bytes, which is what `openssl dgst -verify` reads. */
  async function save(): Promise<undefined> {
    download('signature.sig', readSignature());
  }

  async function openSignature(file: File): Promise<void> {
    signatureField.value = await textOfFile(file);
  }

  function showError(message: string): void {
    clear();
    say(result, message, 'bad');
  }

  for (const [id, action] of Object.entries({ sign, verify, download: save })) {
    find('button', `#signing-${id}`).addEventListener('click', () => {
      action().then(
        (verdict) => verdict && say(result, ...verdict),
        (error) => showError(messageOf(error)),
      );
    });
  }
  for (const [id, open] of Object.entries({
    message: (file: File) => messageBox.open(file),
    signature: openSignature,
  })) {
    const zone = find('div', `#signing-${id}-zone`);
    const onFile = (file: File) =>
      open(file).then(clear, (error) => showError(`Could not open ${file.name}: ${messageOf(error)}.`));
    openOnClick(find('button', '.open', zone), find('input', '[type=file]', zone), onFile);
    acceptDrops(zone, onFile, ({ message }) => showError(message));
  }
  hashSelect.append(...Object.entries(HASHES).map(([id, { name }]) => new Option(name, id, false, id === 'sha256')));
  formatSelect.append(...Object.entries(SIGNATURE_FORMATS).map(([id, name]) => new Option(name, id)));
  copyOnClick(find('button', '#signing-copy'), signatureField);
  find('fieldset', '#signing').addEventListener('input', clear);
  return clear;
}

/** Says which box an error is about. */
function naming<Value>(box: string, read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${box}: ${messageOf(cause)}`, { cause });
  }
}
