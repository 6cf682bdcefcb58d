//! Gathers what a file says about its one key.

use super::asn1::Buffer;
use super::domain::StatedCurve;
use super::structures::{self, Certificate, Key, Structure};
use super::text;
use crate::error::Error;
use crate::low::Coordinate;
use crate::secret::reveal;
use alloc::vec::Vec;
use crypto_bigint::Choice;
use der::asn1::AnyRef;
use der::{Decode, ErrorKind, Reader, SliceReader};
use zeroize::Zeroizing;

const MAX_FILE_BYTES: usize = 1 << 20;
/// Far more than one key and its chain.
const MAX_CERTIFICATES: usize = 64;
/// A point has three formats, and a curve those of its generator and up to two OIDs.
const MAX_SPELLINGS: usize = 5;

/// A file's key, not yet checked by any arithmetic. It has a secret key or a public key, or both.
#[derive(Default)]
pub struct Contents {
    /// Each different way in which the file states the curve. They must prove to be one curve.
    pub curves: Vec<StatedCurve>,
    /// Big-endian, padded to the width of `Coordinate`.
    pub secret_key: Option<Buffer>,
    /// Each different encoding in the file. They must prove to be one point, that of the secret key.
    pub public_keys: Vec<Vec<u8>>,
}

impl Contents {
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        if file.len() > MAX_FILE_BYTES {
            return Err(Error::KeyFileTooLarge);
        }
        let blocks = text::der_blocks(file)?;
        let (mut contents, mut certificates, mut parameters) =
            (Self::default(), Vec::new(), Vec::new());
        for block in &blocks {
            for element in elements(block)? {
                match structures::read(element)? {
                    Structure::Key(key) => contents.add(key)?,
                    Structure::Certificate(certificate) => certificates.push(certificate),
                    Structure::Parameters(element) => parameters.push(element),
                    Structure::Other => {}
                }
            }
        }
        if certificates.len() > MAX_CERTIFICATES {
            return Err(Error::KeyFileSeveralKeys);
        }
        for (place, certificate) in certificates.iter().enumerate() {
            // Other software takes the first one's key, so an appended certificate must not displace it.
            let is_decisive = place == 0 && contents.secret_key.is_none();
            if is_decisive || !has_issued_another(certificate, &certificates) {
                contents.add(structures::read_spki(certificate.key)?)?;
            }
        }
        if contents.secret_key.is_none() && contents.public_keys.is_empty() {
            return Err(Error::KeyFileNoKey);
        }
        // Parameters that stand alone count only for a key that has none.
        if contents.curves.is_empty() {
            for element in parameters {
                let curves = StatedCurve::read(element)?.into_iter().collect();
                contents.add(Key { curves, ..Key::default() })?;
            }
        }
        Ok(contents)
    }

    fn add(&mut self, key: Key<'_>) -> Result<(), Error> {
        if let Some(secret_key) = key.secret_key {
            let secret_key = padded(secret_key)?;
            // Whether a file holds one key or two may show.
            if self.secret_key.as_ref().is_some_and(|known| {
                !reveal(are_zero(known.iter().zip(secret_key.iter()).map(|(a, b)| a ^ b)))
            }) {
                return Err(Error::KeyFileSeveralKeys);
            }
            self.secret_key = Some(secret_key);
        }
        for curve in key.curves {
            add_spelling(&mut self.curves, curve)?;
        }
        for public_key in key.public_keys {
            if public_key.len() > 1 + 2 * Coordinate::BYTES {
                return Err(Error::PublicKeyLength);
            }
            add_spelling(&mut self.public_keys, public_key.to_vec())?;
        }
        Ok(())
    }
}

/// DER elements one after another, as `openssl ecparam -genkey` writes them. A final line break may follow,
/// or the padding of a flash page.
fn elements(der: &[u8]) -> Result<Vec<AnyRef<'_>>, Error> {
    let failure = |error: der::Error| match error.kind() {
        ErrorKind::Incomplete { .. } => Error::KeyFileTruncated,
        _ => Error::KeyFileMalformed,
    };
    let is_padding = |byte: &u8| matches!(byte, 0 | 0xff) || byte.is_ascii_whitespace();
    let (mut elements, mut start, mut scanned) = (Vec::new(), 0, 0);
    loop {
        // Padding can be valid DER too, so no byte is scanned twice. Scanning from the end could meet a secret.
        scanned = scanned.max(start);
        scanned += der[scanned..].iter().take_while(|byte| is_padding(byte)).count();
        if scanned == der.len() {
            return Ok(elements);
        }
        let mut reader = SliceReader::new(&der[start..]).map_err(failure)?;
        elements.push(AnyRef::decode(&mut reader).map_err(failure)?);
        start += u32::from(reader.position()) as usize;
    }
}

/// Such a certificate is part of the chain above the file's key.
fn has_issued_another(issuer: &Certificate<'_>, all: &[Certificate<'_>]) -> bool {
    all.iter().any(|other| other.issuer == issuer.subject && other.subject != issuer.subject)
}

fn add_spelling<T: PartialEq>(known: &mut Vec<T>, spelling: T) -> Result<(), Error> {
    if !known.contains(&spelling) {
        known.push(spelling);
    }
    if known.len() <= MAX_SPELLINGS { Ok(()) } else { Err(Error::KeyFileSeveralKeys) }
}

fn padded(secret_key: &[u8]) -> Result<Buffer, Error> {
    let (excess, digits) = secret_key.split_at(secret_key.len().saturating_sub(Coordinate::BYTES));
    // A key's validity may show.
    if !reveal(are_zero(excess.iter().copied())) {
        return Err(Error::SecretKeyRange);
    }
    Ok(Zeroizing::new([&[0; Coordinate::BYTES][digits.len()..], digits].concat()))
}

fn are_zero(bytes: impl Iterator<Item = u8>) -> Choice {
    Choice::from_u8_eq(bytes.fold(0, |any, byte| any | byte), 0)
}
