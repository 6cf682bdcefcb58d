//! The algorithms and curves that a DSTU 4145 file states.
//!
//! ```text
//! DSTU4145Params ::= SEQUENCE { curve CHOICE { OID, ECBinary }, dke OCTET STRING OPTIONAL, … }
//! ECBinary ::= SEQUENCE { version [0] OPTIONAL, field BinaryField, a INTEGER, b OCTET STRING, n INTEGER, G OCTET STRING }
//! BinaryField ::= SEQUENCE { m INTEGER, taps CHOICE { INTEGER, SEQUENCE OF INTEGER } OPTIONAL }
//! ```

use super::compression::Compressor;
use super::{Hash, curves};
use crate::api::Curve;
use crate::api::keyfile::StatedCurve;
use crate::api::keyfile::asn1::Buffer;
use crate::api::keyfile::ber::{Element, INTEGER, NULL, OCTET_STRING, OID, context, is_under};
use crate::api::keyfile::domain::cofactor_of;
use crate::backend::Backend;
use crate::curve::Affine;
use crate::error::Error;
use crate::group::with_generator;
use crate::low::{Bytes, Coordinate};
use crate::params::{CurveDefinition, Parameters};
use der::asn1::{ObjectIdentifier as Oid, UintRef};

/// Ukraine's signature algorithms and their curves.
const ARC: Oid = Oid::new_unwrap("1.2.804.2.1.1.1.1.3");
const NORMAL_BASIS: Oid = Oid::new_unwrap("1.2.804.2.1.1.1.1.3.1.2");

/// One OID names both a kind of key and the signatures that it makes.
const ALGORITHMS: [(Oid, Hash, ByteOrder); 5] = [
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3.1.1"), Hash::Gost34311, ByteOrder::Little),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3.1.1.1.1"), Hash::Gost34311, ByteOrder::Big),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3.6.1.1"), Hash::Kupyna256, ByteOrder::Little),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3.6.2.1"), Hash::Kupyna384, ByteOrder::Little),
    (Oid::new_unwrap("1.2.804.2.1.1.1.1.3.6.3.1"), Hash::Kupyna512, ByteOrder::Little),
];

/// That of every OCTET STRING that holds a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// Takes bytes from this order to the one `wanted`.
    pub fn convert(self, mut bytes: Buffer, wanted: Self) -> Buffer {
        if self != wanted {
            bytes.reverse();
        }
        bytes
    }
}

/// `None` for an algorithm that is not DSTU 4145.
pub fn read_algorithm(oid: Oid) -> Result<Option<(Hash, ByteOrder)>, Error> {
    match ALGORITHMS.iter().find(|(known, ..)| *known == oid) {
        Some(&(_, hash, order)) => Ok(Some((hash, order))),
        None if is_under(oid, NORMAL_BASIS) => Err(Error::KeyFileNormalBasis),
        None if is_under(oid, ARC) => Err(Error::DstuUnknownAlgorithm),
        None => Ok(None),
    }
}

/// Unchecked, unless they are those of one of [`curves`]. Bouncy Castle also writes the forms of X9.62 here.
pub fn read_parameters(element: Element<'_>, order: ByteOrder) -> Result<Parameters, Error> {
    match element.tag {
        NULL => return Err(Error::DstuNoCurve),
        OID => return read_named(element.decode()?),
        _ => {}
    }
    let [curve, ref s_boxes @ ..] = element.fields()?[..] else {
        return Err(Error::KeyFileMalformed);
    };
    if curve.tag == INTEGER {
        return read_x962(element);
    }
    // A second S-box is for encryption.
    if let Some(s_box) = s_boxes.first() {
        require_default(&s_box.octets(OCTET_STRING)?)?;
    }
    if curve.tag == OID { read_named(curve.decode()?) } else { read_explicit(curve, order) }
}

fn require_default(s_box: &[u8]) -> Result<(), Error> {
    if s_box == binary_curves_gost::DKE_1 { Ok(()) } else { Err(Error::DstuSBox) }
}

fn named() -> impl Iterator<Item = &'static Parameters> {
    curves().iter().map(Curve::parameters)
}

fn read_named(oid: Oid) -> Result<Parameters, Error> {
    match curves().iter().find(|curve| Oid::new(curve.aliases()[0]) == Ok(oid)) {
        Some(curve) => Ok(*curve.parameters()),
        None if is_under(oid, NORMAL_BASIS) => Err(Error::KeyFileNormalBasis),
        None => Err(Error::DstuUnknownCurve),
    }
}

fn read_x962(element: Element<'_>) -> Result<Parameters, Error> {
    let stated = StatedCurve::read(element)?.ok_or(Error::DstuNoCurve)?;
    match named().find(|known| stated.is(known)) {
        Some(known) => Ok(*known),
        None => with_generator(&stated.parameters, &stated.generator()),
    }
}

fn read_explicit(sequence: Element<'_>, order: ByteOrder) -> Result<Parameters, Error> {
    let fields = sequence.fields()?;
    let has_version = fields.first().is_some_and(|field| field.tag == context(0));
    let [field, a, b, n, generator] = fields[usize::from(has_version)..] else {
        return Err(Error::KeyFileMalformed);
    };
    let (degree, taps) = match field.fields()?[..] {
        [_] => return Err(Error::KeyFileNormalBasis),
        [degree, tap] if tap.tag == INTEGER => (degree, alloc::vec![tap]),
        [degree, taps] => (degree, taps.fields()?),
        _ => return Err(Error::KeyFileMalformed),
    };
    let mut polynomial = alloc::vec![0];
    for exponent in taps.iter().chain([&degree]) {
        polynomial.push(exponent.decode::<u16>()?.into());
    }
    let mut parameters = CurveDefinition {
        polynomial: &polynomial,
        a: a.decode::<UintRef<'_>>()?.as_bytes(),
        b: &order.convert(b.octets(OCTET_STRING)?, ByteOrder::Big),
        gx: &order.convert(generator.octets(OCTET_STRING)?, ByteOrder::Big),
        gy: &[],
        n: n.decode::<UintRef<'_>>()?.as_bytes(),
        cofactor: 0,
    }
    .parameters()?;
    if polynomial.last() != Some(&parameters.polynomial.degree()) {
        return Err(Error::KeyFileMalformed);
    }
    parameters.cofactor = cofactor_of(&parameters).ok_or(Error::CurveHasseBound)?;
    decompress_generator(&parameters)
}

/// `gx` holds the compressed generator.
fn decompress_generator(stated: &Parameters) -> Result<Parameters, Error> {
    let compressor = Compressor::new(stated, Backend::fastest())?;
    let generator_of = |it: &Parameters| Affine { x: it.gx, y: it.gy };
    let is_stated = |known: &&Parameters| {
        Parameters { gx: stated.gx, gy: stated.gy, ..**known } == *stated
            && compressor.compress(&generator_of(known)) == stated.gx
    };
    if let Some(known) = named().find(is_stated) {
        return Ok(*known);
    }
    if stated.gx.bit_length_vartime() > stated.polynomial.degree() {
        return Err(Error::CurveCoefficient);
    }
    let Affine { x: gx, y: gy } = compressor.decompress_vartime(&stated.gx, |x: &Coordinate| {
        let mut encoded = Bytes::from_slice(&[2]);
        encoded.push_number(x, stated.field_bytes());
        Ok(generator_of(&with_generator(stated, &encoded)?))
    })?;
    Ok(Parameters { gx, gy, ..*stated })
}
