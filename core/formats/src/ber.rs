//! Reads ASN.1 in its Basic Encoding Rules (X.690 §8), of which DER is a part. Nothing is copied or decoded early.
//!
//! The `der` crate decodes the values. It cannot find them: even as BER, it refuses a length that is longer than need be.

use crate::error::{Error, Result};
use crate::secret::{Buffer, buffer};
use alloc::string::String;
use alloc::vec::Vec;
use der::asn1::{AnyRef, ObjectIdentifier as Oid};
use der::{DecodeValue, FixedTag};

pub const INTEGER: u8 = 0x02;
pub const BIT_STRING: u8 = 0x03;
pub const OCTET_STRING: u8 = 0x04;
pub const NULL: u8 = 0x05;
pub const OID: u8 = 0x06;
pub const SEQUENCE: u8 = 0x30;
pub const SET: u8 = 0x31;

/// Set in the tag of an element that holds others.
pub(crate) const CONSTRUCTED: u8 = 0x20;
/// Closes an element of indefinite length.
const END_OF_CONTENTS: u8 = 0;
/// No structure that is read here has more fields.
const MAX_FIELDS: usize = 16;

/// The tag `[number]`, around other elements.
pub const fn context(number: u8) -> u8 {
    0x80 | CONSTRUCTED | number
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub tag: u8,
    pub value: &'a [u8],
    /// All of it, as the file has it.
    pub encoded: &'a [u8],
}

impl<'a> Element<'a> {
    /// Takes the first element off `rest`.
    pub fn take(rest: &mut &'a [u8]) -> Result<Self> {
        let start = *rest;
        let (tag, length) = take_header(rest)?;
        let value = match length {
            Some(length) => take_bytes(rest, length)?,
            None => take_until_closed(rest)?,
        };
        Ok(Self { tag, value, encoded: &start[..start.len() - rest.len()] })
    }

    /// The one element that fills `bytes`.
    pub fn read(mut bytes: &'a [u8]) -> Result<Self> {
        Self::take(&mut bytes).ok().filter(|_| bytes.is_empty()).ok_or(Error::KeyFileMalformed)
    }

    pub fn value_as(self, tag: u8) -> Result<&'a [u8]> {
        if self.tag == tag { Ok(self.value) } else { Err(Error::KeyFileMalformed) }
    }

    /// The elements inside this one, whatever its tag. The first error ends them.
    pub fn items(self) -> impl Iterator<Item = Result<Self>> {
        let mut rest = self.value;
        core::iter::from_fn(move || {
            let item = (!rest.is_empty()).then(|| Self::take(&mut rest))?;
            Some(item.inspect_err(|_| rest = &[]).or(Err(Error::KeyFileMalformed)))
        })
    }

    /// The first `N` fields of a SEQUENCE, and those that follow.
    pub fn split<const N: usize>(self) -> Result<([Self; N], Vec<Self>)> {
        self.value_as(SEQUENCE)?;
        let all = self.items().take(MAX_FIELDS).collect::<Result<Vec<_>>>()?;
        let (first, rest) = all.split_first_chunk().ok_or(Error::KeyFileMalformed)?;
        Ok((*first, rest.to_vec()))
    }

    pub fn fields<const N: usize>(self) -> Result<[Self; N]> {
        Ok(self.split()?.0)
    }

    /// The element inside the tag `[number]`.
    pub fn inside(self, number: u8) -> Result<Self> {
        Self::read(self.value_as(context(number))?)
    }

    /// The value of one of the attributes in this set (X.501).
    pub fn attribute(self, oid: Oid) -> Option<Self> {
        let found = self.items().flatten().flat_map(Identified::read).find(|it| it.oid == oid)?;
        found.parameters?.items().next()?.ok()
    }

    /// An INTEGER or an OBJECT IDENTIFIER.
    pub fn decode<T: FixedTag + DecodeValue<'a> + der::Choice<'a>>(self) -> Result<T> {
        let value = self.value_as(T::TAG.number().value() as u8)?;
        AnyRef::new(T::TAG, value)
            .ok()
            .and_then(|it| it.decode_as().ok())
            .ok_or(Error::KeyFileMalformed)
    }

    /// A string of any type. TeletexString holds Latin-1 in practice, BMPString UTF-16, and UniversalString UTF-32.
    pub fn text(self) -> String {
        let code = |bytes: &[u8]| bytes.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte));
        let codes = |width| self.value.chunks(width).map(code);
        match (self.tag, str::from_utf8(self.value)) {
            (30, _) => String::from_utf16_lossy(&codes(2).map(|it| it as u16).collect::<Vec<_>>()),
            (28, _) => codes(4).map(|it| char::from_u32(it).unwrap_or('\u{fffd}')).collect(),
            (20, _) | (_, Err(_)) => self.value.iter().map(|&byte| char::from(byte)).collect(),
            (_, Ok(text)) => text.into(),
        }
    }

    /// A BIT STRING of whole bytes, under any tag.
    pub fn bits(self, tag: u8) -> Result<&'a [u8]> {
        self.value_as(tag)?.strip_prefix(&[0]).ok_or(Error::KeyFileMalformed)
    }

    /// An OCTET STRING under `tag`. BER may cut it into pieces, and those into pieces again.
    pub fn octets(self, tag: u8) -> Result<Buffer> {
        if self.tag == tag {
            return Ok(buffer(self.value));
        }
        let mut rest = self.value_as(tag | CONSTRUCTED)?;
        let mut joined = Buffer::new(Vec::with_capacity(rest.len()));
        while !rest.is_empty() {
            match take_header(&mut rest)? {
                (OCTET_STRING, Some(length)) => joined.extend(take_bytes(&mut rest, length)?),
                (END_OF_CONTENTS, Some(0)) => {}
                (tag, _) if tag == OCTET_STRING | CONSTRUCTED => {}
                _ => return Err(Error::KeyFileMalformed),
            }
        }
        Ok(joined)
    }
}

/// An OID and what goes with it: X.509's AlgorithmIdentifier, and other types of that shape.
#[derive(Clone, Copy)]
pub struct Identified<'a> {
    pub oid: Oid,
    pub parameters: Option<Element<'a>>,
}

impl<'a> Identified<'a> {
    pub fn read(sequence: Element<'a>) -> Result<Self> {
        let ([oid], rest) = sequence.split()?;
        Ok(Self { oid: oid.decode()?, parameters: rest.first().copied() })
    }

    pub fn required(&self) -> Result<Element<'a>> {
        self.parameters.ok_or(Error::KeyFileMalformed)
    }
}

/// The optional field with this tag.
pub fn tagged<'a>(fields: &[Element<'a>], tag: u8) -> Option<Element<'a>> {
    fields.iter().copied().find(|field| field.tag == tag)
}

pub fn is_under(oid: Oid, arc: Oid) -> bool {
    oid.as_bytes().starts_with(arc.as_bytes())
}

/// As PKCS#11's CKA_EC_POINT. An OCTET STRING and an uncompressed point both start with 04.
pub fn is_wrapped_point(bytes: &[u8]) -> bool {
    bytes.starts_with(&[OCTET_STRING])
        && Element::read(bytes).is_ok_and(|it| matches!(it.value, [2 | 3 | 4 | 6 | 7, ..]))
}

pub(crate) fn take_bytes<'a>(rest: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    rest.split_off(..count).ok_or(Error::KeyFileTruncated)
}

/// A tag, and its length unless that is indefinite.
fn take_header(rest: &mut &[u8]) -> Result<(u8, Option<usize>)> {
    let header = take_bytes(rest, 2)?;
    let length = match (header[0], header[1]) {
        // A tag number above 30, which no key file has.
        (tag, _) if tag & 0x1f == 0x1f => return Err(Error::KeyFileMalformed),
        (_, short @ ..0x80) => Some(short.into()),
        (tag, 0x80) if tag & CONSTRUCTED != 0 => None,
        (_, 0x80 | 0xff) => return Err(Error::KeyFileMalformed),
        (_, long) => {
            let digits = take_bytes(rest, usize::from(long - 0x80))?;
            let append = |sum: usize, &digit: &u8| Some(sum.checked_mul(256)? | usize::from(digit));
            Some(digits.iter().try_fold(0, append).ok_or(Error::KeyFileMalformed)?)
        }
    };
    Ok((header[0], length))
}

/// The value of an element of indefinite length. Its nesting is counted, so no depth can overflow the stack.
fn take_until_closed<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let (start, mut open) = (*rest, 1);
    loop {
        let value = &start[..start.len() - rest.len()];
        match take_header(rest)? {
            (END_OF_CONTENTS, Some(0)) if open == 1 => return Ok(value),
            (END_OF_CONTENTS, Some(0)) => open -= 1,
            (_, Some(length)) => _ = take_bytes(rest, length)?,
            (_, None) => open += 1,
        }
    }
}
