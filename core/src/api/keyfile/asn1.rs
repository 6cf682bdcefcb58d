//! Thin helpers over the `der` crate.

use crate::error::Error;
use alloc::vec::Vec;
use der::asn1::{AnyRef, BitStringRef, UintRef};
use der::{Decode, Encode, Reader, SliceReader, Tag, TagNumber, Tagged};
use zeroize::Zeroizing;

/// Bytes that may hold a secret. They never outgrow their first allocation, which would leave a copy behind.
pub type Buffer = Zeroizing<Vec<u8>>;

/// No structure that is read here has more fields.
const MAX_FIELDS: usize = 16;

pub fn malformed(_: impl Sized) -> Error {
    Error::KeyFileMalformed
}

/// The tag `[number]`, around another element.
pub const fn explicit(number: u32) -> Tag {
    Tag::ContextSpecific { constructed: true, number: TagNumber(number) }
}

pub fn value(element: AnyRef<'_>, tag: Tag) -> Result<&[u8], Error> {
    if element.tag() == tag { Ok(element.value()) } else { Err(Error::KeyFileMalformed) }
}

/// The fields of a SEQUENCE.
pub fn fields(sequence: AnyRef<'_>) -> Result<Vec<AnyRef<'_>>, Error> {
    let mut reader = SliceReader::new(value(sequence, Tag::Sequence)?).map_err(malformed)?;
    let mut fields = Vec::new();
    while !reader.is_finished() && fields.len() < MAX_FIELDS {
        fields.push(AnyRef::decode(&mut reader).map_err(malformed)?);
    }
    Ok(fields)
}

pub fn whole_bytes(bits: BitStringRef<'_>) -> Result<&[u8], Error> {
    bits.as_bytes().ok_or(Error::KeyFileMalformed)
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

fn encoded(element: der::Result<impl Encode>) -> Buffer {
    let der = element.and_then(|element| element.to_der());
    Zeroizing::new(der.unwrap_or_else(|_| unreachable!("a key is far below DER's size limit")))
}
