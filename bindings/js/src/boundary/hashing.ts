// Hashing in pieces that fit a module's buffer. The caller keeps the state, which is empty at first.
import type { Bytes } from '../curve/types.js';
import type { Flag } from './options.js';

const PIECE_BYTES = 32 * 1024;

export const EMPTY: Bytes = /* @__PURE__ */ new Uint8Array(0);

/** One of the operations of digests.rs, on one hash. */
export type HashStep = (fields: [state: Uint8Array, piece: Uint8Array], isLast: Flag) => Bytes;

/** The state after the bytes or, if they are the last, the digest. A state holds the end of a message, so it is wiped. */
export function absorb(step: HashStep, bytes: Uint8Array, isLast: Flag = 1, state: Bytes = EMPTY): Bytes {
  const { length } = bytes;
  for (let start = 0; start === 0 || start < length; start += PIECE_BYTES) {
    const end = start + PIECE_BYTES;
    const next = step([state, length <= PIECE_BYTES ? bytes : bytes.subarray(start, end)], end < length ? 0 : isLast);
    if (state !== EMPTY) state.fill(0);
    state = next;
  }
  return state;
}
