//! A key file's curve: an OID, or the explicit parameters of SEC 1 §C.2.

use super::asn1::{Buffer, element, identified, identifier, integer};
use super::ber::{Element, INTEGER, NULL, OCTET_STRING, OID, is_under};
use crate::curve::{Affine, Ordinate, PointFormat, parse_point, write_point};
use crate::error::Error;
use crate::low::{Bytes, Coordinate};
use crate::params::named::NAMED_CURVES;
use crate::params::{CurveDefinition, Parameters};
use crate::scalar::{from_uint, to_uint};
use alloc::vec::Vec;
use crypto_bigint::{NonZero, U640};
use der::Tag;
use der::asn1::{ObjectIdentifier as Oid, UintRef};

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
#[derive(Clone, Copy)]
pub struct StatedCurve {
    /// Unchecked, unless the curve is named. While the generator is compressed, `gy` is zero.
    pub parameters: Parameters,
    /// The place in `NAMED_CURVES` of its OID, or else of the first curve with these parameters.
    pub named: Option<usize>,
    pub(super) oid: Option<Oid>,
    /// The bit of a compressed generator. It is known in full if the curve is named.
    compression_bit: Option<u32>,
}

impl StatedCurve {
    pub(super) fn explicit(parameters: &Parameters) -> Self {
        Self { parameters: *parameters, named: None, oid: None, compression_bit: None }
    }

    /// `None` for NULL, which leaves the curve to the reader.
    pub(crate) fn read(parameters: Element<'_>) -> Result<Option<Self>, Error> {
        match parameters.tag {
            NULL => Ok(None),
            OID => read_named(parameters.decode()?).map(Some),
            _ => read_explicit(parameters).map(Some),
        }
    }

    /// As a point, for `with_generator`.
    pub fn generator(&self) -> Bytes {
        let Parameters { gx: x, gy: y, .. } = self.parameters;
        let (format, bit) = match self.compression_bit {
            Some(bit) => (PointFormat::Compressed, bit),
            None => (PointFormat::Uncompressed, 0),
        };
        write_point(&self.parameters, &Affine { x, y }, format, || bit)
    }

    /// Whether it states these parameters: all of them, the generator too.
    pub(crate) fn is(&self, other: &Parameters) -> bool {
        match self.compression_bit {
            None => self.parameters == *other,
            Some(bit) => {
                self.parameters == Parameters { gy: Coordinate::ZERO, ..*other }
                    && bit == generator_bit_vartime(other)
            }
        }
    }

    /// The one that says more, unless they are different curves.
    pub(super) fn merged_with(self, other: Self) -> Option<Self> {
        match (self.compression_bit, other.compression_bit) {
            (None, _) => other.is(&self.parameters).then_some(self),
            (_, None) => self.is(&other.parameters).then_some(other),
            (own, others) => (own == others && self.parameters == other.parameters).then_some(self),
        }
    }

    fn named(place: usize) -> Self {
        Self { named: Some(place), ..Self::explicit(&NAMED_CURVES[place].parameters) }
    }
}

/// The low bit of gy/gx, by the binary form of Euclid's algorithm. A back end would double the size of the
/// WebAssembly module that reads key files.
fn generator_bit_vartime(Parameters { polynomial, gx, gy, .. }: &Parameters) -> u32 {
    let add =
        |a: Coordinate, b: Coordinate| Coordinate::new(core::array::from_fn(|i| a.0[i] ^ b.0[i]));
    let halve = |a: Coordinate| {
        Coordinate::new(core::array::from_fn(|i| {
            a.0[i] >> 1 | a.0.get(i + 1).map_or(0, |it| it << 63)
        }))
    };
    // Throughout, u·gx = a·gy and v·gx = b·gy modulo f. It ends with b = 1.
    let f = *polynomial.bits();
    let ((mut a, mut u), (mut b, mut v)) = ((*gx, *gy), (f, Coordinate::ZERO));
    while a != Coordinate::ZERO {
        if a.bit(0) == 1 {
            if a.bit_length_vartime() < b.bit_length_vartime() {
                ((a, u), (b, v)) = ((b, v), (a, u));
            }
            (a, u) = (add(a, b), add(u, v));
        }
        (a, u) = (halve(a), halve(if u.bit(0) == 1 { add(u, f) } else { u }));
    }
    v.bit(0)
}

fn read_named(oid: Oid) -> Result<StatedCurve, Error> {
    let is_oid = |dotted: &str| Oid::new(dotted) == Ok(oid);
    if let Some(place) = NAMED_CURVES.iter().position(|curve| curve.oid.is_some_and(is_oid)) {
        return Ok(StatedCurve { oid: Some(oid), ..StatedCurve::named(place) });
    }
    let family = OTHER_CURVES.iter().find(|&&(arc, _)| is_under(oid, arc));
    Err(family.map_or(Error::KeyFileUnknownCurve, |&(_, error)| error))
}

/// The seed, which does not change the curve, is ignored.
fn read_explicit(sequence: Element<'_>) -> Result<StatedCurve, Error> {
    let [_version, field, curve, generator, n, ref optional @ ..] = sequence.fields()?[..] else {
        return Err(Error::KeyFileMalformed);
    };
    let polynomial = read_polynomial(field)?;
    let [a, b, ..] = curve.fields()?[..] else { return Err(Error::KeyFileMalformed) };
    let cofactor = optional.first().filter(|field| field.tag == INTEGER);
    let mut parameters = CurveDefinition {
        polynomial: &polynomial,
        a: &a.octets(OCTET_STRING)?,
        b: &b.octets(OCTET_STRING)?,
        gx: &[],
        gy: &[],
        n: n.decode::<UintRef<'_>>()?.as_bytes(),
        cofactor: cofactor.map_or(Ok(0), |cofactor| cofactor.decode())?,
    }
    .parameters()?;
    let Parameters { polynomial, b, n, .. } = parameters;
    if n.bit(0) == 0 && OAKLEY_GROUPS.contains(&(polynomial.degree(), b)) {
        return Err(Error::CurveCompositeOrder);
    }
    // Every such curve has an even cofactor. Programs that do not know it write 0 or 1.
    if parameters.cofactor <= 1 {
        parameters.cofactor = cofactor_of(&parameters).ok_or(Error::KeyFileNoCofactor)?;
    }

    let generator = parse_point(&parameters, &generator.octets(OCTET_STRING)?);
    let (gx, y) = generator.map_err(|_| Error::CurveGenerator)?;
    let (gy, compression_bit) = match y {
        Ordinate::Full(gy) | Ordinate::Hybrid(gy, _) => (gy, None),
        Ordinate::Compressed(bit) => (Coordinate::ZERO, Some(bit)),
    };
    let parameters = Parameters { gx, gy, ..parameters };
    if matches!(y, Ordinate::Hybrid(_, bit) if bit != generator_bit_vartime(&parameters)) {
        return Err(Error::CurveGenerator);
    }
    let stated = StatedCurve { compression_bit, ..StatedCurve::explicit(&parameters) };
    let named = NAMED_CURVES.iter().position(|named| stated.is(&named.parameters));
    Ok(named.map_or(stated, StatedCurve::named))
}

/// The integer nearest to (q + 1)/n, if it fits. For n > 4√q, no other h puts h·n within the Hasse bound.
pub fn cofactor_of(Parameters { polynomial, n, .. }: &Parameters) -> Option<u64> {
    let (q, n): (U640, U640) = (U640::ONE.shl_vartime(polynomial.degree() as u32), to_uint(n));
    let rounded_up = q.wrapping_add(&U640::ONE).wrapping_add(&n.shr_vartime(1));
    let cofactor = from_uint(&rounded_up.wrapping_div_vartime(&NonZero::new(n).into_option()?));
    (cofactor.bit_length_vartime() <= 64).then_some(cofactor.0[0])
}

/// The exponents, in no order.
fn read_polynomial(field: Element<'_>) -> Result<Vec<usize>, Error> {
    let [kind, field] = field.fields()?[..] else { return Err(Error::KeyFileMalformed) };
    match kind.decode()? {
        BINARY_FIELD => {}
        PRIME_FIELD => return Err(Error::KeyFilePrimeCurve),
        _ => return Err(Error::KeyFileMalformed),
    }
    let [degree, basis, ref taps @ ..] = field.fields()?[..] else {
        return Err(Error::KeyFileMalformed);
    };
    let taps = match (basis.decode()?, taps) {
        (NORMAL_BASIS, _) => return Err(Error::KeyFileNormalBasis),
        (TRINOMIAL_BASIS, [_]) => taps.to_vec(),
        (PENTANOMIAL_BASIS, [three]) => three.fields()?,
        _ => return Err(Error::KeyFileMalformed),
    };
    let exponent = |element: &Element<'_>| element.decode::<u16>().map(usize::from);
    let mut exponents = alloc::vec![exponent(&degree)?, 0];
    for tap in &taps {
        exponents.push(exponent(tap)?);
    }
    let is_degree_highest = exponents[2..].iter().all(|&tap| tap < exponents[0]);
    if is_degree_highest { Ok(exponents) } else { Err(Error::KeyFileMalformed) }
}

/// With no seed, and with the cofactor.
pub fn write_explicit(curve: &StatedCurve) -> Result<Buffer, Error> {
    let parameters = &curve.parameters;
    let Parameters { polynomial, a, b, n, cofactor, .. } = parameters;
    let small = |exponent: usize| integer(&exponent.to_be_bytes());
    let (basis, taps) = match polynomial.taps().collect::<Vec<_>>()[..] {
        [k, 0] => (TRINOMIAL_BASIS, small(k)),
        [k3, k2, k1, 0] => {
            (PENTANOMIAL_BASIS, element(Tag::Sequence, &[&small(k1), &small(k2), &small(k3)]))
        }
        _ => return Err(Error::PolynomialNotWritable),
    };
    let field = element(Tag::Sequence, &[&small(polynomial.degree()), &identifier(basis), &taps]);
    let coefficient =
        |value| element(Tag::OctetString, &[&Bytes::from_number(value, parameters.field_bytes())]);
    Ok(element(
        Tag::Sequence,
        &[
            &integer(&[1]),
            &identified(BINARY_FIELD, &field),
            &element(Tag::Sequence, &[&coefficient(a), &coefficient(b)]),
            &element(Tag::OctetString, &[&curve.generator()]),
            &integer(&n.to_be_bytes()),
            &integer(&cofactor.to_be_bytes()),
        ],
    ))
}
