//! Encrypted files for the typed keys.

use super::typed::KeyFile;
use crate::api::SecretKey;
use crate::error::Error;
use crate::secret::wiping_stack;
use alloc::string::String;
use alloc::vec::Vec;
use formats::encryption::{
    self, AES_256, DEFAULT_ITERATIONS, ENCRYPTED_LABEL, Protection, decrypt,
};
use formats::entry::Entry;
use formats::write::pem;
use rand_core::CryptoRng;

/// As [`read_entries`](crate::read_entries), for any file that [`KeyFile::decrypt`] opens. `key_passphrase` is for keys
/// whose passphrase is not their store's.
pub fn decrypt_entries(
    file: &[u8],
    passphrase: &[u8],
    key_passphrase: Option<&[u8]>,
) -> Result<Vec<Entry>, Error> {
    let passphrases = [passphrase, key_passphrase.unwrap_or(passphrase)];
    wiping_stack(|| Ok(encryption::list(file, passphrases)?.into_entries()?))
}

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
        let mut random = [0; 32];
        rng.fill_bytes(&mut random);
        let protection = Protection { passphrase, cipher: &AES_256, random: &random };
        wiping_stack(|| {
            Ok(protection.encrypt_pkcs8(&self.to_pkcs8_der()?, DEFAULT_ITERATIONS).to_vec())
        })
    }

    /// `BEGIN ENCRYPTED PRIVATE KEY`.
    pub fn to_encrypted_pkcs8_pem(
        &self,
        passphrase: &[u8],
        rng: &mut (impl CryptoRng + ?Sized),
    ) -> Result<String, Error> {
        Ok(pem(ENCRYPTED_LABEL, &self.to_encrypted_pkcs8_der(passphrase, rng)?).as_str().into())
    }
}
