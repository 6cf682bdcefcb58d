use core::fmt;

macro_rules! errors {
    ($($number:literal $name:ident $message:literal,)*) => {
        /// Why an operation was refused. No variant holds any of the input.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Error {
            $(#[doc = $message] $name = $number,)*
        }

        impl Error {
            #[cfg(feature = "internals")]
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The cause, in words.
            pub const fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)*
                }
            }
        }
    };
}

// The npm package's build reads the names and numbers. bindings/operations/src/failures.rs gives each its code there.
errors! {
    1 CurveMismatch "the operands belong to different curves",
    2 DigestLength "the digest does not have the length of its hash",
    3 ScalarNotInvertible "zero has no inverse modulo the group order",
    4 SplitPoint "the split point is not between the scalar's first and last digits",
    5 ExternalDigestLength "a digest from an external hash is 1 to 128 bytes",

    10 SecretKeyLength "a secret key is at most 8 bytes shorter than the curve's order, and at most 128 bytes long",
    11 SecretKeyRange "the secret key is not an integer from 1 to n - 1",

    20 PublicKeyLength "the public key does not have the length of a compressed or an uncompressed point",
    21 PublicKeyPrefix "the public key's first byte is not 02 or 03 before x, nor 04, 06 or 07 before x and y",
    22 PublicKeyCoordinate "a coordinate of the public key has more bits than the field",
    23 PublicKeyNotOnCurve "the public key is not a point on the curve",
    24 PublicKeyHybridBit "the hybrid public key's first byte contradicts its coordinates",
    25 PublicKeyOutsideSubgroup "the public key is on the curve, but outside the subgroup of order n",
    26 PublicKeyInfinity "the point at infinity is not a public key",

    30 SignatureEncoding "the signature is not two integers from 1 to n - 1 in the expected form",
    31 SignatureMismatch "the signature does not match the message and the key",

    40 CurveDegree "the polynomial's exponents must be distinct, and its degree from 2 to 571",
    41 CurveReducible "the polynomial is not irreducible",
    42 CurveCoefficient "a, b or a coordinate of the generator has more bits than the field",
    43 CurveSingular "b is zero, which makes the curve singular",
    44 CurveGenerator "the generator is not on the curve",
    45 CurveOrderNotPrime "the order n is not an odd prime",
    46 CurveGeneratorOrder "n times the generator is not the point at infinity",
    47 CurveHasseBound "h times n is outside the Hasse bound, so it is not the number of points",
    48 CurveOrderTooSmall "the order n is not above 4 times the square root of the field's size",
    49 CurveEmbeddingDegree "the curve fails the MOV condition: n divides 2^B - 1 for some B up to 100 m",

    50 UnknownCurve "no curve has that name or OID",

    60 CurveCompositeOrder "the Oakley groups have a composite order, and are not supported",
    62 PolynomialNotWritable "a key file can state only a trinomial or a pentanomial as its curve's polynomial",

    70 KeyFileTooLarge "the key file is larger than 2 MB",
    71 KeyFileNoKey "the file holds no key: expected SEC 1, PKCS#8, SPKI or a certificate, as PEM or DER",
    72 KeyFileTruncated "the key file is cut off",
    73 KeyFileMalformed "the key file is damaged: its base64 or its DER is not valid",
    74 KeyFileEncrypted "the key is encrypted, or in a JKS keystore: read it with `KeyFile::decrypt`, of the feature `encrypted-keys`",
    75 KeyFilePkcs12 "the file is a PKCS#12 bundle: read it with `KeyFile::decrypt`, of the feature `encrypted-keys`",
    76 KeyFileRsa "the file holds an RSA key, not one on a binary curve",
    77 KeyFilePrimeCurve "the key is on a curve over a prime field, not a binary one",
    78 KeyFileOtherAlgorithm "the file holds a key of another algorithm, not one on a binary curve",
    79 KeyFileUnknownCurve "the OID of the key's curve is not that of a known binary curve",
    80 KeyFileNormalBasis "the key's curve uses a normal basis, and only polynomial bases are supported",
    81 KeyFileNoCofactor "the parameters of the key's curve lack the cofactor, and n is too small to determine it",
    82 KeyFileSeveralKeys "the file holds two or more different keys: pick one from `read_entries` or `decrypt_entries`",
    83 KeyFileKeyMismatch "the file's public key does not belong to its secret key",
    84 KeyFileNoCurve "the file does not say which curve its key is on",
    85 KeyFileWrongCurve "the key is on another curve than the one expected",
    86 KeyFileCustomCurve "the key's explicit parameters are not those of a named curve",
    87 KeyFileNoSecretKey "the file holds a public key, but no secret key",
    88 KeyFileOnlyParameters "the file holds a curve's parameters, but no key",
    89 KeyFileTwoCurves "the file names two different curves for one key",
    90 KeyFileJson "the file is JSON, or has JSON's escapes: parse that first",
    91 KeyFileUrl "the file is URL-encoded: decode that first",
    92 KeyFileXml "the file has XML or HTML tags or entities: pass the text of its element",
    93 KeyFileDashes "the dashes around BEGIN and END were changed, as by a word processor: type five hyphens again",
    94 KeyFileBase64Url "the file is base64url: decode that first",
    95 KeyFileColons "the file is between colons, as in RFC 9440's Client-Cert header: remove them",
    96 KeyFileJavaKeystore "the file is a JCEKS or BKS keystore: convert it with `keytool -importkeystore -deststoretype PKCS12`",
    97 KeyFileXmlKeyValue "the file is an XML key value: decode its public key, and pass that to `PublicKey::from_bytes`",
    98 KeyFileWrappedPoint "the point is wrapped in an OCTET STRING, as PKCS#11 gives it: remove that header",
    99 KeyFileDstu4145 "the file holds a DSTU 4145 key, which is not for ECDSA or ECDH",

    100 DstuCompressedLength "a compressed DSTU 4145 public key does not have the width of the field",
    101 DstuEvenDegree "DSTU 4145 compresses points only over fields of odd degree",
    102 DstuOtherAlgorithm "the file holds a key of another algorithm, not one of DSTU 4145",
    103 DstuUnknownAlgorithm "the file's variant of DSTU 4145 is not known",
    104 DstuUnknownCurve "the OID of the key's curve is not one of DSTU 4145's ten",
    105 DstuNoCurve "the file does not say which curve its DSTU 4145 key is on",
    106 DstuCustomCurve "the key's explicit parameters are not those of a named DSTU 4145 curve",
    107 DstuSBox "the key carries an S-box (DKE) other than the default, which is not supported",
    108 DstuCurveInEcdsaFile "the curve is DSTU 4145's, whose public keys are the opposite of ECDSA's: write them as `dstu4145` keys",

    110 KeyFileChainOrder "the chain is not in order, as its first certificate is not its leaf: put that first, or pick from `read_entries`",
    111 KeyFileSignedDocument "the file is a signed document, and a certificate's signature says nothing about that",
    112 KeyFileSignerAbsent "the signed document does not hold its signer's certificate: `read_entries` lists those that it has",
    113 KeyFileSeveralSigners "the document has several signers: pick a certificate from `read_entries`",
    114 KeyFileCertificatesInDer "the file holds certificates, which encrypted DER cannot keep",
    115 KeyFileTooDeep "the PKCS#12 file nests its bags deeper than the limit of 8",
    116 KeyFileShortMacKey "the file's MAC has a key of under 20 bytes, which wrong passphrases could match",
    117 KeyFileMixedLayout "the certificate is not plain PEM but another block is, whose key other software would take: pass the certificate alone, from `read_entries`",
    118 KeyFileSmime "the file is an S/MIME message: convert it with `openssl cms -cmsout -outform DER`",

    120 KeyFileTooManyEntries "the file holds more than the limit of 10,000 keys, certificates and other structures",
    121 KeyFileNoCertificate "the file holds no certificate, and no request for one",
    122 KeyFileSeveralCertificates "the file holds two or more certificates that are not one chain: pick one from `read_entries`",
    123 KeyFileSignatureAlgorithm "the certificate's signature is not ECDSA with SHA-1 or SHA-2",
    124 KeyFileUnknownEncryption "the file's cipher, hash or key derivation is not supported",
    125 KeyFileTooManyIterations "the file asks for more than the limit of 10,000,000 iterations",
    126 KeyFileTooMuchMemory "the file's scrypt asks for more than the limit of 256 MB",
    127 KeyFileSaltTooLong "the file has a salt longer than the limit of 256 bytes",

    130 WrongPassphrase "the passphrase is wrong, or the encrypted data is damaged",
    131 WrongKeyPassphrase "the passphrase opens the store, but a key in it has another: pass that to `decrypt_entries`",
}

pub type Result<T> = core::result::Result<T, Error>;

pub fn require(condition: bool, error: Error) -> Result<()> {
    if condition { Ok(()) } else { Err(error) }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "key-files")]
impl From<formats::Error> for Error {
    fn from(error: formats::Error) -> Self {
        formats::convert_error!(error, Self)
    }
}
