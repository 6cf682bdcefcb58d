//! Writes DER, with the `der` crate.

use crate::error::Error;
use alloc::vec::Vec;
use der::asn1::{AnyRef, ObjectIdentifier as Oid, UintRef};
use der::{Encode, Tag, TagNumber};
use zeroize::Zeroizing;

/// Bytes that may hold a secret. They never outgrow their first allocation, which would leave a copy behind.
pub type Buffer = Zeroizing<Vec<u8>>;

pub fn malformed(_: impl Sized) -> Error {
    Error::KeyFileMalformed
}

/// The tag `[number]`, around another element.
pub const fn explicit(number: u32) -> Tag {
    Tag::ContextSpecific { constructed: true, number: TagNumber(number) }
}

/// An element whose value is the parts, one after another.
pub fn element(tag: Tag, parts: &[&[u8]]) -> Buffer {
    let value = Zeroizing::new(parts.concat());
    encoded(AnyRef::new(tag, &value))
}

/// A big-endian number as an INTEGER.
pub fn integer(number: &[u8]) -> Buffer {
    encoded(UintRef::new(number))
}

pub fn identifier(oid: Oid) -> Buffer {
    element(Tag::ObjectIdentifier, &[oid.as_bytes()])
}

/// An OID and its parameters, such as an AlgorithmIdentifier.
pub fn identified(oid: Oid, parameters: &[u8]) -> Buffer {
    element(Tag::Sequence, &[&identifier(oid), parameters])
}

fn encoded(element: der::Result<impl Encode>) -> Buffer {
    let der = element.and_then(|element| element.to_der());
    Zeroizing::new(der.unwrap_or_else(|_| unreachable!("a key is far below DER's size limit")))
}
