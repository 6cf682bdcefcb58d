// Checks a certificate's signature, for either scheme.
import { wrongType } from '../boundary/arguments.js';
import { readChoice, refuseOptions } from '../boundary/options.js';
import { keys } from '../generated/modules/keys.js';
import { FileRules } from '../generated/options.js';
import { splitFields } from '../runtime/fields.js';
import { unwrapFile } from './failures.js';
import { withFile } from './file.js';

type File = string | Uint8Array;
export type Files = [certificate: File, issuer: File];

/** Hashes go by their numbers. Whoever passes the issuer has chosen its curve, so that may be a custom one. */
export function isSignedBy<Key extends { secretKey?: Uint8Array }>(
  [certificate, issuer, options]: [...Files, unknown?],
  rules: FileRules,
  importKey: (file: File, options: { allowCustomCurve: true }) => Key,
  digestOf: (key: Key, signed: Uint8Array, hash: number) => Uint8Array,
  verify: (key: Key, signature: Uint8Array, digest: Uint8Array, hash: number) => boolean,
): boolean {
  if (issuer === undefined) throw wrongType('issuer', 'a file', issuer, ': for a self-signed file, pass it twice');
  refuseOptions(options);
  const chosen = readChoice(rules, 'rules', FileRules);
  const output = withFile(certificate, (own) =>
    withFile(issuer, (theirs) => unwrapFile(keys.callBriefly('read_certificate', [own, theirs], chosen)), 'issuer'),
  );
  const [[hash, hasRival, isBundle], signature, signed, ...named] = splitFields(output);
  function read(file: File): Key {
    const key = importKey(file, { allowCustomCurve: true });
    key.secretKey?.fill(0);
    return key;
  }
  if (hasRival) read(certificate);

  // An authority may have keys of other algorithms under the same name.
  const candidates = isBundle ? named : [issuer];
  const refusals: unknown[] = [];
  let digest: Uint8Array | undefined;
  for (const file of candidates) {
    try {
      const key = read(file);
      digest ??= digestOf(key, signed, hash);
      if (verify(key, signature, digest, hash)) return true;
    } catch (error) {
      if (refusals.push(error) === candidates.length) throw refusals[0];
    }
  }
  return false;
}
