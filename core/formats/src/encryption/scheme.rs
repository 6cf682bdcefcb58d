//! Reads the password-based encryption schemes of PKCS#5 (RFC 8018) and PKCS#12 (RFC 7292).

use super::ciphers::{self, DES, Decryptor, TRIPLE_DES, cbc_decryptor, rc4};
use super::derivation::{Derivation, Method};
use super::gost;
use super::hashes::{self, HashFunction, MD5, SHA1, SHA256};
use super::sealed::Sealed;
use crate::ber::{Element, INTEGER, Identified, OCTET_STRING, SEQUENCE, tagged};
use crate::error::{Error, Result, require};
use crate::secret::Buffer;
use der::asn1::{ObjectIdentifier as Oid, UintRef};

pub const PBES2: Oid = Oid::new_unwrap("1.2.840.113549.1.5.13");
pub const PBKDF2: Oid = Oid::new_unwrap("1.2.840.113549.1.5.12");
const SCRYPT: Oid = Oid::new_unwrap("1.3.6.1.4.1.11591.4.11");

/// PBES1, and PKCS#12's own schemes. Each OID fixes the derivation, its hash and the cipher.
#[rustfmt::skip]
static OLDER_SCHEMES: [(Oid, Method, &HashFunction, Decryptor); 8] = [
    (Oid::new_unwrap("1.2.840.113549.1.5.3"), Method::Pbkdf1, MD5, DES.decryptor),
    (Oid::new_unwrap("1.2.840.113549.1.5.10"), Method::Pbkdf1, SHA1, DES.decryptor),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.1"), Method::Pkcs12, SHA1, rc4(16)),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.2"), Method::Pkcs12, SHA1, rc4(5)),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.3"), Method::Pkcs12, SHA1, TRIPLE_DES.decryptor),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.4"), Method::Pkcs12, SHA1, cbc_decryptor::<des::TdesEde2>(16)),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.5"), Method::Pkcs12, SHA1, cbc_decryptor::<rc2::Rc2>(16)),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.6"), Method::Pkcs12, SHA1, cbc_decryptor::<rc2::Rc2>(5)),
];

/// RFC 5958's EncryptedPrivateKeyInfo.
pub fn read_key(info: Element<'_>) -> Result<Sealed> {
    let [algorithm, data] = info.fields()?;
    read(Identified::read(algorithm)?, data.octets(OCTET_STRING)?)
}

pub fn read(algorithm: Identified<'_>, data: Buffer) -> Result<Sealed> {
    let older = OLDER_SCHEMES.iter().find(|it| it.0 == algorithm.oid);
    if let Some(&(_, method, hash, cipher)) = older {
        let [salt, count] = algorithm.required()?.fields()?;
        let (salt, count) = (salt.octets(OCTET_STRING)?, read_count(count)?);
        return Sealed::new(cipher, None, Derivation { method, hash, count, salt }, data);
    } else if algorithm.oid == gost::IIT {
        return gost::read_iit(algorithm.required()?, data);
    }
    require(algorithm.oid == PBES2, Error::KeyFileUnknownEncryption)?;
    let [derivation, cipher] = algorithm.required()?.fields()?;
    let (cipher, iv) = read_cipher(Identified::read(cipher)?)?;
    let (derivation, key_bytes) = read_derivation(derivation)?;
    require(key_bytes.is_none_or(|it| it == cipher.key_bytes as u64), Error::KeyFileMalformed)?;
    Sealed::new(cipher, Some(iv), derivation, data)
}

/// That of PBES2, and its IV.
fn read_cipher(algorithm: Identified<'_>) -> Result<(Decryptor, Buffer)> {
    if let Some(cipher) = ciphers::NAMED.iter().find(|cipher| cipher.oid == algorithm.oid) {
        return Ok((cipher.decryptor, algorithm.required()?.octets(OCTET_STRING)?));
    } else if algorithm.oid == gost::CFB {
        return gost::read_cfb(algorithm.required()?);
    }
    let gcm = ciphers::AES_GCM.iter().find(|(oid, _)| *oid == algorithm.oid);
    let &(_, cipher) = gcm.ok_or(Error::KeyFileUnknownEncryption)?;
    match algorithm.required()?.split()? {
        ([nonce], tag) if nonce.value.len() == 12 && tag.iter().any(|it| it.value == [16]) => {
            Ok((cipher, nonce.octets(OCTET_STRING)?))
        }
        _ => Err(Error::KeyFileUnknownEncryption),
    }
}

/// PBKDF2 or scrypt, and the length of the key if it is stated.
pub fn read_derivation(algorithm: Element<'_>) -> Result<(Derivation, Option<u64>)> {
    let algorithm = Identified::read(algorithm)?;
    require([PBKDF2, SCRYPT].contains(&algorithm.oid), Error::KeyFileUnknownEncryption)?;
    let ([salt, count], rest) = algorithm.required()?.split()?;
    let (salt, count) = (salt.octets(OCTET_STRING)?, read_count(count)?);
    let (method, hash, optional) = match (algorithm.oid, tagged(&rest, SEQUENCE), &rest[..]) {
        (PBKDF2, hmac, rest) => (Method::Pbkdf2, hmac.map_or(Ok(SHA1), read_hmac)?, rest),
        (_, _, [r, p, rest @ ..]) if count > 1 && count.is_power_of_two() => {
            (Method::Scrypt { r: read_count(*r)?, p: read_count(*p)? }, SHA256, rest)
        }
        _ => return Err(Error::KeyFileMalformed),
    };
    let key_bytes = tagged(optional, INTEGER).map(read_count).transpose()?;
    Ok((Derivation { method, hash, count, salt }, key_bytes))
}

pub fn read_hmac(algorithm: Element<'_>) -> Result<&'static HashFunction> {
    let oid = Identified::read(algorithm)?.oid;
    hashes::find(|hash| hash.hmac_oid == oid)
}

/// It is not zero. A number too large to hold is past every limit, and becomes 2⁶³.
pub fn read_count(count: Element<'_>) -> Result<u64> {
    require(count.decode::<UintRef<'_>>()?.as_bytes() != [0], Error::KeyFileMalformed)?;
    Ok(count.decode().unwrap_or(1 << 63))
}
