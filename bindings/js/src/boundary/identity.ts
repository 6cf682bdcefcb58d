// Our keys and points hide their content, so without this any two would look alike to a test's deep equality.

/**
 * The property `identity`, by which an object compares and prints. `describe` runs only when it is read, and must give no secret.
 * `structuredClone` cannot copy the symbol, so it throws, and shows the advice.
 */
export function identity<Self>(advice: string, describe: (self: Self) => object): PropertyDescriptor {
  function get(this: Self): object {
    // JSON leaves it out, as it does the content of Node's own keys.
    return Object.defineProperty({ ...describe(this), cloning: Symbol.for(advice) }, 'toJSON', { value() {} });
  }
  return { enumerable: true, configurable: true, get };
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
