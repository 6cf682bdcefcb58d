// A prepared key is a copy of its bytes. Core keeps the tables of those used last, so there is nothing to free.
import { identity, toHex } from '../boundary/identity.js';
import type { CurveData, CurveModule } from './curve-data.js';
import type { PreparedPublicKey } from './types.js';

interface Preparation {
  curve: CurveData;
  bytes: Uint8Array;
}

// Registered, so that a key from `require` works with an entry point from `import`.
const PREPARATION = Symbol.for('binary-curves.prepared');

/** tables.rs holds each instance below this, so the one in use always fits. */
const BYTES_FOR_THREAD = 31.5 * 1024 * 1024;

type TableKeeper = Pick<CurveModule, 'memoryBytes' | 'release'>;

/** By how much the tables have grown each module's memory. The one that grew last comes last. */
const growth: Map<TableKeeper, number> = /* @__PURE__ */ new Map();

/** Makes a call that may build a key's table. A memory cannot shrink, so others are let go to make room. */
export function withinBound<Result>({ module }: { module: TableKeeper }, call: () => Result): Result {
  const before = module.memoryBytes;
  const result = call();
  if (before === 0 || module.memoryBytes === before) return result;

  const bytes = (growth.get(module) ?? 0) + module.memoryBytes - before;
  growth.delete(module);
  let total = [...growth.values()].reduce((sum, each) => sum + each, bytes);
  for (const [other, otherBytes] of growth) {
    if (total <= BYTES_FOR_THREAD) break;
    other.release();
    growth.delete(other);
    total -= otherBytes;
  }
  growth.set(module, bytes);
  return result;
}

const IDENTITY = /* @__PURE__ */ identity("send a prepared key's bytes, and prepare them again", (key) => {
  const { curve, bytes } = preparationOf(key) as Preparation;
  return { curve: curve.name, publicKey: toHex(bytes) };
});

/** Takes over `bytes`, which are valid and uncompressed. */
export function preparePublicKey(curve: CurveData, bytes: Uint8Array): PreparedPublicKey {
  withinBound(curve, () => curve.call('prepare_public_key', [bytes]));
  const prepared = { [Symbol.toStringTag]: 'PreparedPublicKey' } as const;
  return Object.freeze(
    Object.defineProperties(prepared, { [PREPARATION]: { value: { curve, bytes } }, identity: IDENTITY }),
  );
}

/** Undefined for anything but a prepared key. */
export function preparationOf(value: unknown): Preparation | undefined {
  return (value as { [PREPARATION]?: Preparation } | undefined)?.[PREPARATION];
}

/** The bytes of a key that was prepared on this curve. Any other value passes through. */
export function unprepared(curve: CurveData, value: unknown): unknown {
  const preparation = preparationOf(value);
  if (!preparation) return value;
  const own = preparation.curve;
  const isSame = own === curve || own.parameters.every((byte, index) => byte === curve.parameters[index]);
  return isSame ? preparation.bytes : value;
}
