import { readChoice } from '../boundary/options.js';
import { hashHere } from '../curve/call.js';
import type { CurveModule } from '../curve/curve-data.js';
import type { Bytes } from '../curve/types.js';
import { Dstu4145Hash } from '../generated/options.js';

/** `module` is a scheme's. It is passed in, so that a bundle with no scheme gets no such module. */
export function digestOn(module: CurveModule, name: Dstu4145Hash, message: Uint8Array): Bytes {
  const hash = readChoice(name, 'hash', Dstu4145Hash);
  return hashHere({ module, name: 'the hash' }, message, { operation: 'dstu_digest', hash });
}
