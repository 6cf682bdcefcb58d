//! Certificates (RFC 5280) and requests for them (RFC 2986). Real ones bend the rules, so no more is read than is needed.

use super::ber::{BIT_STRING, Element, INTEGER, Identified, SEQUENCE, SET, context, is_under};
use super::structures::Structures;
use super::{contents, text};
use crate::api::Hash;
use crate::error::Error;
use alloc::vec::Vec;
use der::asn1::ObjectIdentifier as Oid;

const BASIC_CONSTRAINTS: Oid = Oid::new_unwrap("2.5.29.19");
const ECDSA: [(Oid, Hash); 5] = [
    (Oid::new_unwrap("1.2.840.10045.4.1"), Hash::Sha1),
    (Oid::new_unwrap("1.2.840.10045.4.3.1"), Hash::Sha224),
    (Oid::new_unwrap("1.2.840.10045.4.3.2"), Hash::Sha256),
    (Oid::new_unwrap("1.2.840.10045.4.3.3"), Hash::Sha384),
    (Oid::new_unwrap("1.2.840.10045.4.3.4"), Hash::Sha512),
];

/// A certificate or a request. Its key is read only once it is wanted: those of its issuers may be of any kind.
pub struct Certificate<'a> {
    pub encoded: &'a [u8],
    /// The bytes that the signature covers.
    pub signed: &'a [u8],
    /// Its SubjectPublicKeyInfo.
    pub key: Element<'a>,
    algorithm: Element<'a>,
    /// A certificate repeats its algorithm where the signature covers it.
    signed_algorithm: Element<'a>,
    signature: Element<'a>,
    /// A request has none.
    link: Option<Link<'a>>,
}

/// A certificate's place in a chain.
struct Link<'a> {
    issuer: Vec<u8>,
    subject: Vec<u8>,
    extensions: Option<Element<'a>>,
}

impl<'a> Certificate<'a> {
    /// `None` for anything else that is signed, such as a revocation list.
    pub fn read(element: Element<'a>) -> Result<Option<Self>, Error> {
        let [signed, algorithm, signature] = element.fields()?[..] else {
            return Err(Error::KeyFileMalformed);
        };
        let fields = signed.fields()?;
        let has_version = fields.first().is_some_and(|field| field.tag == context(0));
        let (key, signed_algorithm, link) = match fields[usize::from(has_version)..] {
            [_serial, algorithm, issuer, validity, subject, key, ref optional @ ..]
                if validity.tag == SEQUENCE =>
            {
                let extensions = optional.iter().copied().find(|field| field.tag == context(3));
                let [issuer, subject] = [issuer, subject].map(comparable_name);
                (key, algorithm, Some(Link { issuer, subject, extensions }))
            }
            [version, _subject, key, ref attributes @ ..]
                if version.tag == INTEGER && attributes.iter().all(|it| it.tag == context(0)) =>
            {
                (key, algorithm, None)
            }
            _ => return Ok(None),
        };
        let (encoded, signed) = (element.encoded, signed.encoded);
        Ok(Some(Self { encoded, signed, key, algorithm, signed_algorithm, signature, link }))
    }

    /// Lends out the one certificate or request of a file, or the leaf of its chain.
    pub fn with_leaf_of<T>(
        file: &[u8],
        work: impl FnOnce(&Certificate<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let blocks = text::der_blocks(file)?;
        match Structures::find(&blocks)?.leaves()?[..] {
            [] => Err(Error::KeyFileNoCertificate),
            [leaf] => work(leaf),
            _ => Err(Error::KeyFileSeveralCertificates),
        }
    }

    /// The signature and its algorithm. `None` if it cannot be valid: it is not whole bytes, or the two statements of
    /// the algorithm differ.
    pub fn signature(&self) -> Result<Option<(Oid, &'a [u8])>, Error> {
        let oid = Identified::read(self.algorithm)?.oid;
        let is_consistent = self.algorithm.value == self.signed_algorithm.value;
        Ok(self.signature.bits(BIT_STRING).ok().filter(|_| is_consistent).map(|bytes| (oid, bytes)))
    }

    /// The signature in DER, and its hash. `None` if no key on a binary curve can have made it by ECDSA.
    pub fn ecdsa_signature(&self) -> Result<Option<(Hash, &'a [u8])>, Error> {
        let Some((oid, signature)) = self.signature()? else { return Ok(None) };
        match ECDSA.iter().find(|(known, _)| *known == oid) {
            Some(&(_, hash)) => Ok(Some((hash, signature))),
            None if contents::OTHER_ALGORITHMS.iter().any(|&(arc, _)| is_under(oid, arc)) => {
                Ok(None)
            }
            None => Err(Error::KeyFileSignatureAlgorithm),
        }
    }

    fn has_issued(&self, other: &Self) -> bool {
        let links = self.link.as_ref().zip(other.link.as_ref());
        links
            .is_some_and(|(own, other)| own.subject == other.issuer && own.subject != other.subject)
    }

    /// Whether its basic constraints say that it is not a certificate authority's.
    fn denies_issuing(&self) -> bool {
        let denies = |extension: Element<'_>| {
            let [oid, .., value] = extension.fields().ok()?[..] else { return None };
            let constraints = Element::read(value.value).and_then(Element::fields).ok()?;
            let is_authority = constraints.first().is_some_and(|it| it.tag == 1 && it.value != [0]);
            Some(oid.value == BASIC_CONSTRAINTS.as_bytes() && !is_authority)
        };
        let extensions = self.link.as_ref().and_then(|link| link.extensions?.inside(3).ok());
        extensions.is_some_and(|list| list.items().flatten().any(|it| denies(it) == Some(true)))
    }
}

/// Those that have issued no other. Names alone decide that: no signature is checked.
pub fn leaves<'c, 'a>(
    all: &'c [Certificate<'a>],
    has_secret_key: bool,
) -> Result<Vec<&'c Certificate<'a>>, Error> {
    let is_leaf = |one: &&Certificate<'_>| !all.iter().any(|other| one.has_issued(other));
    // Other software takes the first one's key, so an appended certificate must not displace that of an end entity.
    if !has_secret_key && all.first().is_some_and(|it| !is_leaf(&it) && it.denies_issuing()) {
        return Err(Error::KeyFileSeveralKeys);
    }
    let leaves: Vec<_> = all.iter().filter(is_leaf).collect();
    // Certificates that issued each other have no bottom, so none is preferred.
    Ok(if leaves.is_empty() { all.iter().collect() } else { leaves })
}

/// Bytes that are equal where two names match: whatever their string types, the case of ASCII letters and the
/// spaces around words. A name that cannot be read matches only itself.
fn comparable_name(name: Element<'_>) -> Vec<u8> {
    let read = || {
        let mut comparable = Vec::new();
        for part in name.items() {
            for attribute in part?.items() {
                let [kind, value] = attribute?.fields()?[..] else {
                    return Err(Error::KeyFileMalformed);
                };
                let text = comparable_text(value);
                comparable.extend([kind.encoded, &text.len().to_be_bytes(), &text].concat());
            }
            comparable.push(SET);
        }
        Ok(comparable)
    };
    read().unwrap_or_else(|_| name.encoded.to_vec())
}

/// As UTF-8, in lower case, with one space after each word.
fn comparable_text(string: Element<'_>) -> Vec<u8> {
    const TELETEX_STRING: u8 = 20;
    const UNIVERSAL_STRING: u8 = 28;
    const BMP_STRING: u8 = 30;
    let from_codes = |width: usize| -> Vec<u8> {
        let mut utf8 = Vec::new();
        for code in string.value.chunks(width) {
            let code = code.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte));
            let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
            utf8.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        utf8
    };
    let text = match string.tag {
        // In practice it holds Latin-1.
        TELETEX_STRING => from_codes(1),
        BMP_STRING => from_codes(2),
        UNIVERSAL_STRING => from_codes(4),
        _ => string.value.to_vec(),
    };
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.flat_map(|word| word.iter().chain(b" ")).map(u8::to_ascii_lowercase).collect()
}
