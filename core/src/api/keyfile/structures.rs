//! Tells the DER structures apart by their fields, and takes the key out of each.

use super::asn1::{explicit, fields, malformed, value, whole_bytes};
use super::domain::StatedCurve;
use crate::error::Error;
use alloc::vec::Vec;
use der::Tag::{BitString, Integer, ObjectIdentifier, OctetString, Sequence};
use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier as Oid};
use der::{Decode, Tagged};
use pkcs8::PrivateKeyInfoRef;
use spki::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};

pub const EC_PUBLIC_KEY: Oid = Oid::new_unwrap("1.2.840.10045.2.1");
/// RFC 5480's keys for ECDH alone and for ECMQV alone.
const RESTRICTED_KEYS: [Oid; 2] =
    [Oid::new_unwrap("1.3.132.1.12"), Oid::new_unwrap("1.3.132.1.13")];
const PKCS1: Oid = Oid::new_unwrap("1.2.840.113549.1.1");
/// X25519, X448, Ed25519 and Ed448.
const RFC_8410: Oid = Oid::new_unwrap("1.3.101");

/// What one structure says about a key. PKCS#8 can state the curve twice, and the public key too.
#[derive(Default)]
pub struct Key<'a> {
    pub curves: Vec<StatedCurve>,
    pub secret_key: Option<&'a [u8]>,
    pub public_keys: Vec<&'a [u8]>,
}

/// Its key is read only once it is wanted: those of its issuers may be of any kind.
pub struct Certificate<'a> {
    pub issuer: &'a [u8],
    pub subject: &'a [u8],
    pub key: AnyRef<'a>,
}

pub enum Structure<'a> {
    Key(Key<'a>),
    Certificate(Certificate<'a>),
    Parameters(AnyRef<'a>),
    Other,
}

pub fn read(element: AnyRef<'_>) -> Result<Structure<'_>, Error> {
    if element.tag() == ObjectIdentifier {
        return Ok(Structure::Parameters(element));
    }
    let fields = fields(element)?;
    let tags: Vec<_> = fields.iter().map(Tagged::tag).collect();
    match tags[..] {
        [Integer, OctetString, ..] => read_sec1(element).map(Structure::Key),
        [Integer, Sequence, OctetString, ..] => read_pkcs8(element).map(Structure::Key),
        [Sequence, BitString] => read_spki(element).map(Structure::Key),
        [Sequence, Sequence, BitString] => read_signed(fields[0]),
        [Integer, Sequence, Sequence, OctetString, ..] => Ok(Structure::Parameters(element)),
        [Sequence, OctetString] => Err(Error::KeyFileEncrypted),
        [Integer, Sequence] | [Integer, Sequence, Sequence] => Err(Error::KeyFilePkcs12),
        // PKCS#1: a modulus and an exponent that is shorter than any half of a signature, or nine integers.
        [Integer, Integer] if fields[1].value().len() <= 4 => Err(Error::KeyFileRsa),
        [Integer, Integer, Integer, ..] if tags.len() >= 9 => Err(Error::KeyFileRsa),
        [Integer, Integer, Integer, ..] => Err(Error::KeyFileOtherAlgorithm),
        _ => Ok(Structure::Other),
    }
}

/// RFC 5915's ECPrivateKey.
fn read_sec1(element: AnyRef<'_>) -> Result<Key<'_>, Error> {
    let [version, secret_key, ref optional @ ..] = fields(element)?[..] else {
        return Err(Error::KeyFileMalformed);
    };
    if value(version, Integer)? != [1] {
        return Err(Error::KeyFileMalformed);
    }
    let mut key = Key { secret_key: Some(value(secret_key, OctetString)?), ..Key::default() };
    for &field in optional {
        if field.tag() == explicit(0) {
            key.curves
                .extend(StatedCurve::read(AnyRef::from_der(field.value()).map_err(malformed)?)?);
        } else {
            let bits = BitStringRef::from_der(value(field, explicit(1))?).map_err(malformed)?;
            key.public_keys.push(whole_bytes(bits)?);
        }
    }
    Ok(key)
}

fn read_pkcs8(element: AnyRef<'_>) -> Result<Key<'_>, Error> {
    let info: PrivateKeyInfoRef<'_> = element.decode_as().map_err(malformed)?;
    let curve = read_algorithm(info.algorithm)?;
    let mut key = read_sec1(AnyRef::from_der(info.private_key.as_bytes()).map_err(malformed)?)?;
    key.curves.extend(curve);
    key.public_keys.extend(info.public_key.map(whole_bytes).transpose()?);
    Ok(key)
}

pub fn read_spki(element: AnyRef<'_>) -> Result<Key<'_>, Error> {
    let info: SubjectPublicKeyInfoRef<'_> = element.decode_as().map_err(malformed)?;
    Ok(Key {
        curves: read_algorithm(info.algorithm)?.into_iter().collect(),
        secret_key: None,
        public_keys: alloc::vec![whole_bytes(info.subject_public_key)?],
    })
}

fn read_algorithm(algorithm: AlgorithmIdentifierRef<'_>) -> Result<Option<StatedCurve>, Error> {
    let is_under = |arc: Oid| algorithm.oid.as_bytes().starts_with(arc.as_bytes());
    if algorithm.oid == EC_PUBLIC_KEY || RESTRICTED_KEYS.contains(&algorithm.oid) {
        algorithm.parameters.map_or(Ok(None), StatedCurve::read)
    } else if is_under(PKCS1) {
        Err(Error::KeyFileRsa)
    } else if is_under(RFC_8410) {
        Err(Error::KeyFilePrimeCurve)
    } else {
        Err(Error::KeyFileOtherAlgorithm)
    }
}

/// The signed part of a certificate or of a request for one. The signature is not checked.
fn read_signed(signed: AnyRef<'_>) -> Result<Structure<'_>, Error> {
    let fields = fields(signed)?;
    let has_version = fields.first().is_some_and(|field| field.tag() == explicit(0));
    match fields[usize::from(has_version)..] {
        [_serial, _algorithm, issuer, validity, subject, key, ..] if validity.tag() == Sequence => {
            Ok(Structure::Certificate(Certificate {
                issuer: issuer.value(),
                subject: subject.value(),
                key,
            }))
        }
        [_version, _subject, key, attributes] if attributes.tag() == explicit(0) => {
            read_spki(key).map(Structure::Key)
        }
        _ => Ok(Structure::Other),
    }
}
