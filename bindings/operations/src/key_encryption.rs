//! Key files under a passphrase.

use crate::call::{Call, Result};
use crate::key_files::{key_type, write_document, write_entries};
use crate::options::{Cipher, FileFormat, SecretKeyType};
use alloc::vec::Vec;
use binary_curves::dstu4145::internals::Dstu4145;
use binary_curves::internals::Integer;
use binary_curves::internals::formats::encryption::{
    self, AES_128, AES_192, AES_256, DEFAULT_ITERATIONS, ENCRYPTED_LABEL, Protection, TRIPLE_DES,
};
use binary_curves::internals::formats::entry::Listing;
use binary_curves::internals::formats::secret::{Buffer, are_equal};
use binary_curves::internals::keyfile::contents::Contents;
use binary_curves::internals::keyfile::ecdsa::Ecdsa;
use binary_curves::{Entry, EntryType, Error};

pub fn decrypt_key_file(call: &mut Call, file: &[u8], passphrase: &[u8]) -> Result {
    call.write(&encryption::decrypt(file, passphrase)?)
}

pub fn decrypt_entries(
    call: &mut Call,
    file: &[u8],
    passphrase: &[u8],
    key_passphrase: &[u8],
) -> Result {
    write_entries(call, &encryption::list(file, [passphrase, key_passphrase])?.into_entries()?)
}

/// The file's secret key, and in PEM its other entries after that. SEC 1 is written as legacy PEM.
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
    let listing = Listing::read(file)?;
    let others = listing.public_parts()?;
    let keys: Vec<_> =
        listing.entries.iter().filter(|it| it.kind == EntryType::SecretKey).collect();
    if keys.is_empty() {
        return Err(if others.is_empty() {
            Error::KeyFileNoKey
        } else {
            Error::KeyFileNoSecretKey
        }
        .into());
    } else if format == FileFormat::Der && others.iter().any(|it| it.0 != "PUBLIC KEY") {
        return Err(Error::KeyFileCertificatesInDer.into());
    }
    let plain = rewrite(&keys, &listing.curves, structure)?;
    let cipher = [&AES_256, &AES_192, &AES_128, &TRIPLE_DES][cipher as usize];
    let protection = Protection { passphrase, cipher, random };
    if structure == SecretKeyType::Sec1 {
        return call.write(protection.encrypt_sec1(&plain).as_bytes());
    }
    let encrypted = protection.encrypt_pkcs8(&plain, iterations.unwrap_or(DEFAULT_ITERATIONS));
    write_document(call, ENCRYPTED_LABEL, &encrypted, format)?;
    let mut kept = others.iter().filter(|_| format == FileFormat::Pem);
    kept.try_for_each(|(label, der)| write_document(call, label, der, format))
}

/// The one key that these entries state. Only its range is checked, as there is no arithmetic here.
fn rewrite(keys: &[&Entry], curves: &[Buffer], structure: SecretKeyType) -> Result<Buffer> {
    let contents = match Contents::gather(keys, curves, &Ecdsa) {
        Err(Error::KeyFileDstu4145) => {
            return Ok(Contents::gather(keys, &[], &Dstu4145).map(|_| keys[0].der.clone())?);
        }
        contents => contents?,
    };
    let (curve, secret) =
        (contents.stated_curve()?, contents.secret_key.as_ref().ok_or(Error::KeyFileNoSecretKey)?);
    let value = Integer::from_be_bytes(secret);
    // A key's validity may show.
    if !are_equal(&[(value.is_below(&curve.parameters.n) & !value.is_zero()).to_u8()], &[1]) {
        return Err(Error::SecretKeyRange.into());
    }
    let point = contents.public_keys.first().map_or(&[][..], |point| point);
    Ok(key_type(structure).write(
        &curve.der,
        &secret[secret.len() - curve.parameters.order_bytes()..],
        point,
    ))
}
