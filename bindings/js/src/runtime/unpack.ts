/**
 * The bytes of a module that the build wrote as text.
 *
 * A character from 36 to 39 and the next one give a byte's top two bits and its other six. The first 87 bytes are the
 * module's commonest, and the characters from 40 to 126 stand for those.
 */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; ) {
    const code = text.charCodeAt(i++);
    bytes[length++] = code < 40 ? (code << 6) | (text.charCodeAt(i++) & 63) : bytes[code - 40];
  }
  return bytes.subarray(87, length);
}
