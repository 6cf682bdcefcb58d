// Where binary-curves-native, once imported, takes the WebAssembly modules' place.
import { CORE_ID } from '../generated/core-id.js';
import type { Outcome } from './instance.js';

export interface AddOn {
  readonly backend: string;
  /** No two modules give one name to different operations, so the name is enough. */
  serves(operation: string): boolean;
  call(operation: string, fields: readonly Uint8Array[], options: readonly number[]): Outcome;
  /** In place of a module for a worker: the path of the binary, wherever a bundler has put it. */
  compiled(): string;
}

// Registered, so that the copies from `import` and `require` both see it. A copy with another core does not.
export const ADD_ON = Symbol.for(`binary-curves.native ${CORE_ID}`);

export function importedAddOn(): AddOn | undefined {
  return (globalThis as { [ADD_ON]?: AddOn })[ADD_ON];
}
