// The key workbench: two keys, and what can be done with them.
import { find } from '../shared/dom.js';
import { setUpCertificates } from './certificates.js';
import { setUpConvert } from './convert.js';
import { setUpDerive } from './derive.js';
import { KeySlot } from './key-slot.js';
import type { Keys } from './keys/key.js';
import { setUpSigning } from './signing/signing.js';

export function setUpWorkbench(): void {
  const slotIn = (id: keyof Keys): KeySlot =>
    new KeySlot(find('fieldset', `#${id}`), {
      isTheirs: id === 'peer',
      onChange,
      suggestCurve: () => [own.key, peer.key].find((key) => key && !key.dstu)?.curve,
    });
  const own = slotIn('own');
  const peer = slotIn('peer');
  const updates = [setUpConvert, setUpDerive, setUpCertificates, setUpSigning].map((setUp) =>
    setUp(() => ({ own: own.key, peer: peer.key })),
  );

  function onChange(): void {
    for (const update of updates) update();
  }
  onChange();
}
