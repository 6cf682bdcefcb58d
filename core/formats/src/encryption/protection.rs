//! Encrypts a key.

use super::ciphers::Cipher;
use super::derivation::{Derivation, Method, Passphrase, Purpose};
use super::hashes::SHA256;
use super::legacy_pem;
use super::scheme::{PBES2, PBKDF2};
use crate::ber::NULL;
use crate::secret::{Buffer, buffer};
use crate::write::{KeyType, identified, integer, octets, pem, sequence};
use alloc::string::String;

/// OWASP's figure for PBKDF2 with HMAC-SHA-256.
pub const DEFAULT_ITERATIONS: u32 = 600_000;
pub const ENCRYPTED_LABEL: &str = "ENCRYPTED PRIVATE KEY";

pub struct Protection<'a> {
    pub passphrase: &'a [u8],
    pub cipher: &'static Cipher,
    /// A salt of 16 bytes, and an IV.
    pub random: &'a [u8; 32],
}

impl Protection<'_> {
    /// Under PBES2, with PBKDF2 and HMAC-SHA-256.
    pub fn encrypt_pkcs8(&self, pkcs8: &[u8], iterations: u32) -> Buffer {
        let salt = buffer(&self.random[..16]);
        let hmac = identified(SHA256.hmac_oid, &[NULL, 0]);
        let cost = sequence(&[&octets(&salt), &integer(&iterations.to_be_bytes()), &hmac]);
        let steps = sequence(&[
            &identified(PBKDF2, &cost),
            &identified(self.cipher.oid, &octets(self.iv())),
        ]);
        let derivation =
            Derivation { method: Method::Pbkdf2, hash: SHA256, count: iterations.into(), salt };
        sequence(&[&identified(PBES2, &steps), &octets(&self.encrypt(&derivation, pkcs8))])
    }

    /// As OpenSSL's legacy PEM. Its key is one round of MD5, so it is only for programs that ask for it.
    pub fn encrypt_sec1(&self, sec1: &[u8]) -> String {
        let text =
            pem(KeyType::Sec1.label(), &self.encrypt(&legacy_pem::derivation(self.iv()), sec1));
        let (begin, rest) = text.split_at("-----BEGIN EC PRIVATE KEY-----".len());
        let iv = base16ct::upper::encode_string(self.iv());
        [begin, "\nProc-Type: 4,ENCRYPTED\nDEK-Info: ", self.cipher.name, ",", &iv, "\n", rest]
            .concat()
    }

    fn iv(&self) -> &[u8] {
        &self.random[16..][..self.cipher.decryptor.iv_bytes]
    }

    fn encrypt(&self, derivation: &Derivation, plain: &[u8]) -> Buffer {
        let passphrase = Passphrase { bytes: self.passphrase, is_other_spelling: false };
        let key = derivation.derive(passphrase, Purpose::Key, self.cipher.decryptor.key_bytes);
        self.cipher.encrypt(&key, self.iv(), plain)
    }
}
