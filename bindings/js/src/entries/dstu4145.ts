// Ukraine's signatures, DSTU 4145-2002.
export type { Dstu4145, Dstu4145Hash, Dstu4145Options } from '../dstu4145/types.js';
export * from '../generated/dstu4145.js';
