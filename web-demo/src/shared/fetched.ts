/** For `import()`, whose own error tells a visitor nothing. */
export function fetched<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch((cause) => {
    throw new Error('Part of this page did not load. Check the connection, and reload.', { cause });
  });
}
