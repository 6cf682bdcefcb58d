//! Hashes, as values that a file can choose.

use crate::error::{Error, Result};
use crate::secret::{Buffer, buffer};
use der::asn1::ObjectIdentifier as Oid;
use hmac::digest::Digest;
use hmac::digest::typenum::Unsigned;
use hmac::{EagerHash, Hmac, KeyInit, Mac};

pub struct HashFunction {
    pub oid: Oid,
    pub hmac_oid: Oid,
    pub output_bytes: usize,
    pub block_bytes: usize,
    /// How many iterations one of its own counts for. GOST 34.311 takes three steps where the others take one.
    pub cost: u64,
    /// Hashes the parts, and then the digest again, `count` times in all.
    pub iterate: fn(parts: &[&[u8]], count: u64) -> Buffer,
    pub is_hmac: fn(key: &[u8], message: &[u8], tag: &[u8]) -> bool,
    pub pbkdf2: fn(passphrase: &[u8], salt: &[u8], count: u32, key: &mut [u8]),
}

static HASHES: [HashFunction; 9] = [
    of::<md5::Md5>("1.2.840.113549.2.5", "1.2.840.113549.2.6"),
    of::<sha1::Sha1>("1.3.14.3.2.26", "1.2.840.113549.2.7"),
    of::<sha2::Sha256>("2.16.840.1.101.3.4.2.1", "1.2.840.113549.2.9"),
    of::<sha2::Sha224>("2.16.840.1.101.3.4.2.4", "1.2.840.113549.2.8"),
    of::<sha2::Sha384>("2.16.840.1.101.3.4.2.2", "1.2.840.113549.2.10"),
    of::<sha2::Sha512>("2.16.840.1.101.3.4.2.3", "1.2.840.113549.2.11"),
    of::<sha2::Sha512_224>("2.16.840.1.101.3.4.2.5", "1.2.840.113549.2.12"),
    of::<sha2::Sha512_256>("2.16.840.1.101.3.4.2.6", "1.2.840.113549.2.13"),
    HashFunction {
        cost: 3,
        ..of::<binary_curves_gost::Gost34311>("1.2.804.2.1.1.1.1.2.1", "1.2.804.2.1.1.1.1.1.2")
    },
];
pub static MD5: &HashFunction = &HASHES[0];
pub static SHA1: &HashFunction = &HASHES[1];
pub static SHA256: &HashFunction = &HASHES[2];
pub static GOST: &HashFunction = &HASHES[8];

pub fn find(is_wanted: impl Fn(&HashFunction) -> bool) -> Result<&'static HashFunction> {
    HASHES.iter().find(|hash| is_wanted(hash)).ok_or(Error::KeyFileUnknownEncryption)
}

const fn of<D: EagerHash + Digest>(oid: &str, hmac_oid: &str) -> HashFunction {
    HashFunction {
        oid: Oid::new_unwrap(oid),
        hmac_oid: Oid::new_unwrap(hmac_oid),
        output_bytes: D::OutputSize::USIZE,
        block_bytes: D::BlockSize::USIZE,
        cost: 1,
        iterate: |parts, count| {
            let first = parts.iter().fold(D::new(), D::chain_update).finalize();
            buffer(&(1..count).fold(first, |digest, _| D::digest(digest)))
        },
        is_hmac: |key, message, tag| {
            let mac = Hmac::<D>::new_from_slice(key);
            mac.is_ok_and(|mac| mac.chain_update(message).verify_slice(tag).is_ok())
        },
        pbkdf2: pbkdf2::pbkdf2_hmac::<D>,
    }
}
