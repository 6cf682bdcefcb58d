// Unpacks an inlined module, with a small module that is not itself compressed.

import type { Bytes } from '../curve/types.js';
import { inflaterHex } from '../generated/inflater.js';
import { decodeBase64, decodeHex } from './decode.js';

interface Exports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  workspace_address(): number;
  inflate(deflatedLength: number): number;
}

let compiled: WebAssembly.Module | undefined;
/** Serves again until it is collected, so that no memory stays in use and no instances pile up. */
let spare: WeakRef<WebAssembly.Instance> | undefined;

export function inflate(base64: string): Bytes {
  compiled ??= new WebAssembly.Module(decodeHex(inflaterHex));
  return inflateWith(spare?.deref() ?? new WebAssembly.Instance(compiled), base64);
}

export async function inflateInBackground(base64: string): Promise<Bytes> {
  compiled ??= await WebAssembly.compile(decodeHex(inflaterHex));
  return inflateWith(spare?.deref() ?? (await WebAssembly.instantiate(compiled)), base64);
}

function inflateWith(instance: WebAssembly.Instance, base64: string): Bytes {
  spare = new WeakRef(instance);
  const exports = instance.exports as Exports;
  const deflated = decodeBase64(base64);
  const workspace = new Uint8Array(exports.memory.buffer, exports.workspace_address());
  workspace.set(deflated);
  return workspace.slice(deflated.length, deflated.length + exports.inflate(deflated.length));
}
