import { tinyEcdh } from 'binary-curves/tiny-ecdh';
import { find, say } from '../shared/dom.js';
import { type Key, type Keys, ordinary, sameCurve, secretOf } from './keys/key.js';
import { tinySecretKey } from './keys/tiny.js';
import { Tool } from './tool.js';

/** Returns a function to call when a key changes. */
export function setUpDerive(keys: () => Keys): () => void {
  const tool = new Tool('derive');
  const formSelect = find('select', '#derive-form');
  let isFormChosen = false;

  function update(): void {
    const { own, peer } = keys();
    const hasTinyKey = Boolean(own?.isTiny || peer?.isTiny);
    if (!isFormChosen) formSelect.value = hasTinyKey ? 'tiny' : 'plain';
    const isTiny = formSelect.value === 'tiny';
    const note = find('p', '#derive-note');
    if (!hasTinyKey) say(note, '');
    else if (isTiny) say(note, "A key is in tiny-ECDH-c's layout, so this is what ecdh_shared_secret writes.");
    else say(note, "A key is in tiny-ECDH-c's layout, and that library derives the whole point, not this.", 'warning');

    const cofactor = find('input', '#derive-cofactor').checked;
    tool.show(
      'Needs your secret key and their public key.',
      () => own && peer && derive(ordinary(own), ordinary(peer), isTiny, cofactor),
    );
  }

  formSelect.addEventListener('input', () => {
    isFormChosen = true;
  });
  find('fieldset', '#derive').addEventListener('input', update);
  return update;
}

function derive(own: Key, peer: Key, isTiny: boolean, cofactor: boolean): Uint8Array {
  const { curve } = own;
  if (!sameCurve(curve, peer.curve)) {
    throw new Error(`The keys are on different curves: ${curve.name} and ${peer.curve.name}.`);
  }
  if (!isTiny) return curve.computeSecret(secretOf(own), peer.publicKey, { cofactor });
  const layout = tinyEcdh(curve, { cofactor });
  return layout.sharedSecret(tinySecretKey(curve, secretOf(own)), layout.publicKeyFromSec1(peer.publicKey));
}
