//! A key file's curve: an OID, or the explicit parameters of SEC 1 §C.2.

use super::asn1::{Buffer, element, fields, integer, malformed, value};
use crate::curve::{Affine, PointFormat, write_point};
use crate::error::Error;
use crate::low::{Bytes, Coordinate};
use crate::params::named::NAMED_CURVES;
use crate::params::{CurveDefinition, Parameters};
use alloc::boxed::Box;
use alloc::vec::Vec;
use der::asn1::{AnyRef, ObjectIdentifier as Oid, UintRef};
use der::{Tag, Tagged};

const PRIME_FIELD: Oid = Oid::new_unwrap("1.2.840.10045.1.1");
const BINARY_FIELD: Oid = Oid::new_unwrap("1.2.840.10045.1.2");
const NORMAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.1");
const TRINOMIAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.2");
const PENTANOMIAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.3");

/// The arcs under which every curve that is not in `NAMED_CURVES` is of one kind.
const OTHER_CURVES: [(Oid, Error); 6] = [
    (Oid::new_unwrap("1.2.840.10045.3.0"), Error::KeyFileNormalBasis),
    (Oid::new_unwrap("1.2.840.10045.3.1"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("1.3.132.0"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("1.3.36.3.3.2.8"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("2.23.43.1.4"), Error::KeyFilePrimeCurve),
    (Oid::new_unwrap("1.2.156.10197.1.301"), Error::KeyFilePrimeCurve),
];

/// The degree and b of RFC 2409's two groups.
const OAKLEY_GROUPS: [(usize, Coordinate); 2] =
    [(155, Coordinate::from_hex("7338f")), (185, Coordinate::from_hex("1ee9"))];

/// A curve as a file states it.
#[derive(Clone, PartialEq, Eq)]
pub enum StatedCurve {
    /// Its place in `NAMED_CURVES`.
    Named(usize),
    /// Unchecked. The generator may be compressed, so it is kept apart, for `with_generator`.
    Explicit { parameters: Box<Parameters>, generator: Vec<u8> },
}

impl StatedCurve {
    /// `None` for NULL, which leaves the curve to the reader.
    pub(super) fn read(parameters: AnyRef<'_>) -> Result<Option<Self>, Error> {
        match parameters.tag() {
            Tag::Null => Ok(None),
            Tag::ObjectIdentifier => read_named(read_oid(parameters)?).map(Some),
            _ => read_explicit(parameters).map(Some),
        }
    }
}

fn read_oid(element: AnyRef<'_>) -> Result<Oid, Error> {
    element.decode_as().map_err(malformed)
}

fn read_named(oid: Oid) -> Result<StatedCurve, Error> {
    let is_oid = |dotted: &str| Oid::new(dotted) == Ok(oid);
    if let Some(place) = NAMED_CURVES.iter().position(|curve| curve.oid.is_some_and(is_oid)) {
        return Ok(StatedCurve::Named(place));
    }
    let family = OTHER_CURVES.iter().find(|(arc, _)| oid.as_bytes().starts_with(arc.as_bytes()));
    Err(family.map_or(Error::KeyFileUnknownCurve, |&(_, error)| error))
}

/// The seed, which does not change the curve, is ignored.
fn read_explicit(sequence: AnyRef<'_>) -> Result<StatedCurve, Error> {
    let [_version, field, curve, generator, n, ref optional @ ..] = fields(sequence)?[..] else {
        return Err(Error::KeyFileMalformed);
    };
    let polynomial = read_polynomial(field)?;
    let [a, b, ..] = fields(curve)?[..] else { return Err(Error::KeyFileMalformed) };
    let cofactor = optional.first().filter(|field| field.tag() == Tag::Integer);
    let mut parameters = CurveDefinition {
        polynomial: &polynomial,
        a: value(a, Tag::OctetString)?,
        b: value(b, Tag::OctetString)?,
        gx: &[],
        gy: &[],
        n: n.decode_as::<UintRef<'_>>().map_err(malformed)?.as_bytes(),
        cofactor: 0,
    }
    .parameters()?;
    let Parameters { polynomial, b, n, .. } = parameters;
    if n.bit(0) == 0 && OAKLEY_GROUPS.contains(&(polynomial.degree(), b)) {
        return Err(Error::CurveCompositeOrder);
    }
    parameters.cofactor = match cofactor {
        Some(cofactor) => cofactor.decode_as().map_err(malformed)?,
        // The field and n determine it.
        None => {
            (NAMED_CURVES.iter().map(|named| &named.parameters))
                .find(|named| (named.polynomial, named.n) == (polynomial, n))
                .ok_or(Error::KeyFileNoCofactor)?
                .cofactor
        }
    };
    let generator = value(generator, Tag::OctetString)?;
    if generator.is_empty() || generator.len() > 1 + 2 * parameters.field_bytes() {
        return Err(Error::CurveGenerator);
    }
    Ok(StatedCurve::Explicit { parameters: Box::new(parameters), generator: generator.to_vec() })
}

/// The exponents, in no order.
fn read_polynomial(field: AnyRef<'_>) -> Result<Vec<usize>, Error> {
    let [kind, field] = fields(field)?[..] else { return Err(Error::KeyFileMalformed) };
    match read_oid(kind)? {
        BINARY_FIELD => {}
        PRIME_FIELD => return Err(Error::KeyFilePrimeCurve),
        _ => return Err(Error::KeyFileMalformed),
    }
    let [degree, basis, ref taps @ ..] = fields(field)?[..] else {
        return Err(Error::KeyFileMalformed);
    };
    let taps = match (read_oid(basis)?, taps) {
        (NORMAL_BASIS, _) => return Err(Error::KeyFileNormalBasis),
        (TRINOMIAL_BASIS, [_]) => taps.to_vec(),
        (PENTANOMIAL_BASIS, [three]) => fields(*three)?,
        _ => return Err(Error::KeyFileMalformed),
    };
    let exponent =
        |element: &AnyRef<'_>| element.decode_as::<u16>().map(usize::from).map_err(malformed);
    let mut exponents = alloc::vec![exponent(&degree)?, 0];
    for tap in &taps {
        exponents.push(exponent(tap)?);
    }
    let is_degree_highest = exponents[2..].iter().all(|&tap| tap < exponents[0]);
    if is_degree_highest { Ok(exponents) } else { Err(Error::KeyFileMalformed) }
}

pub fn write_oid(oid: Oid) -> Buffer {
    element(Tag::ObjectIdentifier, &[oid.as_bytes()])
}

/// With no seed, an uncompressed generator and the cofactor.
pub fn write_explicit(parameters: &Parameters) -> Result<Buffer, Error> {
    let Parameters { polynomial, a, b, gx, gy, n, cofactor } = parameters;
    let small = |exponent: usize| integer(&exponent.to_be_bytes());
    let (basis, taps) = match polynomial.taps().collect::<Vec<_>>()[..] {
        [k, 0] => (TRINOMIAL_BASIS, small(k)),
        [k3, k2, k1, 0] => {
            (PENTANOMIAL_BASIS, element(Tag::Sequence, &[&small(k1), &small(k2), &small(k3)]))
        }
        _ => return Err(Error::PolynomialNotWritable),
    };
    let field = element(Tag::Sequence, &[&small(polynomial.degree()), &write_oid(basis), &taps]);
    let coefficient =
        |value| element(Tag::OctetString, &[&Bytes::from_number(value, parameters.field_bytes())]);
    let generator = Affine { x: *gx, y: *gy };
    let generator = write_point(parameters, &generator, PointFormat::Uncompressed, || 0);
    Ok(element(
        Tag::Sequence,
        &[
            &integer(&[1]),
            &element(Tag::Sequence, &[&write_oid(BINARY_FIELD), &field]),
            &element(Tag::Sequence, &[&coefficient(a), &coefficient(b)]),
            &element(Tag::OctetString, &[&generator]),
            &integer(&n.to_be_bytes()),
            &integer(&cofactor.to_be_bytes()),
        ],
    ))
}
