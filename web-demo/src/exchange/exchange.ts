// The key exchange: two parties whose keys can be edited.
import type { Curve } from 'binary-curves';
import { addCurveOptions, isWeak, loadCurve, securityBadge } from '../shared/curves.js';
import { fillFromTemplate, find, say } from '../shared/dom.js';
import { messageOf } from '../shared/errors.js';
import { Field } from '../shared/field.js';
import { fromHex, sameBytes, toHex } from '../shared/hex.js';
import { breathe, formatMs, sample } from '../shared/timing.js';
import { copyOnClick } from '../shared/transfer.js';
import { listing } from './listing.js';

const SAMPLES = 12;
const SAMPLE_MS = 4;

interface Party {
  name: string;
  secretKey: Field;
  publicKey: Field;
  sharedSecret: HTMLOutputElement;
}

export function setUpExchange(): void {
  const curveSelect = find('select', '#exchange-curve');
  const result = find('span', '#exchange-result');
  const time = find('span', '#exchange-time');
  const code = find('code', '#exchange-code');
  const security = find('p', '#exchange-security');
  const parties = [createParty('alice'), createParty('bob')];
  /** Undefined while its code is on the way. */
  let chosen: Curve | undefined;
  let exchangeCount = 0;

  async function start(): Promise<void> {
    const own = ++exchangeCount;
    chosen = undefined;
    for (const element of [result, time, code, security, ...parties.map((party) => party.sharedSecret)])
      say(element, '');
    for (const field of parties.flatMap((party) => [party.secretKey, party.publicKey])) field.clear();
    const curve = await loadCurve(curveSelect.value);
    if (own !== exchangeCount) return;
    security.replaceChildren(securityBadge(curve), isWeak(curve) ? ' Use it only to talk to what already exists.' : '');
    code.textContent = listing(curve.name);
    for (const party of parties) {
      const { secretKey, publicKey } = curve.keygen();
      party.secretKey.input.value = toHex(secretKey);
      party.publicKey.input.value = toHex(publicKey);
    }
    chosen = curve;
    exchange(curve);
  }

  function exchange(curve: Curve): void {
    exchangeCount++;
    const keys = parties.map((party) => readKeys(curve, party));
    const mismatched = parties.filter((party, index) => {
      const [{ publicKey, ownPublicKey }, { ownPublicKey: othersKey }] = [keys[index], keys[1 - index]];
      if (!publicKey || !ownPublicKey || sameBytes(publicKey, ownPublicKey)) return false;
      const what =
        othersKey && sameBytes(publicKey, othersKey) ? `${parties[1 - index].name}'s public key` : 'a valid point';
      party.publicKey.showError(`This is ${what}, but not the public key of ${party.name}'s secret key.`);
      return true;
    });
    const [alice, bob] = parties.map((party, index) => {
      const [{ secretKey }, { publicKey }] = [keys[index], keys[1 - index]];
      if (!secretKey || !publicKey) {
        say(
          party.sharedSecret,
          `None: ${secretKey ? "the other side's public" : 'the secret'} key was refused.`,
          'idle',
        );
        return undefined;
      }
      const secret = curve.computeSecret(secretKey, publicKey);
      say(party.sharedSecret, toHex(secret));
      return { secret, secretKey, publicKey };
    });

    time.textContent = '';
    if (!alice || !bob) {
      say(result, '✗ No agreement: a key was refused.', 'bad');
    } else if (!sameBytes(alice.secret, bob.secret)) {
      say(result, '✗ The secrets differ: a public key is valid, but is not that of its secret key.', 'bad');
    } else if (mismatched.length > 0) {
      const why = 'ECDH keeps only x, which a point shares with its negative, so the secrets can match all the same.';
      say(result, `✗ ${mismatched[0].name} sent a wrong public key. ${why}`, 'bad');
    } else {
      say(result, '✓ Both sides hold the same secret.', 'good');
      showTime(curve, alice.secretKey, alice.publicKey);
    }
  }

  async function showTime(timed: Curve, secretKey: Uint8Array, publicKey: Uint8Array): Promise<void> {
    const own = exchangeCount;
    let bestMs = Number.POSITIVE_INFINITY;
    for (let round = 0; round < SAMPLES; round++) {
      await breathe();
      if (own !== exchangeCount) return;
      bestMs = Math.min(bestMs, (await sample(() => timed.computeSecret(secretKey, publicKey), SAMPLE_MS)).meanMs);
    }
    time.textContent = `One side takes ${formatMs(bestMs)}, validation included (the fastest of ${SAMPLES} samples).`;
  }

  for (const party of parties) {
    party.secretKey.input.addEventListener('input', () => {
      if (!chosen) return;
      const { ownPublicKey } = readKeys(chosen, party);
      if (ownPublicKey) party.publicKey.input.value = toHex(ownPublicKey);
      exchange(chosen);
    });
    party.publicKey.input.addEventListener('input', () => chosen && exchange(chosen));
  }
  const restart = () => start().catch((error) => say(result, messageOf(error), 'bad'));
  addCurveOptions(curveSelect);
  curveSelect.value = 'sect283k1';
  curveSelect.addEventListener('change', restart);
  find('button', '#exchange-new').addEventListener('click', restart);
  copyOnClick(find('button', '#exchange-copy'), code);
  restart();
}

function createParty(id: string): Party {
  const root = find('fieldset', `#${id}`);
  fillFromTemplate(root, 'party-fields');
  return {
    name: find('legend', '', root).textContent,
    secretKey: new Field(find('textarea', '.secret-key', root)),
    publicKey: new Field(find('textarea', '.public-key', root)),
    sharedSecret: find('output', '', root),
  };
}

/** Each key is put to the library on its own, so that a refusal lands beside the right field. */
function readKeys(curve: Curve, party: Party): Partial<Record<'secretKey' | 'ownPublicKey' | 'publicKey', Uint8Array>> {
  return {
    ...party.secretKey.read((text) => {
      const secretKey = fromHex(text);
      const { secretKey: length } = curve.lengths;
      if (secretKey.length !== length) {
        throw new Error(`A secret key on ${curve.name} has ${length} bytes, and this has ${secretKey.length}.`);
      }
      return { secretKey, ownPublicKey: curve.getPublicKey(secretKey) };
    }),
    publicKey: party.publicKey.read((text) => curve.convertPublicKey(fromHex(text), 'uncompressed')),
  };
}
