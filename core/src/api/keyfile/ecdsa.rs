//! How the files of ECDSA and ECDH state their keys and signatures (RFC 5480).

use super::contents::Scheme;
use super::curve::{StatedCurve, read_explicit, write_explicit};
use crate::api::Hash;
use crate::error::{Error, Result, require};
use crate::params::Parameters;
use crate::params::dstu4145::DSTU_CURVES;
use crate::params::named::NAMED_CURVES;
use alloc::vec::Vec;
use formats::Oid;
use formats::ber::{Identified, NULL, OID, is_under, is_wrapped_point};
use formats::certificate::Certificate;
use formats::secret::Buffer;
use formats::write::{EC_PUBLIC_KEY, identifier};

/// Keys for any use, for ECDH alone and for ECMQV alone.
const KEYS: [Oid; 3] =
    [EC_PUBLIC_KEY, Oid::new_unwrap("1.3.132.1.12"), Oid::new_unwrap("1.3.132.1.13")];
const SIGNATURES: [(Oid, Hash); 5] = [
    (Oid::new_unwrap("1.2.840.10045.4.1"), Hash::Sha1),
    (Oid::new_unwrap("1.2.840.10045.4.3.1"), Hash::Sha224),
    (Oid::new_unwrap("1.2.840.10045.4.3.2"), Hash::Sha256),
    (Oid::new_unwrap("1.2.840.10045.4.3.3"), Hash::Sha384),
    (Oid::new_unwrap("1.2.840.10045.4.3.4"), Hash::Sha512),
];
/// The arcs of other algorithms' keys and signatures: RSA, X25519 to Ed448, DSTU 4145 and DSA.
const OTHER_ALGORITHMS: [(Oid, Error); 4] = [
    (Oid::new_unwrap("1.2.840.113549.1.1"), Error::KeyFileRsa),
    (Oid::new_unwrap("1.3.101"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3"), Error::KeyFileDstu4145),
    (Oid::new_unwrap("1.2.840.10040.4"), Error::KeyFileOtherAlgorithm),
];
/// The arcs under which every curve that is not in `NAMED_CURVES` is of one kind.
const OTHER_CURVES: [(Oid, Error); 6] = [
    (Oid::new_unwrap("1.2.840.10045.3.0"), Error::KeyFileNormalBasis),
    (Oid::new_unwrap("1.2.840.10045.3.1"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("1.3.132.0"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("1.3.36.3.3.2.8"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("2.23.43.1.4"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("1.2.156.10197.1.301"), Error::KeyFilePrimeCurve),
];

pub struct Ecdsa;

impl Scheme for Ecdsa {
    fn curve(&self, Identified { oid, parameters }: Identified) -> Result<Option<StatedCurve>> {
        if !KEYS.contains(&oid) {
            return Err(family(&OTHER_ALGORITHMS, oid).unwrap_or(Error::KeyFileOtherAlgorithm));
        }
        let Some(element) = parameters.filter(|it| it.tag != NULL) else { return Ok(None) };
        if element.tag != OID {
            return Ok(Some(read_explicit(element)?.among(&NAMED_CURVES)));
        }
        let oid = element.decode()?;
        let named = NAMED_CURVES.iter().find(|it| it.oid.map(Oid::new) == Some(Ok(oid)));
        let unknown = family(&OTHER_CURVES, oid).unwrap_or(Error::KeyFileUnknownCurve);
        Ok(Some(StatedCurve::named(named.ok_or(unknown)?, element)))
    }

    fn public_key(&self, _: Oid, key: &[u8], width: Option<usize>) -> Result<Vec<u8>> {
        // A true point can look like a wrapped one, so only the curve's lengths can tell.
        let is_odd_length = width.is_some_and(|it| ![1 + it, 1 + 2 * it].contains(&key.len()));
        require(!is_odd_length || !is_wrapped_point(key), Error::KeyFileWrappedPoint)?;
        Ok(key.into())
    }
}

/// A certificate's signature in DER, and its hash. `None` if no key on a binary curve can have made it by ECDSA.
pub fn signature_of<'a>(certificate: &Certificate<'a>) -> Result<Option<(Hash, &'a [u8])>> {
    let Some((oid, signature)) = certificate.signature()? else { return Ok(None) };
    match SIGNATURES.iter().find(|(known, _)| *known == oid) {
        Some(&(_, hash)) => Ok(Some((hash, signature))),
        None => {
            family(&OTHER_ALGORITHMS, oid).map(|_| None).ok_or(Error::KeyFileSignatureAlgorithm)
        }
    }
}

/// The curve's OID in DER, or else its explicit parameters.
pub fn write_curve(oid: Option<&str>, parameters: &Parameters) -> Result<Buffer> {
    if let Some(oid) = oid {
        return Ok(identifier(Oid::new(oid).or(Err(Error::UnknownCurve))?));
    }
    // On a curve of DSTU 4145 the file would state +d·G, where the key's owner has −d·G.
    let is_dstu = DSTU_CURVES.iter().any(|it| it.parameters == *parameters);
    require(!is_dstu, Error::DstuCurveInEcdsaFile).and_then(|()| write_explicit(parameters))
}

fn family(arcs: &[(Oid, Error)], oid: Oid) -> Option<Error> {
    arcs.iter().find(|&&(arc, _)| is_under(oid, arc)).map(|&(_, error)| error)
}
