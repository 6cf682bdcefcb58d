interface Builtins {
  'node:stream': typeof import('node:stream');
  'node:worker_threads': typeof import('node:worker_threads');
}

/** One of Node's modules, where the runtime has it. Bundlers would try to resolve an import. */
export function builtinModule<Name extends keyof Builtins>(name: Name): Builtins[Name] | undefined {
  try {
    return globalThis.process?.getBuiltinModule?.(name);
  } catch {
    // In Next's edge runtime, the functions of `process` exist and throw.
    return undefined;
  }
}
