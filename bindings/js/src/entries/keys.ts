// binary-curves/keys: key files and certificates, plain or encrypted.
export { verifyCertificateSignature } from '../keys/certificate.js';
export { decryptEntries, decryptKey, type EncryptOptions, encryptKey } from '../keys/encryption.js';
export type { Entry } from '../keys/entries.js';
export { exportPublicKey, exportSecretKey } from '../keys/export.js';
export { type ImportedKey, type ImportOptions, importKey } from '../keys/import.js';
// As in index.ts.
export * from '../keys/import-on-curve.js';
export { readEntries } from '../keys/read-entries.js';
