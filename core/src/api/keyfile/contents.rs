//! Gathers what a file says about its one key, which must be an elliptic-curve key (RFC 5480, RFC 5915).

use super::asn1::Buffer;
use super::ber::{BIT_STRING, Element, INTEGER, Identified, OCTET_STRING, context, is_under};
use super::diagnosis::is_wrapped_point;
use super::domain::StatedCurve;
use super::structures::{PublicKeyInfo, Structures};
use super::text;
use crate::error::Error;
use crate::low::Coordinate;
use crate::params::Parameters;
use crate::secret::reveal;
use alloc::vec::Vec;
use crypto_bigint::Choice;
use der::asn1::ObjectIdentifier as Oid;
use zeroize::Zeroizing;

pub const EC_PUBLIC_KEY: Oid = Oid::new_unwrap("1.2.840.10045.2.1");
/// RFC 5480's keys for ECDH alone and for ECMQV alone.
const RESTRICTED_KEYS: [Oid; 2] =
    [Oid::new_unwrap("1.3.132.1.12"), Oid::new_unwrap("1.3.132.1.13")];
/// The arcs of other algorithms' keys and signatures.
pub const OTHER_ALGORITHMS: [(Oid, Error); 4] = [
    (Oid::new_unwrap("1.2.840.113549.1.1"), Error::KeyFileRsa),
    // X25519, X448, Ed25519 and Ed448.
    (Oid::new_unwrap("1.3.101"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3"), Error::KeyFileDstu4145),
    // DSA.
    (Oid::new_unwrap("1.2.840.10040.4"), Error::KeyFileOtherAlgorithm),
];
/// The formats of a point.
const MAX_SPELLINGS: usize = 3;

/// A file's key, not yet checked by any arithmetic. It has a secret key or a public key, or both.
#[derive(Default)]
pub struct Contents {
    /// Every statement of the curve in the file agrees with this one.
    pub curve: Option<StatedCurve>,
    /// Big-endian, padded to the width of `Coordinate`.
    pub secret_key: Option<Buffer>,
    /// Each different encoding in the file. They must prove to be one point, that of the secret key.
    pub public_keys: Vec<Vec<u8>>,
}

impl Contents {
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let blocks = text::der_blocks(file)?;
        let found = Structures::find(&blocks)?;
        let mut contents = Self::default();
        for &key in &found.sec1_keys {
            contents.add_sec1(key, None)?;
        }
        for info in &found.private_keys {
            let curve = read_algorithm(info.algorithm)?;
            contents.add_sec1(Element::read(&info.key)?, curve)?;
            info.public_key.into_iter().try_for_each(|key| contents.add_public_key(key))?;
        }
        for &info in &found.public_keys {
            contents.add_spki(info)?;
        }
        for leaf in found.leaves()? {
            contents.add_spki(PublicKeyInfo::read(leaf.key)?)?;
        }
        if contents.secret_key.is_none() && contents.public_keys.is_empty() {
            let has_parameters = !found.parameters.is_empty();
            return Err(if has_parameters {
                Error::KeyFileOnlyParameters
            } else {
                Error::KeyFileNoKey
            });
        }
        // Parameters that stand alone count only for a key that has none.
        if contents.curve.is_none() {
            for &parameters in &found.parameters {
                let stated = StatedCurve::read(parameters)?;
                contents.curve = merge(contents.curve, stated, Error::KeyFileTwoCurves)?;
            }
        }
        contents.refuse_wrapped_points()?;
        Ok(contents)
    }

    // The rules by which a file gets its curve, for the crate and for every binding.

    /// A file that states no curve goes with any.
    pub fn require_curve(&self, expected: &Parameters) -> Result<(), Error> {
        let is_other = self.curve.is_some_and(|stated| !stated.is(expected));
        if is_other { Err(Error::KeyFileWrongCurve) } else { Ok(()) }
    }

    /// Unchecked, unless it is a named curve.
    pub fn stated_curve(&self) -> Result<&StatedCurve, Error> {
        self.curve.as_ref().ok_or(Error::KeyFileNoCurve)
    }

    /// Its place in `NAMED_CURVES`.
    pub fn named_curve(&self) -> Result<usize, Error> {
        self.stated_curve()?.named.ok_or(Error::KeyFileCustomCurve)
    }

    /// An ECPrivateKey, and the curve of the PKCS#8 around it.
    fn add_sec1(&mut self, key: Element<'_>, mut curve: Option<StatedCurve>) -> Result<(), Error> {
        let [version, secret_key, ref optional @ ..] = key.fields()?[..] else {
            return Err(Error::KeyFileMalformed);
        };
        if version.value_as(INTEGER)? != [1] {
            return Err(Error::KeyFileMalformed);
        }
        for &field in optional {
            if field.tag == context(0) {
                let stated = StatedCurve::read(field.inside(0)?)?;
                curve = merge(curve, stated, Error::KeyFileTwoCurves)?;
            } else {
                self.add_public_key(field.inside(1)?.bits(BIT_STRING)?)?;
            }
        }
        self.curve = merge(self.curve, curve, Error::KeyFileSeveralKeys)?;

        let secret_key = padded(&secret_key.octets(OCTET_STRING)?)?;
        // Whether a file holds one key or two may show.
        if self.secret_key.as_ref().is_some_and(|known| {
            !reveal(are_zero(known.iter().zip(secret_key.iter()).map(|(a, b)| a ^ b)))
        }) {
            return Err(Error::KeyFileSeveralKeys);
        }
        self.secret_key = Some(secret_key);
        Ok(())
    }

    fn add_spki(&mut self, info: PublicKeyInfo<'_>) -> Result<(), Error> {
        self.curve = merge(self.curve, read_algorithm(info.algorithm)?, Error::KeyFileSeveralKeys)?;
        self.add_public_key(info.key)
    }

    fn add_public_key(&mut self, key: &[u8]) -> Result<(), Error> {
        if key.len() > 1 + 2 * Coordinate::BYTES {
            return Err(Error::PublicKeyLength);
        }
        if !self.public_keys.iter().any(|known| known == key) {
            self.public_keys.push(key.to_vec());
        }
        if self.public_keys.len() <= MAX_SPELLINGS {
            Ok(())
        } else {
            Err(Error::KeyFileSeveralKeys)
        }
    }

    /// A true point can look like a wrapped one, so only the curve's lengths can tell.
    fn refuse_wrapped_points(&self) -> Result<(), Error> {
        let Some(width) = self.curve.map(|curve| curve.parameters.field_bytes()) else {
            return Ok(());
        };
        let has_point_length = |key: &[u8]| [1 + width, 1 + 2 * width].contains(&key.len());
        match self.public_keys.iter().any(|key| !has_point_length(key) && is_wrapped_point(key)) {
            true => Err(Error::KeyFileWrappedPoint),
            false => Ok(()),
        }
    }
}

fn read_algorithm(algorithm: Identified<'_>) -> Result<Option<StatedCurve>, Error> {
    if algorithm.oid == EC_PUBLIC_KEY || RESTRICTED_KEYS.contains(&algorithm.oid) {
        return algorithm.parameters.map_or(Ok(None), StatedCurve::read);
    }
    let known = OTHER_ALGORITHMS.iter().find(|&&(arc, _)| is_under(algorithm.oid, arc));
    Err(known.map_or(Error::KeyFileOtherAlgorithm, |&(_, error)| error))
}

/// Two statements of what must be one curve, as one.
fn merge(
    first: Option<StatedCurve>,
    second: Option<StatedCurve>,
    conflict: Error,
) -> Result<Option<StatedCurve>, Error> {
    match first.zip(second) {
        Some((first, second)) => first.merged_with(second).ok_or(conflict).map(Some),
        None => Ok(first.or(second)),
    }
}

fn padded(secret_key: &[u8]) -> Result<Buffer, Error> {
    let (excess, digits) = secret_key.split_at(secret_key.len().saturating_sub(Coordinate::BYTES));
    // A key's validity may show.
    if !reveal(are_zero(excess.iter().copied())) {
        return Err(Error::SecretKeyRange);
    }
    Ok(Zeroizing::new([&[0; Coordinate::BYTES][digits.len()..], digits].concat()))
}

pub fn are_zero(bytes: impl Iterator<Item = u8>) -> Choice {
    Choice::from_u8_eq(bytes.fold(0, |any, byte| any | byte), 0)
}
