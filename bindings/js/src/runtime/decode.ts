// For public constants only: not constant time. A loop that is not yet compiled would add 5 ms to the first call, so
// a built-in decoder is used where there is one.
import { encodeLatin1 } from '../boundary/text.js';
import type { Bytes } from '../curve/types.js';

function decodeNatively(text: string, encoding: 'base64' | 'hex'): Bytes | undefined {
  const { Buffer } = globalThis as { Buffer?: { from(text: string, encoding: string): Uint8Array } };
  // A page's element with that id is a global too.
  if (typeof Buffer?.from === 'function') return new Uint8Array(Buffer.from(text, encoding));
  const decoders = Uint8Array as Partial<Record<'fromBase64' | 'fromHex', (text: string) => Bytes>>;
  return decoders[encoding === 'hex' ? 'fromHex' : 'fromBase64']?.(text);
}

export function decodeBase64(text: string): Bytes {
  return decodeNatively(text, 'base64') ?? encodeLatin1(atob(text));
}

export function decodeHex(text: string): Bytes {
  const byte = (i: number) => Number.parseInt(text.slice(2 * i, 2 * i + 2), 16);
  return decodeNatively(text, 'hex') ?? tabulate(text.length / 2, byte);
}

function tabulate(length: number, byte: (index: number) => number): Bytes {
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = byte(i);
  return bytes;
}
