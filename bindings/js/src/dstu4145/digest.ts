import { unwrap } from '../boundary/failures.js';
import { absorb } from '../boundary/hashing.js';
import { readChoice } from '../boundary/options.js';
import type { CurveModule } from '../curve/curve-data.js';
import type { Bytes } from '../curve/types.js';
import type { Exports } from '../generated/modules/dstu4145.js';
import { Dstu4145Hash } from '../generated/options.js';
import type { WasmModule } from '../runtime/module.js';

/** `module` is a scheme's. It is passed in, so that a bundle with no scheme gets no such module. */
export function digestOn(module: CurveModule, name: Dstu4145Hash, message: Uint8Array): Bytes {
  const [hash, hasher] = [readChoice(name, 'hash', Dstu4145Hash), module as WasmModule<Exports>];
  return absorb((fields, isLast) => unwrap(hasher.call('dstu_digest', fields, hash, isLast), 'the hash'), message);
}
