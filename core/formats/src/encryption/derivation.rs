//! From a passphrase to a key, and the limits on what that may cost.

use super::hashes::HashFunction;
use crate::error::{Error, Result, require};
use crate::secret::Buffer;
use alloc::vec::Vec;
use binary_curves_scrypt::scrypt;

/// Twice what OWASP advises, and eight times what OpenSSL reads.
const MAX_SCRYPT_BYTES: u64 = 256 << 20;
/// A salt is hashed once for each block of output, of which scrypt can ask for many.
const MAX_SALT_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// RFC 8018 §5.1, as OpenSSL's EVP_BytesToKey extends it to any length.
    Pbkdf1,
    /// RFC 8018 §5.2.
    Pbkdf2,
    /// RFC 7292, appendix B.
    Pkcs12,
    /// Its N, a power of two, is the count.
    Scrypt { r: u64, p: u64 },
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
    pub hash: &'static HashFunction,
    pub count: u64,
    pub salt: Buffer,
}

impl Derivation {
    /// In iterations, for outputs of these lengths. Each block of output is derived on its own.
    pub fn cost(&self, lengths: &[usize]) -> Result<u64> {
        let Self { method, hash, count, ref salt } = *self;
        require(salt.len() <= MAX_SALT_BYTES, Error::KeyFileSaltTooLong)?;
        let Method::Scrypt { r, p } = method else {
            let blocks: usize = lengths.iter().map(|it| it.div_ceil(hash.output_bytes)).sum();
            return Ok(count.saturating_mul(blocks as u64 * hash.cost));
        };
        require(count.saturating_mul(r) <= MAX_SCRYPT_BYTES / 128, Error::KeyFileTooMuchMemory)?;
        // One of its N·r·p steps costs about one iteration. Filling its r·p blocks by PBKDF2 comes on top.
        Ok(((count + 32) * r).saturating_mul(p))
    }

    pub fn derive(&self, passphrase: Passphrase<'_>, purpose: Purpose, length: usize) -> Buffer {
        let Self { method, hash, count, ref salt } = *self;
        let mut key = Buffer::new(alloc::vec![0; length]);
        match method {
            Method::Pbkdf1 => {
                let mut block = Buffer::default();
                for chunk in key.chunks_mut(hash.output_bytes) {
                    block = (hash.iterate)(&[&block, passphrase.bytes, salt], count);
                    chunk.copy_from_slice(&block[..chunk.len()]);
                }
            }
            Method::Pbkdf2 => (hash.pbkdf2)(passphrase.bytes, salt, count as u32, &mut key),
            Method::Pkcs12 => self.derive_pkcs12(&passphrase.wide(), purpose, &mut key),
            Method::Scrypt { r, p } => scrypt(
                super::hashes::SHA256.pbkdf2,
                passphrase.bytes,
                salt,
                [count, r, p],
                &mut key,
            ),
        }
        key
    }

    /// RFC 7292 §B.2. RustCrypto has it only in a release candidate, which brings all of X.509 and CMS with it.
    fn derive_pkcs12(&self, passphrase: &[u8], purpose: Purpose, key: &mut [u8]) {
        let (hash, width) = (self.hash, self.hash.block_bytes);
        let room = self.salt.len() + passphrase.len() + 2 * width;
        let mut blocks = Buffer::new(Vec::with_capacity(room));
        for input in [&self.salt, passphrase] {
            blocks.extend(input.iter().cycle().take(input.len().next_multiple_of(width)));
        }
        for chunk in key.chunks_mut(hash.output_bytes) {
            let digest = (hash.iterate)(&[&[purpose as u8; 128][..width], &blocks], self.count);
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
}

#[derive(Clone, Copy)]
pub struct Passphrase<'a> {
    pub bytes: &'a [u8],
    /// What other programs give PKCS#12's derivation. Bouncy Castle gives an empty passphrase no final zero, and
    /// OpenSSL before 1.1 took UTF-8 for Latin-1.
    pub is_other_spelling: bool,
}

impl Passphrase<'_> {
    /// UTF-16, big-endian, and a final zero. Bytes that are not UTF-8 count as Latin-1, as in OpenSSL.
    pub fn wide(self) -> Buffer {
        let mut wide = Buffer::new(Vec::with_capacity(2 * self.bytes.len() + 2));
        let mut push = |unit: u16| wide.extend(unit.to_be_bytes());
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
