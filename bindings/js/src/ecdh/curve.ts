// A curve of binary-curves/ecdh. Its module knows the curve, so calls carry no parameters.
import { errorFrom } from '../boundary/failures.js';
import { type AgreementData, agreementOn } from '../curve/agreement.js';
import { ECDH_DATA } from '../curve/curve-data.js';
import { checkPublicKey, checkSecretKey, preparedElsewhere } from '../curve/key-lengths.js';
import { preparationOf } from '../curve/prepared.js';
import type { EcdhCurve } from '../curve/types.js';
import { KEY_FAILURES } from '../generated/failures/key.js';
import type { Exports } from '../generated/modules/ecdh_sect283k1.js';
import type { PlainModule } from '../runtime/plain-module.js';

function readPublicKey(curve: AgreementData, key: unknown): Uint8Array {
  const prepared = preparationOf(key);
  if (prepared && prepared.curve.name !== curve.name) throw preparedElsewhere(curve, prepared.curve.name);
  return checkPublicKey(curve, prepared?.bytes ?? key);
}

export function createEcdhCurve(
  module: PlainModule<Exports>,
  name: string,
  fieldBytes: number,
  orderBits: number,
): EcdhCurve {
  const data: AgreementData = {
    name,
    fieldBytes,
    orderBits,
    orderBytes: Math.ceil(orderBits / 8),
    attempt: (operation, fields, ...options) => module.call(operation, fields as never, ...options),
    call(...call) {
      const outcome = data.attempt(...call);
      if (typeof outcome === 'number') throw errorFrom(KEY_FAILURES[outcome], outcome, name);
      return outcome;
    },
  };
  const curve = agreementOn(data, checkSecretKey, readPublicKey);
  return Object.freeze(Object.defineProperty(curve, ECDH_DATA, { value: data }));
}
