// Reading a key with no scheme's code but that of the caller's.
import type { Flag } from '../boundary/options.js';
import type { Bytes } from '../curve/types.js';
import { confirm, type StatedKey, withStatedKey } from '../keys/read.js';
import type { AnyScheme, Dstu4145 } from './types.js';

export interface ImportedKey<Scheme = Dstu4145> {
  scheme: Scheme;
  /** Uncompressed. */
  publicKey: Bytes;
  /** Big-endian, at the order's width. Absent if the file has only a public key. */
  secretKey?: Bytes;
}

export function importOnScheme<Scheme extends AnyScheme>(
  file: unknown,
  allowCustom: Flag,
  findScheme: (stated: StatedKey) => Scheme,
): ImportedKey<Scheme> {
  return withStatedKey(file, 'dstu4145', allowCustom, (stated) => {
    const scheme = findScheme(stated);
    // jkurwa writes keys above n, which stand for d mod n.
    const reduced = stated.secretKey && scheme.curve.scalar.reduce(stated.secretKey);
    try {
      const publicKey = reduced ? scheme.getPublicKey(reduced) : scheme.decompressPublicKey(stated.publicKeys[0]);
      return { scheme, ...confirm(scheme.curve, stated, publicKey) };
    } finally {
      reduced?.fill(0);
    }
  });
}
