/** Fetches a module when it is first asked for. After that the same promise answers at once. */
export function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => {
    loading ??= load().catch((cause) => {
      loading = undefined;
      throw new Error('Part of this page did not load. Check the connection, and reload.', { cause });
    });
    return loading;
  };
}
