// binary-curves/dstu4145: Ukraine's signatures, DSTU 4145-2002.
export { exportPublicKey, exportSecretKey } from '../dstu4145/export.js';
export { type ImportOptions, importKey, verifyCertificateSignature } from '../dstu4145/files.js';
export type { ImportedKey } from '../dstu4145/read.js';
export { digest } from '../dstu4145/scheme.js';
export type { CustomDstu4145, Dstu4145, Dstu4145Hash, Dstu4145Options } from '../dstu4145/types.js';
export * from '../generated/dstu4145.js';
