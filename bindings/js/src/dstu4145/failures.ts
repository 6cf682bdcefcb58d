// The messages for the DSTU 4145 errors in core's error.rs.
import { BinaryCurvesError } from '../boundary/errors.js';
import type { FailuresNamed } from '../boundary/failures.js';
import type { Bytes } from '../curve/types.js';
import { Failure } from '../generated/numbers.js';
import { fileError, invalidKeyFile } from '../keys/failures.js';
import type { Outcome } from '../runtime/instance.js';

const NOT_OPENED = 'which is not opened here: export the key as plain PKCS#8 with the program that made it';
const UNLESS_STANDARD = 'If its cipher is AES, and not GOST 28147 or Kalyna, decryptKey of binary-curves/keys opens it';

const MESSAGES: Readonly<Record<number, string | undefined>> = {
  [Failure.DstuCompressedLength]: "the file's public key is not a compressed point at the width of its curve's field",
  [Failure.DstuEvenDegree]: "the key's field has an even degree, which DSTU 4145 does not allow",
  [Failure.DstuOtherAlgorithm]:
    'the file holds a key of another algorithm, not one of DSTU 4145: for ECDSA and ECDH, see binary-curves/keys',
  [Failure.DstuUnknownAlgorithm]:
    "the file's variant of DSTU 4145 is not known: those with GOST 34.311 or Kupyna, in a polynomial basis, are",
  [Failure.DstuUnknownCurve]: "the OID of the key's curve is not one of DSTU 4145's ten",
  [Failure.DstuNoCurve]: 'the file does not say which curve its key is on',
  [Failure.DstuCustomCurve]:
    "the key's explicit parameters are those of none of the ten named curves, or have another generator: " +
    'pass allowCustomCurve if you trust the file to choose them',
  [Failure.DstuSBox]:
    'the key carries an S-box (DKE) of its own, and GOST 34.311 is supported only with the default one, DKE No. 1',
  [Failure.DstuIitContainer]: `the file is an IIT container, such as Key-6.dat, ${NOT_OPENED}`,
  [Failure.DstuEncrypted]: `the file is an encrypted PKCS#8 container, ${NOT_OPENED}. ${UNLESS_STANDARD}`,
  [Failure.DstuPkcs12]: `the file is a PKCS#12 container, such as a .pfx, ${NOT_OPENED}. ${UNLESS_STANDARD}`,
  [Failure.DstuJavaKeystore]: `the file is a Java keystore, such as a bank's .jks, ${NOT_OPENED}`,
} satisfies Record<FailuresNamed<'Dstu'>, string>;

const UNSUPPORTED = [Failure.DstuUnknownAlgorithm, Failure.DstuSBox];

/** The output of an operation on a file. Throws its failure. */
export function unwrapDstuFile(outcome: Outcome): Bytes {
  if (typeof outcome !== 'number') return outcome;
  const message = MESSAGES[outcome];
  if (!message) throw fileError(outcome);
  throw UNSUPPORTED.includes(outcome) ? new BinaryCurvesError('UNSUPPORTED', message) : invalidKeyFile(message);
}
