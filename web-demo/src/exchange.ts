// The key exchange: two parties whose keys can be edited.
import { type Curve, getCurve } from 'binary-curves';
import { addCurveOptions, allCurves, isWeak, securityBadge } from './shared/curves.js';
import { fillFromTemplate, find, say } from './shared/dom.js';
import { Field } from './shared/field.js';
import { fromHex, sameBytes, toHex } from './shared/hex.js';
import { breathe, formatMs, sample } from './shared/timing.js';
import { copyOnClick } from './shared/transfer.js';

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
  const parties = [createParty('alice'), createParty('bob')];
  const curve = () => getCurve(curveSelect.value);
  let exchangeCount = 0;

  function start(): void {
    const advice = isWeak(curve()) ? 'Use it only to talk to what already exists.' : '';
    find('p', '#exchange-security').replaceChildren(securityBadge(curve()), ' ', advice);
    code.textContent = listing(curve());
    for (const party of parties) {
      const { secretKey, publicKey } = curve().keygen();
      party.secretKey.input.value = toHex(secretKey);
      party.publicKey.input.value = toHex(publicKey);
    }
    exchange();
  }

  function exchange(): void {
    exchangeCount++;
    const keys = parties.map((party) => readKeys(curve(), party));
    for (const [index, party] of parties.entries()) {
      const { publicKey, ownPublicKey } = keys[index];
      if (!publicKey || !ownPublicKey || sameBytes(publicKey, ownPublicKey)) continue;
      const othersKey = keys[1 - index].ownPublicKey;
      const what =
        othersKey && sameBytes(publicKey, othersKey) ? `${parties[1 - index].name}'s public key` : 'a valid point';
      party.publicKey.showError(`This is ${what}, but not the public key of ${party.name}'s secret key.`);
    }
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
      const secret = curve().computeSecret(secretKey, publicKey);
      say(party.sharedSecret, toHex(secret));
      return { secret, secretKey, publicKey };
    });

    time.textContent = '';
    if (!alice || !bob) {
      say(result, '✗ No agreement: a key was refused.', 'bad');
    } else if (!sameBytes(alice.secret, bob.secret)) {
      say(result, '✗ The secrets differ: a public key is valid, but is not that of its secret key.', 'bad');
    } else {
      say(result, '✓ Both sides hold the same secret.', 'good');
      showTime(curve(), alice.secretKey, alice.publicKey);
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
      const publicKey = party.secretKey.read((text) => curve().getPublicKey(fromHex(text)));
      if (publicKey) party.publicKey.input.value = toHex(publicKey);
      exchange();
    });
    party.publicKey.input.addEventListener('input', exchange);
  }
  addCurveOptions(curveSelect, allCurves);
  curveSelect.value = 'sect283k1';
  curveSelect.addEventListener('change', start);
  find('button', '#exchange-new').addEventListener('click', start);
  copyOnClick(find('button', '#exchange-copy'), code);
  start();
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
      return { secretKey, ownPublicKey: curve.getPublicKey(secretKey) };
    }),
    publicKey: party.publicKey.read((text) => curve.convertPublicKey(fromHex(text), 'uncompressed')),
  };
}

function listing({ name }: Curve): string {
  const isIdentifier = /^\w+$/.test(name);
  const curve = isIdentifier ? name : 'curve';
  const opening = isIdentifier
    ? `import { ${name} } from 'binary-curves';\n`
    : `import { getCurve } from 'binary-curves';\n\nconst curve = getCurve('${name}');`;
  return `${opening}
const alice = ${curve}.keygen();
const bob = ${curve}.keygen();

const aliceSecret = ${curve}.computeSecret(alice.secretKey, bob.publicKey);
const bobSecret = ${curve}.computeSecret(bob.secretKey, alice.publicKey);

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
console.log('Alice:', hex(aliceSecret));
console.log('Bob:  ', hex(bobSecret));`;
}
