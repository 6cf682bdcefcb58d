//! Key files under a passphrase.

use crate::call::{Call, Failure, Result, choose};
use crate::key_files::write_document;
use binary_curves::Error;
use binary_curves::internals::keyfile::Encoder;
use binary_curves::internals::keyfile::encryption::{
    AES_128, AES_192, AES_256, DEFAULT_ITERATIONS, MAX_ITERATIONS, Protection, TRIPLE_DES, decrypt,
    rewrite,
};

/// Fields: a file and its passphrase. Writes plain DER, which is no longer than the file.
pub fn decrypt_key_file(call: &mut Call) -> Result {
    let plain = decrypt(call.field()?, call.field()?)?;
    call.write(&plain)
}

/// Fields: a secret key's file, a passphrase, and 32 random bytes.
/// `structure` is 0 for PKCS#8, or 1 for SEC 1 in legacy PEM. With 0 `iterations`, there are as many as are advised.
pub fn encrypt_key_file(
    call: &mut Call,
    structure: u32,
    is_pem: u32,
    cipher: u32,
    iterations: u32,
) -> Result {
    let (file, passphrase) = (call.field()?, call.field()?);
    let random = call.array::<32>()?.as_chunks().0.try_into().or(Err(Failure::MALFORMED_CALL))?;
    let cipher = choose(&[&AES_256, &AES_192, &AES_128, &TRIPLE_DES], cipher)?;
    let protection = Protection { passphrase, cipher, random };
    let iterations = match iterations {
        0 => DEFAULT_ITERATIONS,
        1..=MAX_ITERATIONS => iterations,
        _ => return Err(Error::KeyFileTooManyIterations.into()),
    };
    if structure == 1 {
        return call.write(protection.encrypt_sec1(&rewrite(file, Encoder::sec1)?.der).as_bytes());
    }
    let plain = rewrite(file, Encoder::pkcs8)?;
    write_document(call, &protection.encrypt_pkcs8(&plain.der, iterations), is_pem)
}
