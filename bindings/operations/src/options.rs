//! The types of operations' options. Each crosses as one number, and the build generates its names for TypeScript.

use crate::call::{Failure, Result};
pub use binary_curves::dstu4145::Hash as Dstu4145Hash;
pub use binary_curves::{EntryType, Hash, PointFormat};

pub trait Choice: Sized {
    /// What JavaScript calls each value, in the order of their numbers.
    const NAMES: &[&str] = &[];

    fn from_number(number: u32) -> Result<Self>;
}

pub type Flag = bool;
pub type Count = u32;

/// The number of `None`, which JavaScript writes as −1.
pub const ABSENT: u32 = u32::MAX;

impl Choice for Flag {
    fn from_number(number: u32) -> Result<Self> {
        Ok(number != 0)
    }
}

impl Choice for Count {
    fn from_number(number: u32) -> Result<Self> {
        Ok(number)
    }
}

impl<T: Choice> Choice for Option<T> {
    fn from_number(number: u32) -> Result<Self> {
        (number != ABSENT).then(|| T::from_number(number)).transpose()
    }
}

pub(crate) fn nth<T: Copy>(values: &[T], number: u32) -> Result<T> {
    values.get(number as usize).copied().ok_or(Failure::MALFORMED_CALL)
}

/// Names the values of each type, and declares those that say `enum`.
macro_rules! choices {
    ($($($declared:ident)? { $type:ident: $($value:ident $name:literal),+ })*) => {
        $(
            choices!(@declare $($declared)? $type: $($value)+);

            impl Choice for $type {
                const NAMES: &[&str] = &[$($name),+];

                fn from_number(number: u32) -> Result<Self> {
                    nth(&[$(Self::$value),+], number)
                }
            }
        )*

        pub const CHOICES: &[(&str, &[&str])] = &[$((stringify!($type), $type::NAMES)),*];
    };
    (@declare enum $type:ident: $($value:ident)+) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $type { $($value),+ }
    };
    (@declare $type:ident: $($value:ident)+) => {};
}

choices! {
    { PointFormat: Uncompressed "uncompressed", Compressed "compressed", Hybrid "hybrid" }
    { Hash: Sha1 "sha1", Sha224 "sha224", Sha256 "sha256", Sha384 "sha384", Sha512 "sha512" }
    { Dstu4145Hash: Gost34311 "gost34311", Kupyna256 "kupyna256", Kupyna384 "kupyna384", Kupyna512 "kupyna512" }
    enum { SignatureFormat: Compact "compact", Der "der", FieldWidth "field-width" }
    { EntryType: SecretKey "secretKey", PublicKey "publicKey", Certificate "certificate", Request "request" }
    enum { FileRules: Ecdsa "ecdsa", NodePublic "node-public", NodeSecret "node-secret", Dstu4145 "dstu4145" }
    enum { FileFormat: Der "der", Pem "pem" }
    enum { SecretKeyType: Pkcs8 "pkcs8", Sec1 "sec1" }
    enum { Cipher: Aes256 "aes-256-cbc", Aes192 "aes-192-cbc", Aes128 "aes-128-cbc", TripleDes "des-ede3-cbc" }
    enum { NodeHash:
        Sha1 "sha1", Sha224 "sha224", Sha256 "sha256", Sha384 "sha384", Sha512 "sha512", Sha512_224 "sha512-224",
        Sha512_256 "sha512-256", Sha3_224 "sha3-224", Sha3_256 "sha3-256", Sha3_384 "sha3-384", Sha3_512 "sha3-512",
        Ripemd160 "ripemd160", Sm3 "sm3", Md5 "md5"
    }
}
