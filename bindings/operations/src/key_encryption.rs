//! Key files under a passphrase.

use crate::call::{Call, Failure, Result};
use crate::key_files::write_document;
use crate::options::{Cipher, FileFormat, SecretKeyType};
use binary_curves::Error;
use binary_curves::internals::keyfile::Encoder;
use binary_curves::internals::keyfile::encryption::{
    AES_128, AES_192, AES_256, DEFAULT_ITERATIONS, MAX_ITERATIONS, Protection, TRIPLE_DES, decrypt,
    rewrite,
};

/// Writes plain DER, which is no longer than the file.
pub fn decrypt_key_file(call: &mut Call, file: &[u8], passphrase: &[u8]) -> Result {
    let plain = decrypt(file, passphrase)?;
    call.write(&plain)
}

/// SEC 1 is written as legacy PEM. With no `iterations`, there are as many as are advised.
pub fn encrypt_key_file(
    call: &mut Call,
    file: &[u8],
    passphrase: &[u8],
    random: &[u8; 32],
    structure: SecretKeyType,
    format: FileFormat,
    cipher: Cipher,
    iterations: Option<u32>,
) -> Result {
    let random = random.as_chunks().0.try_into().or(Err(Failure::MALFORMED_CALL))?;
    let cipher = match cipher {
        Cipher::Aes256 => &AES_256,
        Cipher::Aes192 => &AES_192,
        Cipher::Aes128 => &AES_128,
        Cipher::TripleDes => &TRIPLE_DES,
    };
    let protection = Protection { passphrase, cipher, random };
    let iterations = match iterations {
        None => DEFAULT_ITERATIONS,
        Some(iterations @ 1..=MAX_ITERATIONS) => iterations,
        _ => return Err(Error::KeyFileTooManyIterations.into()),
    };
    if structure == SecretKeyType::Sec1 {
        return call.write(protection.encrypt_sec1(&rewrite(file, Encoder::sec1)?.der).as_bytes());
    }
    let plain = rewrite(file, Encoder::pkcs8)?;
    write_document(call, &protection.encrypt_pkcs8(&plain.der, iterations), format)
}
