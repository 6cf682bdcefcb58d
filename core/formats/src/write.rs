//! Writes DER with the `der` crate, and PEM. Keys come out byte for byte as from OpenSSL 3.

use crate::secret::{Buffer, wiping_stack};
use alloc::string::String;
use der::asn1::{AnyRef, ObjectIdentifier as Oid, UintRef};
use der::{Encode, Tag, TagNumber};
use zeroize::Zeroizing;

pub const EC_PUBLIC_KEY: Oid = Oid::new_unwrap("1.2.840.10045.2.1");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyType {
    Pkcs8,
    Sec1,
    Spki,
}

impl KeyType {
    pub fn label(self) -> &'static str {
        ["PRIVATE KEY", "EC PRIVATE KEY", "PUBLIC KEY"][self as usize]
    }

    /// `curve` is an OID or explicit parameters, in DER. A secret key's `point` may be empty, and is then left out.
    pub fn write(self, curve: &[u8], secret_key: &[u8], point: &[u8]) -> Buffer {
        let explicit = |number, inner: &[u8]| {
            element(Tag::ContextSpecific { constructed: true, number: TagNumber(number) }, &[inner])
        };
        let public_key = explicit(1, &bit_string(point));
        let public_key = if point.is_empty() { &[][..] } else { &public_key };
        let key =
            |curve: &[u8]| sequence(&[&integer(&[1]), &octets(secret_key), curve, public_key]);
        match self {
            Self::Pkcs8 => pkcs8(&identified(EC_PUBLIC_KEY, curve), &key(&[])),
            Self::Sec1 => key(&explicit(0, curve)),
            Self::Spki => spki(&identified(EC_PUBLIC_KEY, curve), point),
        }
    }
}

pub fn pkcs8(algorithm: &[u8], key: &[u8]) -> Buffer {
    sequence(&[&integer(&[0]), algorithm, &octets(key)])
}

pub fn spki(algorithm: &[u8], key: &[u8]) -> Buffer {
    sequence(&[algorithm, &bit_string(key)])
}

pub fn pem(label: &str, der: &[u8]) -> Zeroizing<String> {
    let pem = wiping_stack(&|| pem_rfc7468::encode_string(label, pem_rfc7468::LineEnding::LF, der));
    Zeroizing::new(pem.unwrap_or_else(|_| unreachable!("the label is valid, and the file small")))
}

pub fn sequence(fields: &[&[u8]]) -> Buffer {
    element(Tag::Sequence, fields)
}

pub fn octets(bytes: &[u8]) -> Buffer {
    element(Tag::OctetString, &[bytes])
}

/// From a big-endian number.
pub fn integer(number: &[u8]) -> Buffer {
    encoded(UintRef::new(number))
}

pub fn identifier(oid: Oid) -> Buffer {
    element(Tag::ObjectIdentifier, &[oid.as_bytes()])
}

/// An OID and its parameters, such as an AlgorithmIdentifier.
pub fn identified(oid: Oid, parameters: &[u8]) -> Buffer {
    sequence(&[&identifier(oid), parameters])
}

/// Its first byte counts the unused bits.
fn bit_string(bytes: &[u8]) -> Buffer {
    element(Tag::BitString, &[&[0], bytes])
}

fn element(tag: Tag, parts: &[&[u8]]) -> Buffer {
    encoded(AnyRef::new(tag, &Buffer::new(parts.concat())))
}

fn encoded(element: der::Result<impl Encode>) -> Buffer {
    let der = element.and_then(|element| element.to_der());
    Buffer::new(der.unwrap_or_else(|_| unreachable!("a key is far below DER's size limit")))
}
