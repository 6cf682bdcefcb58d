//! Splits a file into its structures, and tells them apart by their fields.

use crate::ber::{
    BIT_STRING, CONSTRUCTED, Element, INTEGER, Identified, OCTET_STRING, OID, SEQUENCE,
};
use crate::error::{Error, Result, require};
use crate::secret::{Buffer, buffer};
use crate::text::{self, Block, starts_like_der};
use alloc::string::String;
use alloc::vec::Vec;
use der::asn1::ObjectIdentifier as Oid;

const SIGNED_DATA: Oid = Oid::new_unwrap("1.2.840.113549.1.7.2");
/// An OCTET STRING that BER has cut into pieces.
const PIECES: u8 = OCTET_STRING | CONSTRUCTED;
const MAX_ENTRIES: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Sec1,
    Pkcs8,
    /// PKCS#1.
    RsaSecretKey,
    DsaSecretKey,
    Spki,
    RsaPublicKey,
    /// A certificate, a request for one, or a revocation list.
    Signed,
    Pkcs7,
    CurveParameters,
    EncryptedPkcs8,
    LegacyPem,
    Pkcs12,
    Jks,
    Other,
}

impl Kind {
    pub fn of(element: Element<'_>) -> Result<Self> {
        // Curves' OIDs start at 1.2. A run of lower ones could pass for padding, and be scanned again and again.
        if element.tag == OID && element.value.first() > Some(&b' ') {
            return Ok(Self::CurveParameters);
        }
        let ([], fields) = element.split()?;
        let tags: Vec<u8> = fields.iter().map(|field| field.tag).collect();
        let is_scheme = |field| Identified::read(field)?.required().map(|it| it.tag != OID);
        Ok(match tags[..] {
            [INTEGER, OCTET_STRING | PIECES, ..] => Self::Sec1,
            [INTEGER, SEQUENCE, OCTET_STRING | PIECES, ..] => Self::Pkcs8,
            [SEQUENCE, BIT_STRING] => Self::Spki,
            [SEQUENCE, SEQUENCE, BIT_STRING] => Self::Signed,
            [INTEGER, SEQUENCE, SEQUENCE, OCTET_STRING, ..] => Self::CurveParameters,
            // The trust settings after OpenSSL's TRUSTED CERTIFICATE can have these two tags as well.
            [SEQUENCE, OCTET_STRING | PIECES] if is_scheme(fields[0]) == Ok(true) => {
                Self::EncryptedPkcs8
            }
            [INTEGER, SEQUENCE] | [INTEGER, SEQUENCE, SEQUENCE] => Self::Pkcs12,
            [OID, _] if fields[0].value == SIGNED_DATA.as_bytes() => Self::Pkcs7,
            // The exponent is shorter than any half of a signature.
            [INTEGER, INTEGER] if fields[1].value.len() <= 4 => Self::RsaPublicKey,
            [INTEGER, INTEGER, INTEGER, ..] if tags.len() >= 9 => Self::RsaSecretKey,
            [INTEGER, INTEGER, INTEGER, _, _, _] => Self::DsaSecretKey,
            _ => Self::Other,
        })
    }

    pub fn is_secret_key(self) -> bool {
        matches!(self, Self::Sec1 | Self::Pkcs8 | Self::RsaSecretKey | Self::DsaSecretKey)
    }
}

pub struct Structure {
    pub kind: Kind,
    /// Or the bytes of legacy PEM or JKS.
    pub der: Buffer,
    /// Only a key store gives one.
    pub name: Option<String>,
}

impl Structure {
    pub fn from_der(der: &[u8], name: Option<String>) -> Result<Self> {
        Ok(Self { kind: Kind::of(Element::read(der)?)?, der: buffer(der), name })
    }
}

pub fn push_within_limit<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    list.push(item);
    require(list.len() <= MAX_ENTRIES, Error::KeyFileTooManyEntries)
}

pub fn structures(file: &[u8]) -> Result<Vec<Structure>> {
    let mut found = Vec::new();
    for block in text::blocks(file)? {
        match block {
            Block::Der(der) => add_elements(&der, &mut found)?,
            Block::LegacyPem(der) => {
                found.push(Structure { kind: Kind::LegacyPem, der, name: None })
            }
            Block::Jks(der) => found.push(Structure { kind: Kind::Jks, der, name: None }),
        }
    }
    Ok(found)
}

/// Elements one after another, as `openssl ecparam -genkey` writes them. Padding may follow: a line break, the rest of
/// a flash page, or what a block cipher added.
fn add_elements(mut rest: &[u8], found: &mut Vec<Structure>) -> Result<()> {
    // ISO 10126 pads with random bytes, and counts them in the last.
    let is_counted = |rest: &[u8]| {
        rest.len() <= 16 && !starts_like_der(rest) && rest.ends_with(&[rest.len() as u8])
    };
    // Scanning from the end could meet a secret. From the start it stops at an element's tag or OID.
    while !rest.iter().all(|byte| matches!(byte, 0..=b' ' | 0x80 | 0xff)) && !is_counted(rest) {
        push_within_limit(found, Structure::from_der(Element::take(&mut rest)?.encoded, None)?)?;
    }
    Ok(())
}
