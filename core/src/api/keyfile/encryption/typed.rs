//! Encrypted files for the typed keys.

use super::super::{Document, KeyFile};
use super::{AES_256, DEFAULT_ITERATIONS, Protection, decrypt};
use crate::api::SecretKey;
use crate::error::Error;
use crate::secret::wiping_stack;
use alloc::string::String;
use alloc::vec::Vec;
use rand_core::CryptoRng;

impl KeyFile {
    /// As [`Self::parse`], for a file that may be encrypted: PKCS#8, OpenSSL's legacy PEM, or PKCS#12.
    /// A passphrase of text is given as UTF-8.
    ///
    /// A file may ask for ten million iterations in all, and scrypt for 256 MB. More is refused at once.
    pub fn decrypt(file: &[u8], passphrase: &[u8]) -> Result<Self, Error> {
        wiping_stack(|| Self::parse(&decrypt(file, passphrase)?))
    }
}

/// PKCS#8 under PBES2: AES-256-CBC, with a key from 600,000 iterations of PBKDF2 with HMAC-SHA-256.
impl SecretKey<'_> {
    /// The encrypted key as DER.
    pub fn to_encrypted_pkcs8_der(
        &self,
        passphrase: &[u8],
        rng: &mut (impl CryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        Ok(self.encrypt(passphrase, rng)?.der.to_vec())
    }

    /// `BEGIN ENCRYPTED PRIVATE KEY`.
    pub fn to_encrypted_pkcs8_pem(
        &self,
        passphrase: &[u8],
        rng: &mut (impl CryptoRng + ?Sized),
    ) -> Result<String, Error> {
        Ok(self.encrypt(passphrase, rng)?.to_pem().as_str().into())
    }

    fn encrypt(
        &self,
        passphrase: &[u8],
        rng: &mut (impl CryptoRng + ?Sized),
    ) -> Result<Document, Error> {
        let mut random = [[0; 16]; 2];
        rng.fill_bytes(random.as_flattened_mut());
        let protection = Protection { passphrase, cipher: &AES_256, random: &random };
        wiping_stack(|| Ok(protection.encrypt_pkcs8(&self.to_pkcs8_der()?, DEFAULT_ITERATIONS)))
    }
}
