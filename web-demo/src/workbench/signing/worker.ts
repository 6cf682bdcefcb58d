// Signs and verifies, since hashing a large file would freeze the page.
import { importKey } from 'binary-curves/keys';
import { serve } from '../../shared/background.js';
import { secretOf } from '../keys/key.js';
import { type Claim, diagnose, isSignedBy } from './diagnose.js';

export interface Task extends Omit<Claim, 'message' | 'signature'> {
  message: Uint8Array | File;
  /** As DER files, which carry a custom curve too. */
  keys: Uint8Array[];
  /** Without one, the first key signs. */
  signature?: Uint8Array;
}

/** A new signature; or the index of the key that made the given one; or why none did. */
export type Outcome = Uint8Array | number | string;

async function bytesOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    throw new Error(`Could not read ${file.name}: if it has changed or moved, open it again.`, { cause });
  }
}

serve<Task, Outcome>(async ({ message: given, keys: files, signature, ...options }) => {
  const isFile = given instanceof File;
  const message = isFile ? await bytesOf(given) : given;
  const keys = files.map((file) => importKey(file, { allowCustomCurve: true }));
  if (!signature) return keys[0].curve.sign(message, secretOf(keys[0]), options);
  const claim = { signature, message, ...options };
  const index = keys.findIndex((key) => isSignedBy(key, claim));
  return index >= 0 ? index : diagnose(keys, claim, isFile);
});
