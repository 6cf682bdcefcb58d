//! Tells the structures of a file apart by their fields, and takes each to pieces. No key's algorithm matters yet.

use super::asn1::Buffer;
use super::ber::{BIT_STRING, Element, INTEGER, Identified, OCTET_STRING, OID, SEQUENCE, context};
use super::certificate::{self, Certificate};
use super::text::starts_like_der;
use crate::error::Error;
use alloc::vec::Vec;
use der::asn1::ObjectIdentifier as Oid;

const SIGNED_DATA: Oid = Oid::new_unwrap("1.2.840.113549.1.7.2");
/// An OCTET STRING that BER has cut into pieces.
const PIECES: u8 = OCTET_STRING | 0x20;
/// Far more than one key's chain.
const MAX_CERTIFICATES: usize = 64;

/// X.509's SubjectPublicKeyInfo.
#[derive(Clone, Copy)]
pub struct PublicKeyInfo<'a> {
    pub algorithm: Identified<'a>,
    pub key: &'a [u8],
}

impl<'a> PublicKeyInfo<'a> {
    pub fn read(element: Element<'a>) -> Result<Self, Error> {
        let [algorithm, key] = element.fields()?[..] else { return Err(Error::KeyFileMalformed) };
        Ok(Self { algorithm: Identified::read(algorithm)?, key: key.bits(BIT_STRING)? })
    }
}

/// PKCS#8, in either version (RFC 5958).
pub struct PrivateKeyInfo<'a> {
    pub algorithm: Identified<'a>,
    pub key: Buffer,
    pub public_key: Option<&'a [u8]>,
}

impl<'a> PrivateKeyInfo<'a> {
    pub fn read(element: Element<'a>) -> Result<Self, Error> {
        const PUBLIC_KEY: u8 = 0x81;
        let [version, algorithm, key, ref optional @ ..] = element.fields()?[..] else {
            return Err(Error::KeyFileMalformed);
        };
        let attributes = usize::from(optional.first().is_some_and(|it| it.tag == context(0)));
        let public_key = match (version.value_as(INTEGER)?, &optional[attributes..]) {
            ([0 | 1], []) => None,
            ([0 | 1], [public_key]) => Some(public_key.bits(PUBLIC_KEY)?),
            _ => return Err(Error::KeyFileMalformed),
        };
        let (algorithm, key) = (Identified::read(algorithm)?, key.octets(OCTET_STRING)?);
        Ok(Self { algorithm, key, public_key })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Sec1,
    Pkcs8,
    EncryptedPkcs8,
    Pkcs12,
    Spki,
    /// A certificate, a request for one, or a revocation list.
    Signed,
    Pkcs7,
    CurveParameters,
    /// The integers of an RSA key in PKCS#1.
    Rsa,
    /// Those of a DSA key, or of its parameters.
    Dsa,
    Other,
}

impl Kind {
    pub fn of(element: Element<'_>) -> Result<Self, Error> {
        if element.tag == OID {
            return Ok(Self::CurveParameters);
        }
        let fields = element.fields()?;
        let tags: Vec<u8> = fields.iter().map(|field| field.tag).collect();
        let has_parameters = |field| Identified::read(field).and_then(|it| it.required());
        Ok(match tags[..] {
            [INTEGER, OCTET_STRING | PIECES, ..] => Self::Sec1,
            [INTEGER, SEQUENCE, OCTET_STRING | PIECES, ..] => Self::Pkcs8,
            [SEQUENCE, BIT_STRING] => Self::Spki,
            [SEQUENCE, SEQUENCE, BIT_STRING] => Self::Signed,
            [INTEGER, SEQUENCE, SEQUENCE, OCTET_STRING, ..] => Self::CurveParameters,
            // The trust settings after OpenSSL's TRUSTED CERTIFICATE can have these two tags as well.
            [SEQUENCE, OCTET_STRING | PIECES]
                if has_parameters(fields[0]).is_ok_and(|it| it.tag != OID) =>
            {
                Self::EncryptedPkcs8
            }
            [INTEGER, SEQUENCE] | [INTEGER, SEQUENCE, SEQUENCE] => Self::Pkcs12,
            [OID, _] if fields[0].value == SIGNED_DATA.as_bytes() => Self::Pkcs7,
            // A modulus and an exponent that is shorter than any half of a signature, or nine integers.
            [INTEGER, INTEGER] if fields[1].value.len() <= 4 => Self::Rsa,
            [INTEGER, INTEGER, INTEGER, ..] if tags.len() >= 9 => Self::Rsa,
            [INTEGER, INTEGER, INTEGER, ..] => Self::Dsa,
            _ => Self::Other,
        })
    }
}

/// All that a file holds.
#[derive(Default)]
pub struct Structures<'a> {
    /// RFC 5915's ECPrivateKey, unread.
    pub sec1_keys: Vec<Element<'a>>,
    pub private_keys: Vec<PrivateKeyInfo<'a>>,
    /// Those that stand alone.
    pub public_keys: Vec<PublicKeyInfo<'a>>,
    /// Certificates and requests, each once.
    pub certificates: Vec<Certificate<'a>>,
    /// A curve's OID or its explicit parameters, standing alone.
    pub parameters: Vec<Element<'a>>,
}

impl<'a> Structures<'a> {
    /// `blocks` are those of `text::der_blocks`.
    pub fn find(blocks: &'a [Buffer]) -> Result<Self, Error> {
        let mut found = Self::default();
        for block in blocks {
            elements(block)?.into_iter().try_for_each(|element| found.add(element))?;
        }
        Ok(found)
    }

    /// The certificates at the bottom of their chains, and the requests. Theirs is the file's key.
    pub fn leaves(&self) -> Result<Vec<&Certificate<'a>>, Error> {
        let has_secret_key = !self.sec1_keys.is_empty() || !self.private_keys.is_empty();
        certificate::leaves(&self.certificates, has_secret_key)
    }

    fn add(&mut self, element: Element<'a>) -> Result<(), Error> {
        match Kind::of(element)? {
            Kind::Sec1 => self.sec1_keys.push(element),
            Kind::Pkcs8 => self.private_keys.push(PrivateKeyInfo::read(element)?),
            Kind::Spki => self.public_keys.push(PublicKeyInfo::read(element)?),
            Kind::Signed => self.add_certificate(element)?,
            Kind::Pkcs7 => self.add_bundle(element)?,
            Kind::CurveParameters => self.parameters.push(element),
            Kind::EncryptedPkcs8 => return Err(Error::KeyFileEncrypted),
            Kind::Pkcs12 => return Err(Error::KeyFilePkcs12),
            Kind::Rsa => return Err(Error::KeyFileRsa),
            Kind::Dsa => return Err(Error::KeyFileOtherAlgorithm),
            Kind::Other => {}
        }
        Ok(())
    }

    /// The certificates of a SignedData (RFC 5652 §5.1).
    fn add_bundle(&mut self, content_info: Element<'a>) -> Result<(), Error> {
        let fields = Identified::read(content_info)?.required()?.inside(0)?.fields()?;
        let certificates = fields.into_iter().filter(|field| field.tag == context(0));
        for certificate in certificates.flat_map(Element::items) {
            // Other tags are other kinds of certificate, which hold no key.
            if certificate?.tag == SEQUENCE {
                self.add_certificate(certificate?)?;
            }
        }
        Ok(())
    }

    fn add_certificate(&mut self, element: Element<'a>) -> Result<(), Error> {
        if self.certificates.iter().all(|known| known.encoded != element.encoded) {
            self.certificates.extend(Certificate::read(element)?);
        }
        let is_too_many = self.certificates.len() > MAX_CERTIFICATES;
        if is_too_many { Err(Error::KeyFileTooManyCertificates) } else { Ok(()) }
    }
}

/// Elements one after another, as `openssl ecparam -genkey` writes them. Padding may follow: a line break, the rest of
/// a flash page, or what a block cipher added.
pub fn elements(block: &[u8]) -> Result<Vec<Element<'_>>, Error> {
    let is_filler = |byte: &u8| matches!(byte, 0..=b' ' | 0x80 | 0xff);
    // ISO 10126 pads with random bytes, and counts them in the last.
    let is_counted = |rest: &[u8]| {
        rest.len() <= 16 && !starts_like_der(rest) && rest.ends_with(&[rest.len() as u8])
    };
    let (mut elements, mut rest, mut scanned) = (Vec::new(), block, 0);
    loop {
        // Padding can be valid DER too, so no byte is scanned twice. Scanning from the end could meet a secret.
        scanned = scanned.max(block.len() - rest.len());
        scanned += block[scanned..].iter().take_while(|byte| is_filler(byte)).count();
        if scanned == block.len() || is_counted(rest) {
            return Ok(elements);
        }
        elements.push(Element::take(&mut rest)?);
    }
}
