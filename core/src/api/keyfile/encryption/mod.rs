//! Keys under a passphrase: PKCS#8, OpenSSL's legacy PEM, and PKCS#12.
//!
//! `scheme` reads how something is encrypted, `derivation` turns the passphrase into a key, and `ciphers` applies it.

mod ciphers;
mod derivation;
mod legacy_pem;
mod pkcs12;
mod scheme;
mod typed;

pub use ciphers::{AES_128, AES_192, AES_256, Cipher, TRIPLE_DES};
pub use derivation::MAX_ITERATIONS;

use super::asn1::{Buffer, element};
use super::ber::{Element, OCTET_STRING};
use super::structures::{Kind, elements};
use super::text::{self, Block};
use super::{Contents, Document, Encoder};
use crate::error::Error;
use crate::low::Integer;
use crate::secret::reveal;
use alloc::string::String;
use alloc::vec::Vec;
use der::Tag;
use derivation::{Budget, Passphrase};
use scheme::Encrypted;
use zeroize::Zeroizing;

/// OWASP's figure for PBKDF2 with HMAC-SHA-256.
pub const DEFAULT_ITERATIONS: u32 = 600_000;

/// The file's structures in plain DER, one after another. Of a PKCS#12 file, its keys, or else its certificates.
pub fn decrypt(file: &[u8], passphrase: &[u8]) -> Result<Buffer, Error> {
    // Everything is read and priced before the first key is derived.
    let (mut budget, mut parts) = (Budget::default(), Vec::new());
    for block in text::blocks(file)? {
        match block {
            Block::Encrypted(text) => parts.push(Part::Key(legacy_pem::read(&text)?)),
            Block::Plain(der) => {
                for element in elements(&der)? {
                    parts.push(Part::read(element, &mut budget)?);
                }
            }
        }
    }
    let mut plain = Vec::new();
    for part in parts {
        match part {
            Part::Plain(der) => plain.push(der),
            Part::Key(key) => plain.push(decrypt_key(&key, &Passphrase::new(passphrase))?),
            Part::Store(store) => plain.extend(store.open(passphrase, &mut budget)?),
        }
    }
    let plain: Vec<&[u8]> = plain.iter().map(|der| &der[..]).collect();
    Ok(Zeroizing::new(plain.concat()))
}

enum Part {
    Plain(Buffer),
    Key(Encrypted),
    Store(pkcs12::Store),
}

impl Part {
    fn read(element: Element<'_>, budget: &mut Budget) -> Result<Self, Error> {
        Ok(match Kind::of(element)? {
            Kind::EncryptedPkcs8 => Self::Key(read_encrypted_pkcs8(element, budget)?),
            Kind::Pkcs12 => Self::Store(pkcs12::Store::read(element, budget)?),
            _ => Self::Plain(Zeroizing::new(element.encoded.to_vec())),
        })
    }
}

/// RFC 5958's EncryptedPrivateKeyInfo.
fn read_encrypted_pkcs8(info: Element<'_>, budget: &mut Budget) -> Result<Encrypted, Error> {
    let [algorithm, data] = info.fields()?[..] else { return Err(Error::KeyFileMalformed) };
    Encrypted::read(algorithm, data.octets(OCTET_STRING)?, budget)
}

/// CBC is not authenticated, and one wrong passphrase in 256 gives valid padding. So the plaintext must also be
/// a key, which leaves a chance below 2⁻⁴⁰.
fn decrypt_key(encrypted: &Encrypted, passphrase: &Passphrase<'_>) -> Result<Buffer, Error> {
    let plain = encrypted.decrypt(passphrase)?;
    match Element::read(&plain).and_then(Kind::of) {
        Ok(Kind::Pkcs8 | Kind::Sec1 | Kind::Rsa | Kind::Dsa) => Ok(plain),
        _ => Err(Error::WrongPassphrase),
    }
}

/// How to encrypt a key.
pub struct Protection<'a> {
    pub passphrase: &'a [u8],
    pub cipher: &'static Cipher,
    /// A salt and an IV.
    pub random: &'a [[u8; 16]; 2],
}

impl Protection<'_> {
    /// PKCS#8 under PBES2, with PBKDF2 and HMAC-SHA-256.
    pub fn encrypt_pkcs8(&self, pkcs8: &[u8], iterations: u32) -> Document {
        let (algorithm, data) = scheme::encrypt_pbes2(self, iterations, pkcs8);
        let der = element(Tag::Sequence, &[&algorithm, &element(Tag::OctetString, &[&data])]);
        Document { label: "ENCRYPTED PRIVATE KEY", der }
    }

    /// SEC 1 in OpenSSL's legacy PEM. Its key is one round of MD5, so it is only for programs that ask for it.
    pub fn encrypt_sec1(&self, sec1: &[u8]) -> Zeroizing<String> {
        legacy_pem::write(self, sec1)
    }
}

/// The secret key of a file, written anew as `structure`. Only its range is checked, as there is no arithmetic here.
pub fn rewrite(
    file: &[u8],
    structure: fn(&Encoder, &[u8], &[u8]) -> Document,
) -> Result<Document, Error> {
    let contents = Contents::read(file)?;
    let secret_key = contents.secret_key.as_ref().ok_or(Error::KeyFileNoSecretKey)?;
    let curve = contents.stated_curve()?;
    let value = Zeroizing::new(Integer::from_be_bytes(secret_key));
    // A key's validity may show.
    if !reveal(value.is_below(&curve.parameters.n) & !value.is_zero()) {
        return Err(Error::SecretKeyRange);
    }
    let secret_key = &secret_key[secret_key.len() - curve.parameters.order_bytes()..];
    let point = contents.public_keys.first().map_or(&[][..], |point| point);
    Ok(structure(&Encoder::as_stated(curve)?, secret_key, point))
}
