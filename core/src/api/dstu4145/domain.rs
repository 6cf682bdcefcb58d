//! How the files of DSTU 4145 state their keys and signatures. No back end is used here.
//!
//! ```text
//! DSTU4145Params ::= SEQUENCE { curve CHOICE { OID, ECBinary }, dke OCTET STRING OPTIONAL, … }
//! ECBinary ::= SEQUENCE { version [0] OPTIONAL, field BinaryField, a INTEGER, b OCTET STRING, n INTEGER, G OCTET STRING }
//! BinaryField ::= SEQUENCE { m INTEGER, taps CHOICE { INTEGER, SEQUENCE OF INTEGER } OPTIONAL }
//! ```

use super::hash::Hash;
use crate::api::keyfile::contents::Scheme;
use crate::api::keyfile::curve::{StatedCurve, read_explicit, read_numbers, write_explicit};
use crate::error::{Error, Result, require};
use crate::params::Parameters;
use crate::params::dstu4145::DSTU_CURVES;
use alloc::vec::Vec;
use binary_curves_gost::DKE_1;
use formats::ber::{
    Element, INTEGER, Identified, NULL, OCTET_STRING, OID, SEQUENCE, context, is_under,
};
use formats::certificate::Certificate;
use formats::key::DSTU_BIG_ENDIAN as BIG_ENDIAN;
use formats::secret::{Buffer, are_equal};
use formats::write::{identified, identifier, integer, octets, pkcs8, sequence, spki};
use formats::{Oid, UintRef};

/// Ukraine's signature algorithms and their curves.
const ARC: Oid = Oid::new_unwrap("1.2.804.2.1.1.1.1.3");
const NORMAL_BASIS: Oid = Oid::new_unwrap("1.2.804.2.1.1.1.1.3.1.2");
const LITTLE_ENDIAN: Oid = Oid::new_unwrap("1.2.804.2.1.1.1.1.3.1.1");
/// One OID names both a kind of key and the signatures that it makes.
const ALGORITHMS: [(Oid, Hash); 5] = [
    (LITTLE_ENDIAN, Hash::Gost34311),
    (BIG_ENDIAN, Hash::Gost34311),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3.6.1.1"), Hash::Kupyna256),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3.6.2.1"), Hash::Kupyna384),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3.6.3.1"), Hash::Kupyna512),
];
/// An ECPrivateKey has at least these bytes around its secret. No bare key is padded with as many.
const EC_PRIVATE_KEY_OVERHEAD: usize = 7;

pub struct Dstu4145;

impl Scheme for Dstu4145 {
    fn curve(&self, algorithm: Identified) -> Result<Option<StatedCurve>> {
        hash_of(algorithm.oid)?.ok_or(Error::DstuOtherAlgorithm)?;
        let parameters = algorithm.parameters.filter(|it| it.tag != NULL);
        let curve = read_parameters(algorithm.oid, parameters.ok_or(Error::DstuNoCurve)?)?;
        require(curve.parameters.polynomial.degree() % 2 == 1, Error::DstuEvenDegree)?;
        Ok(Some(curve))
    }

    fn public_key(&self, algorithm: Oid, key: &[u8], width: Option<usize>) -> Result<Vec<u8>> {
        let key = little_endian(algorithm, Element::read(key)?)?;
        require(width == Some(key.len()), Error::DstuCompressedLength).and(Ok(key))
    }

    /// Ukrainian programs write it little-endian under every OID. Bouncy Castle writes an ECPrivateKey, whose secret
    /// may be short. The first bytes may be secret, so it shows only whether all of them are that structure's.
    fn bare_secret_key(&self, key: &[u8], curve: &Parameters) -> Option<Buffer> {
        let header = [SEQUENCE, (key.len() as u8).wrapping_sub(2), INTEGER, 1, 1, OCTET_STRING];
        let is_bare = key.len() < curve.order_bytes() + EC_PRIVATE_KEY_OVERHEAD
            && !are_equal(key.get(..header.len()).unwrap_or_default(), &header);
        is_bare.then(|| reversed(key))
    }
}

/// A certificate's signature and its hash. `None` if DSTU 4145 cannot have made it.
pub fn signature_of(certificate: &Certificate<'_>) -> Result<Option<(Hash, Vec<u8>)>> {
    let Some((oid, wrapped)) = certificate.signature()? else { return Ok(None) };
    // Big-endian, s comes first. So either order is the other's reverse.
    let signature = Element::read(wrapped).ok().and_then(|it| little_endian(oid, it).ok());
    Ok(hash_of(oid)?.zip(signature))
}

/// PKCS#8 of a big-endian secret key, or with none, the SPKI of a compressed public key. Bouncy Castle reads only an
/// ECPrivateKey, and Ukrainian programs only the bare number.
pub fn write_key(
    parameters: &Parameters,
    secret_key: &[u8],
    public_key: &[u8],
    is_bare: bool,
) -> Result<Buffer> {
    let curve = match DSTU_CURVES.iter().find(|it| it.parameters == *parameters) {
        Some(named) => sequence(&[
            &identifier(Oid::new(named.aliases[0]).or(Err(Error::UnknownCurve))?),
            &octets(&DKE_1),
        ]),
        None => write_explicit(parameters)?,
    };
    let algorithm = identified(LITTLE_ENDIAN, &curve);
    Ok(match secret_key {
        [] => spki(&algorithm, &octets(public_key)),
        _ if is_bare => pkcs8(&algorithm, &reversed(secret_key)),
        _ => pkcs8(&algorithm, &sequence(&[&integer(&[1]), &octets(secret_key)])),
    })
}

fn reversed(bytes: &[u8]) -> Buffer {
    Buffer::new(bytes.iter().rev().copied().collect())
}

/// `None` for an algorithm that is not DSTU 4145.
fn hash_of(algorithm: Oid) -> Result<Option<Hash>> {
    match ALGORITHMS.iter().find(|(known, _)| *known == algorithm) {
        Some(&(_, hash)) => Ok(Some(hash)),
        None if is_under(algorithm, NORMAL_BASIS) => Err(Error::KeyFileNormalBasis),
        None if is_under(algorithm, ARC) => Err(Error::DstuUnknownAlgorithm),
        None => Ok(None),
    }
}

fn little_endian(algorithm: Oid, number: Element) -> Result<Vec<u8>> {
    let mut bytes = number.octets(OCTET_STRING)?.to_vec();
    if algorithm == BIG_ENDIAN {
        bytes.reverse();
    }
    Ok(bytes)
}

/// Bouncy Castle also writes the forms of X9.62 here: an OID alone, or a SEQUENCE that starts with its version.
fn read_parameters(algorithm: Oid, element: Element) -> Result<StatedCurve> {
    let ([curve], s_boxes) =
        if element.tag == OID { ([element], Vec::new()) } else { element.split()? };
    if curve.tag == INTEGER {
        return Ok(read_explicit(element)?.among(&DSTU_CURVES));
    }
    // A second S-box is for encryption.
    let s_box = s_boxes.first().map(|it| it.octets(OCTET_STRING)).transpose()?;
    require(s_box.is_none_or(|it| *it == DKE_1), Error::DstuSBox)?;
    if curve.tag == OID {
        let oid = curve.decode()?;
        let named = DSTU_CURVES.iter().find(|it| Oid::new(it.aliases[0]) == Ok(oid));
        require(!is_under(oid, NORMAL_BASIS), Error::KeyFileNormalBasis)?;
        return Ok(StatedCurve::named(named.ok_or(Error::DstuUnknownCurve)?, element));
    }
    let ([], fields) = curve.split()?;
    let fields = &fields[fields.iter().take_while(|it| it.tag == context(0)).count()..];
    let [field, a, b, n, generator] = *fields.first_chunk().ok_or(Error::KeyFileMalformed)?;
    let ([degree], taps) = field.split()?;
    let taps = *taps.first().ok_or(Error::KeyFileNormalBasis)?;
    let (a, b) = (a.decode::<UintRef>()?, reversed(&little_endian(algorithm, b)?));
    let parameters = read_numbers([degree, taps, n], [a.as_bytes(), &b], 0)?;
    let (mut generator, width) = (little_endian(algorithm, generator)?, parameters.field_bytes());
    require(generator.iter().skip(width).all(|&byte| byte == 0), Error::CurveCoefficient)?;
    generator.resize(width, 0);
    Ok(StatedCurve::explicit(parameters, generator, element).among(&DSTU_CURVES))
}
