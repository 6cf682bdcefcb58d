//! From a passphrase to a key, and the limits on what that may cost.

use super::super::asn1::Buffer;
use crate::error::Error;
use crate::low::Bytes;
use alloc::vec::Vec;
use der::asn1::ObjectIdentifier as Oid;
use hmac::digest::Digest;
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use zeroize::Zeroizing;

/// For all the derivations of one file. Tools write from 2,048 to about two million.
pub const MAX_ITERATIONS: u32 = 10_000_000;
/// Twice what OWASP advises, and eight times what OpenSSL reads.
const MAX_SCRYPT_BYTES: u64 = 256 << 20;
/// A salt is hashed once for each block of output, of which scrypt can ask for many.
const MAX_SALT_BYTES: usize = 256;

/// The iterations that a file has asked for so far.
#[derive(Default)]
pub struct Budget(u64);

impl Budget {
    /// Refuses a derivation that takes the file past a limit.
    pub fn admit(&mut self, method: Method, salt: Buffer) -> Result<Derivation, Error> {
        let iterations = match method {
            Method::Pbkdf1(_, count) | Method::Pbkdf2(_, count) | Method::Pkcs12(_, count) => count,
            Method::Scrypt { n, r, p } => {
                if n.saturating_mul(r).saturating_mul(128) > MAX_SCRYPT_BYTES {
                    return Err(Error::KeyFileTooMuchMemory);
                }
                // One of its n·r·p steps costs about one iteration. Filling its r·p blocks by PBKDF2 comes on top.
                n.saturating_add(32).saturating_mul(r).saturating_mul(p)
            }
        };
        self.0 = self.0.saturating_add(iterations);
        if self.0 > MAX_ITERATIONS.into() {
            Err(Error::KeyFileTooManyIterations)
        } else if salt.len() > MAX_SALT_BYTES {
            Err(Error::KeyFileSaltTooLong)
        } else if iterations == 0 {
            Err(Error::KeyFileMalformed)
        } else {
            Ok(Derivation { method, salt })
        }
    }
}

/// With its hash and its count of iterations.
#[derive(Clone, Copy)]
pub enum Method {
    /// RFC 8018 §5.1, as OpenSSL's EVP_BytesToKey extends it to any length.
    Pbkdf1(&'static HashFunction, u64),
    /// RFC 8018 §5.2.
    Pbkdf2(&'static HashFunction, u64),
    /// RFC 7292, appendix B.
    Pkcs12(&'static HashFunction, u64),
    /// RFC 7914. `n` is a power of two.
    Scrypt { n: u64, r: u64, p: u64 },
}

/// What derived bytes are for. PKCS#12 numbers them so.
#[derive(Clone, Copy)]
pub enum Purpose {
    Key = 1,
    Iv = 2,
    Mac = 3,
}

pub struct Derivation {
    pub method: Method,
    pub salt: Buffer,
}

impl Derivation {
    pub fn derive(&self, passphrase: &Passphrase<'_>, purpose: Purpose, length: usize) -> Buffer {
        let (mut key, salt) = (Zeroizing::new(alloc::vec![0; length]), &self.salt[..]);
        match self.method {
            Method::Pbkdf1(hash, count) => {
                let mut block = Bytes::from_slice(&[]);
                for chunk in key.chunks_mut(hash.output_bytes) {
                    block = (hash.iterate)(&[&block, passphrase.bytes, salt], count);
                    chunk.copy_from_slice(&block[..chunk.len()]);
                }
            }
            Method::Pbkdf2(hash, count) => {
                (hash.pbkdf2)(passphrase.bytes, salt, count as u32, &mut key)
            }
            Method::Pkcs12(hash, count) => {
                derive_pkcs12(hash, count, [salt, &passphrase.wide()], purpose, &mut key);
            }
            Method::Scrypt { n, r, p } => scrypt::Params::new(n.ilog2() as u8, r as u32, p as u32)
                .ok()
                .and_then(|cost| scrypt::scrypt(passphrase.bytes, salt, &cost, &mut key).ok())
                .unwrap_or_else(|| unreachable!("the budget admitted these numbers")),
        }
        key
    }
}

/// RFC 7292 §B.2. RustCrypto has it only in a release candidate, which brings all of X.509 and CMS with it.
fn derive_pkcs12(
    hash: &HashFunction,
    count: u64,
    inputs: [&[u8]; 2],
    purpose: Purpose,
    key: &mut [u8],
) {
    let width = hash.block_bytes;
    let lengths = inputs.map(|input| input.len().next_multiple_of(width));
    let mut blocks = Zeroizing::new(Vec::with_capacity(lengths[0] + lengths[1]));
    for (input, length) in inputs.into_iter().zip(lengths) {
        blocks.extend(input.iter().cycle().take(length));
    }
    for chunk in key.chunks_mut(hash.output_bytes) {
        let digest = (hash.iterate)(&[&alloc::vec![purpose as u8; width], &blocks], count);
        chunk.copy_from_slice(&digest[..chunk.len()]);
        // Each block, as a big-endian number, gains the repeated digest and 1.
        for block in blocks.chunks_mut(width) {
            let mut carry = 1;
            for (place, byte) in block.iter_mut().enumerate().rev() {
                carry += u16::from(*byte) + u16::from(digest[place % digest.len()]);
                (*byte, carry) = (carry as u8, carry >> 8);
            }
        }
    }
}

pub struct Passphrase<'a> {
    bytes: &'a [u8],
    is_other_spelling: bool,
}

impl<'a> Passphrase<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, is_other_spelling: false }
    }

    /// What other programs give PKCS#12's derivation, where that differs. Bouncy Castle gives an empty passphrase no
    /// final zero, and OpenSSL before 1.1 took UTF-8 for Latin-1.
    pub fn other_spelling(bytes: &'a [u8]) -> Option<Self> {
        (bytes.is_empty() || !bytes.is_ascii()).then_some(Self { bytes, is_other_spelling: true })
    }

    /// For PKCS#12's derivation: UTF-16, big-endian, and a final zero. Bytes that are not UTF-8 count as Latin-1, as in
    /// OpenSSL.
    fn wide(&self) -> Buffer {
        let mut wide = Zeroizing::new(Vec::with_capacity(2 * self.bytes.len() + 2));
        let mut push = |unit: u16| wide.extend_from_slice(&unit.to_be_bytes());
        match str::from_utf8(self.bytes) {
            Ok(text) if !self.is_other_spelling => text.encode_utf16().for_each(&mut push),
            _ => self.bytes.iter().for_each(|&byte| push(byte.into())),
        }
        if !(self.is_other_spelling && self.bytes.is_empty()) {
            push(0);
        }
        wide
    }
}

/// A hash, as a value that a file can choose.
pub struct HashFunction {
    pub oid: Oid,
    pub hmac_oid: Oid,
    pub output_bytes: usize,
    block_bytes: usize,
    /// Hashes the parts, and then the digest again, `count` times in all.
    iterate: fn(parts: &[&[u8]], count: u64) -> Bytes,
    pub is_hmac: fn(key: &[u8], message: &[u8], tag: &[u8]) -> bool,
    pbkdf2: fn(passphrase: &[u8], salt: &[u8], count: u32, key: &mut [u8]),
}

pub static HASHES: [HashFunction; 6] = [
    HashFunction::of::<md5::Md5>("1.2.840.113549.2.5", "1.2.840.113549.2.6", 16, 64),
    HashFunction::of::<sha1::Sha1>("1.3.14.3.2.26", "1.2.840.113549.2.7", 20, 64),
    HashFunction::of::<sha2::Sha224>("2.16.840.1.101.3.4.2.4", "1.2.840.113549.2.8", 28, 64),
    HashFunction::of::<sha2::Sha256>("2.16.840.1.101.3.4.2.1", "1.2.840.113549.2.9", 32, 64),
    HashFunction::of::<sha2::Sha384>("2.16.840.1.101.3.4.2.2", "1.2.840.113549.2.10", 48, 128),
    HashFunction::of::<sha2::Sha512>("2.16.840.1.101.3.4.2.3", "1.2.840.113549.2.11", 64, 128),
];
pub static MD5: &HashFunction = &HASHES[0];
pub static SHA1: &HashFunction = &HASHES[1];
pub static SHA256: &HashFunction = &HASHES[3];

impl HashFunction {
    const fn of<D: EagerHash + Digest>(
        oid: &str,
        hmac_oid: &str,
        output_bytes: usize,
        block_bytes: usize,
    ) -> Self {
        Self {
            oid: Oid::new_unwrap(oid),
            hmac_oid: Oid::new_unwrap(hmac_oid),
            output_bytes,
            block_bytes,
            iterate: |parts, count| {
                let first = parts.iter().fold(D::new(), D::chain_update).finalize();
                Bytes::from_slice(&(1..count).fold(first, |digest, _| D::digest(digest)))
            },
            is_hmac: |key, message, tag| {
                let mac = Hmac::<D>::new_from_slice(key);
                mac.is_ok_and(|mac| mac.chain_update(message).verify_slice(tag).is_ok())
            },
            pbkdf2: pbkdf2::pbkdf2_hmac::<D>,
        }
    }

    pub fn find(is_wanted: impl Fn(&Self) -> bool) -> Result<&'static Self, Error> {
        HASHES.iter().find(|hash| is_wanted(hash)).ok_or(Error::KeyFileUnknownEncryption)
    }
}
