//! Certificates (RFC 5280) and requests for them (RFC 2986). Real ones bend the rules, so no more is read than is needed.

use crate::ber::{BIT_STRING, Element, INTEGER, Identified, SEQUENCE, SET, context, tagged};
use crate::error::{Error, Result};
use alloc::vec::Vec;
use der::asn1::ObjectIdentifier as Oid;

const KEY_IDENTIFIER: Oid = Oid::new_unwrap("2.5.29.14");
const BASIC_CONSTRAINTS: Oid = Oid::new_unwrap("2.5.29.19");

pub struct Certificate<'a> {
    /// The bytes that the signature covers.
    pub signed: &'a [u8],
    /// Its SubjectPublicKeyInfo, unread: it may be of any algorithm.
    pub key: Element<'a>,
    /// A request is its own issuer.
    pub(crate) subject: Element<'a>,
    pub(crate) issuer: Element<'a>,
    /// A request has none.
    pub(crate) serial: Option<&'a [u8]>,
    extensions: Option<Element<'a>>,
    algorithm: Element<'a>,
    signature: Option<&'a [u8]>,
}

impl<'a> Certificate<'a> {
    pub fn read(der: &'a [u8]) -> Result<Self> {
        Self::read_if_one(der)?.ok_or(Error::KeyFileMalformed)
    }

    /// `None` for anything else that is signed, such as a revocation list.
    pub(crate) fn read_if_one(der: &'a [u8]) -> Result<Option<Self>> {
        let [signed, algorithm, signature] = Element::read(der)?.fields()?;
        let ([], fields) = signed.split()?;
        let has_version = fields.first().is_some_and(|field| field.tag == context(0));
        let (serial, repeated, names, key) = match fields[usize::from(has_version)..] {
            [serial, algorithm, issuer, validity, subject, key, ..] if validity.tag == SEQUENCE => {
                (Some(serial.value), algorithm, [subject, issuer], key)
            }
            [version, subject, key, ref attributes @ ..]
                if version.tag == INTEGER && attributes.iter().all(|it| it.tag == context(0)) =>
            {
                (None, algorithm, [subject; 2], key)
            }
            _ => return Ok(None),
        };
        let signature =
            signature.bits(BIT_STRING).ok().filter(|_| algorithm.value == repeated.value);
        let ([subject, issuer], extensions) = (names, tagged(&fields, context(3)));
        let signed = signed.encoded;
        Ok(Some(Self { signed, key, subject, issuer, serial, extensions, algorithm, signature }))
    }

    /// The signature and its algorithm. `None` if it cannot be valid: it is not whole bytes, or the signed part states
    /// another algorithm.
    pub fn signature(&self) -> Result<Option<(Oid, &'a [u8])>> {
        Ok(Some(Identified::read(self.algorithm)?.oid).zip(self.signature))
    }

    /// Whether a SignerIdentifier (RFC 5652 §5.3) names it: by issuer and serial number, or by key identifier.
    pub(crate) fn is_named_by(&self, issuer: &Option<Vec<u8>>, number: &[u8]) -> bool {
        match issuer {
            Some(issuer) => self.serial == Some(number) && comparable_name(self.issuer) == *issuer,
            None => self.extension(KEY_IDENTIFIER).is_some_and(|it| it.value == number),
        }
    }

    /// Whether its basic constraints say that it is not a certificate authority's.
    pub(crate) fn denies_issuing(&self) -> bool {
        let is_true = |field: Element<'_>| field.tag == 1 && field.value != [0];
        self.extension(BASIC_CONSTRAINTS).is_some_and(|it| !it.items().flatten().any(is_true))
    }

    fn extension(&self, wanted: Oid) -> Option<Element<'a>> {
        self.extensions?.inside(3).ok()?.items().flatten().find_map(|extension| {
            let ([oid], rest) = extension.split().ok()?;
            Element::read(rest.last()?.value).ok().filter(|_| oid.value == wanted.as_bytes())
        })
    }
}

/// Bytes that are equal where two names match: whatever their string types, the case of ASCII letters and the
/// spaces around words. A name that cannot be read matches only itself.
pub(crate) fn comparable_name(name: Element<'_>) -> Vec<u8> {
    let read = || -> Result<_> {
        let mut comparable = Vec::new();
        for part in name.items() {
            for attribute in part?.items() {
                let [kind, value] = attribute?.fields()?;
                let text = value.text().to_ascii_lowercase();
                let text = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
                comparable
                    .extend([kind.encoded, &text.len().to_be_bytes(), text.as_bytes()].concat());
            }
            comparable.push(SET);
        }
        Ok(comparable)
    };
    read().unwrap_or_else(|_| name.encoded.to_vec())
}
