//! The code, reason and message of each error in JavaScript. The build generates TypeScript's tables from these, so
//! no module holds their words.

use binary_curves::Error;

/// An error's reason is the name of its variant, in capitals.
pub struct Explained {
    /// A bundle gets only the tables that its calls can fail by.
    pub table: &'static str,
    pub code: &'static str,
    pub error: Error,
    pub message: &'static str,
}

/// An error that is given no message here has core's.
macro_rules! explain {
    ($($table:ident { $($code:ident { $($error:ident $($message:literal)?,)* })* })*) => {
        pub const EXPLAINED: &[Explained] = &[$($($(Explained {
            table: stringify!($table),
            code: stringify!($code),
            error: Error::$error,
            message: [$($message,)? Error::$error.message()][0],
        },)*)*)*];
    };
}

explain! {
    curve {
        INVALID_ARGUMENT {
            ScalarNotInvertible "a scalar that is 0 mod n has no inverse",
            SignatureEncoding "the signature is not two integers from 1 to n − 1 in that format: is it in another, \
                or for another curve?",
        }
        INVALID_SECRET_KEY {
            SecretKeyLength,
        }
        INVALID_PUBLIC_KEY {
            PublicKeyInfinity,
            PublicKeyLength "the public key does not have the length of a point",
        }
    }
    key {
        INVALID_SECRET_KEY {
            SecretKeyRange "the secret key is not an integer from 1 to n − 1: is it little-endian, or for another \
                curve? If it is meant mod n, pass it through scalar.reduce",
        }
        INVALID_PUBLIC_KEY {
            PublicKeyPrefix "the public key's first byte must be 02 or 03 before x alone, and 04, 06 or 07 before x \
                and y",
            PublicKeyCoordinate "a coordinate of the public key is too large for the field: is it little-endian, or \
                for another curve?",
            PublicKeyNotOnCurve "the public key is not on the curve: is it damaged, or for another curve of this \
                size?",
            PublicKeyHybridBit "the hybrid public key's first byte contradicts its coordinates: it must hold the low \
                bit of y/x",
            PublicKeyOutsideSubgroup "the public key is outside the subgroup of order n: it is damaged, for another \
                curve, or meant to leak a secret",
        }
    }
    definition {
        INVALID_CURVE {
            CurveDegree, CurveReducible, CurveSingular, CurveGenerator, CurveOrderNotPrime, CurveGeneratorOrder,
            CurveHasseBound, CurveEmbeddingDegree,
            CurveCoefficient "a, b, gx or gy is too large for the field",
            CurveOrderTooSmall "the order n is too small: it must be above 4√q",
        }
    }
    file {
        INVALID_KEY_FILE {
            KeyFileRsa, KeyFileUnknownCurve, KeyFileNormalBasis, KeyFileNoCofactor, KeyFileWrongCurve, KeyFileDashes,
            KeyFileColons, KeyFileTooLarge, KeyFileTooManyEntries, KeyFileTooDeep, KeyFileShortMacKey, KeyFileMalformed,
            KeyFileTooManyIterations, KeyFileTooMuchMemory, KeyFileSaltTooLong, DstuUnknownCurve, DstuNoCurve,
            KeyFileSmime,
            KeyFileMixedLayout "the certificate is not plain PEM but another block is, whose key other software would \
                take: pass the certificate alone, from readEntries",
            KeyFileNoKey "the file holds no key: expected the content (not the path) of a SEC 1, PKCS#8, SPKI or \
                certificate file, as PEM, DER or base64. Raw key bytes go straight to a curve's methods, and hex \
                must be decoded first",
            KeyFileTruncated "the file is cut off, or has lost some of its characters: copy it again, in full",
            KeyFileEncrypted "the key is encrypted, or in a JKS keystore: import the result of decryptKey(file, \
                passphrase), or list all that it holds with decryptEntries",
            KeyFilePkcs12 "the file is a PKCS#12 bundle: list what it holds with decryptEntries or, if it has one \
                key, import the result of decryptKey(file, passphrase)",
            KeyFilePrimeCurve "the key is on a prime curve (such as P-256, secp256k1 or Curve25519), not on a binary \
                one",
            KeyFileOtherAlgorithm "the file holds a key of another algorithm (such as DSA, DH or an SSH key), not \
                one on a binary curve",
            KeyFileSeveralKeys "the file holds two or more different keys: pick one from readEntries or \
                decryptEntries",
            KeyFileChainOrder "the chain is out of order, and other software would take its first certificate's key: \
                put the leaf first, or pick from readEntries",
            KeyFileSignedDocument "the file is a signed document, about which a certificate's signature says \
                nothing: verify it with binary-curves/pkijs, or take its certificates from readEntries",
            KeyFileSignerAbsent "the signed document lacks its signer's certificate: readEntries lists those it has",
            KeyFileSeveralSigners "the document has several signers: pick a certificate from readEntries",
            KeyFileCertificatesInDer "the file holds certificates, which encrypted DER cannot keep: write PEM, or \
                pass the key alone, from readEntries",
            KeyFileKeyMismatch "the file's public key does not belong to its secret key: the file is damaged, or \
                holds two different keys, which readEntries lists",
            KeyFileNoCurve "the file does not say which curve its key is on: pass the curve option of importKey",
            KeyFileCustomCurve "the key's explicit parameters are those of no named curve: pass the curve you \
                expect, or allowCustomCurve if you trust the file to choose one",
            KeyFileNoSecretKey "the file holds a public key or a certificate, but no secret key",
            KeyFileOnlyParameters "the file holds a curve's parameters, but no key: `openssl ecparam` writes one \
                only with -genkey",
            KeyFileTwoCurves "the file names two different curves for one key: write it again from its source",
            KeyFileJson "the file is JSON, or has JSON's escapes: take the key's string from JSON.parse, and join an \
                array's lines",
            KeyFileUrl "the file is URL-encoded: pass it through decodeURIComponent",
            KeyFileXml "the file has XML or HTML tags or entities: parse that, and pass the element's text",
            KeyFileBase64Url "the file is base64url: decode it to bytes, or replace - with + and _ with /",
            KeyFileJavaKeystore "the file is a JCEKS or BKS keystore: convert it with `keytool \
                -importkeystore -deststoretype PKCS12`, and pass that to decryptKey",
            KeyFileXmlKeyValue "the file is an XML key value: decode the base64 of its PublicKey element, and pass \
                that point to the curve's methods",
            KeyFileWrappedPoint "the point is wrapped in an OCTET STRING, as PKCS#11 gives it: drop that header of \
                two or three bytes from the point",
            KeyFileDstu4145 "the file holds a DSTU 4145 key, which is not for ECDSA or ECDH: see \
                binary-curves/dstu4145",
            KeyFileNoCertificate "the file holds no certificate, and no request for one: are the arguments swapped?",
            KeyFileSeveralCertificates "the file holds two or more certificates that are not one chain: pick one \
                from readEntries",
            DstuCompressedLength "the file's public key is not a compressed point at the width of its curve's field",
            DstuEvenDegree "the key's field has an even degree, which DSTU 4145 does not allow",
            DstuOtherAlgorithm "the file holds a key of another algorithm, not one of DSTU 4145: for ECDSA and ECDH, \
                see binary-curves/keys",
            DstuCustomCurve "the key's explicit parameters are those of none of the ten named curves, or have \
                another generator: pass allowCustomCurve if you trust the file to choose them",
        }
        INVALID_ARGUMENT {
            DstuCurveInEcdsaFile "the curve is DSTU 4145's, whose public keys are the opposite of ECDSA's: use \
                exportSecretKey and exportPublicKey of binary-curves/dstu4145",
        }
        UNSUPPORTED {
            PolynomialNotWritable, KeyFileSignatureAlgorithm,
            CurveCompositeOrder "the key is in an Oakley group, whose composite order would let a peer learn part of \
                a secret key",
            KeyFileUnknownEncryption "the file's cipher, hash or key derivation is not supported: encrypt it anew, \
                as with `openssl pkey -aes256`",
            DstuUnknownAlgorithm "the file's variant of DSTU 4145 is not known: those with GOST 34.311 or Kupyna, in \
                a polynomial basis, are",
            DstuSBox "the key carries an S-box (DKE) of its own, and GOST 34.311 is supported only with the default \
                one, DKE No. 1",
        }
        WRONG_PASSPHRASE {
            WrongPassphrase,
            WrongKeyPassphrase "the passphrase opens the store, but a key in it has another: pass that to \
                decryptEntries, as keyPassphrase",
        }
    }
}

/// No call gives these: TypeScript checks first, or the operation answers in another way. The build fails for an
/// error that is in neither list.
pub const UNREACHABLE: &[Error] = {
    use Error::*;
    &[
        CurveMismatch,
        DigestLength,
        SplitPoint,
        ExternalDigestLength,
        SignatureMismatch,
        UnknownCurve,
    ]
};

/// The further reasons of each code, which TypeScript finds by itself.
pub const FOUND_IN_JAVASCRIPT: &[(&str, &str)] = &[
    (
        "INVALID_ARGUMENT",
        "ARGUMENT_TYPE ARGUMENT_VALUE ARGUMENT_LENGTH ARGUMENT_DETACHED OPTION_UNKNOWN",
    ),
    ("INVALID_PUBLIC_KEY", "PUBLIC_KEY_OTHER_CURVE"),
    ("INVALID_KEY_FILE", "KEY_FILE_READ_AS_TEXT"),
    ("INVALID_CURVE", "CURVE_NUMBER"),
    ("UNKNOWN_CURVE", "CURVE_UNKNOWN CURVE_PRIME_FIELD"),
    (
        "UNSUPPORTED",
        "CURVE_UNSUPPORTED CURVE_NOT_GIVEN NO_RANDOM_BYTES NO_WEBASSEMBLY WEBASSEMBLY_FAILED",
    ),
    ("UNSUPPORTED", "OUT_OF_MEMORY NO_WORKERS ADD_ON_FAILED INTERNAL_FAULT"),
    ("POOL_CLOSED", "POOL_CLOSED"),
    ("WORKER_FAILED", "WORKER_FAILED"),
];
