//! A curve as a file states it, and the explicit parameters of SEC 1 §C.2.

use crate::curve::{Affine, Ordinate, PointFormat, parse_point, write_point};
use crate::error::{Error, Result, require};
use crate::low::{Bytes, Coordinate};
use crate::params::named::NamedCurve;
use crate::params::{CurveDefinition, Parameters};
use crate::scalar::{from_uint, to_uint};
use alloc::vec::Vec;
use crypto_bigint::{NonZero, U640};
use formats::ber::{Element, INTEGER, OCTET_STRING, tagged};
use formats::secret::{Buffer, are_equal};
use formats::write::{identified, identifier, integer, octets, sequence};
use formats::{Oid, UintRef};

const PRIME_FIELD: Oid = Oid::new_unwrap("1.2.840.10045.1.1");
const BINARY_FIELD: Oid = Oid::new_unwrap("1.2.840.10045.1.2");
const NORMAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.1");
const TRINOMIAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.2");
const PENTANOMIAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.3");

/// The degree and b of RFC 2409's two groups.
const OAKLEY_GROUPS: [(usize, Coordinate); 2] =
    [(155, Coordinate::from_hex("7338f")), (185, Coordinate::from_hex("1ee9"))];

pub struct StatedCurve {
    /// Unchecked, unless the curve is named.
    pub parameters: Parameters,
    /// By its OID, or else the first with these parameters.
    pub named: Option<&'static NamedCurve>,
    /// Empty, unless it is compressed and the curve is not named. Then `gx` and `gy` are zero.
    pub generator: Vec<u8>,
    /// The file's own statement, with which to write the key again.
    #[cfg(feature = "internals")]
    pub der: Vec<u8>,
}

impl StatedCurve {
    pub(crate) fn named(named: &'static NamedCurve, element: Element) -> Self {
        Self { named: Some(named), ..Self::explicit(named.parameters, Vec::new(), element) }
    }

    pub(crate) fn explicit(parameters: Parameters, generator: Vec<u8>, _element: Element) -> Self {
        Self {
            parameters,
            named: None,
            generator,
            #[cfg(feature = "internals")]
            der: _element.encoded.into(),
        }
    }

    /// Names it, if all its parameters are those of a known curve.
    pub(crate) fn among(mut self, known: &'static [NamedCurve]) -> Self {
        if let Some(named) = known.iter().find(|it| self.is(&it.parameters)) {
            (self.parameters, self.named, self.generator) =
                (named.parameters, Some(named), Vec::new());
        }
        self
    }

    /// Whether it states these parameters: all of them, the generator too.
    pub(super) fn is(&self, other: &Parameters) -> bool {
        if self.generator.is_empty() {
            return self.parameters == *other;
        }
        self.parameters == Parameters { gx: Coordinate::ZERO, gy: Coordinate::ZERO, ..*other }
            && spells_vartime(&self.generator, other, &Affine { x: other.gx, y: other.gy })
    }

    /// Whether it says all that `other` does.
    pub(super) fn includes(&self, other: &Self) -> bool {
        match self.generator.is_empty() {
            true => other.is(&self.parameters),
            false => self.generator == other.generator && self.parameters == other.parameters,
        }
    }
}

/// Whether the bytes are this public point in a format of SEC 1, or in DSTU 4145's, which is as wide as the field.
pub fn spells_vartime(bytes: &[u8], parameters: &Parameters, point: &Affine<Coordinate>) -> bool {
    let slope = || slope_vartime(parameters, point);
    if bytes.len() == parameters.field_bytes() {
        let terms = slope().0.into_iter().zip(parameters.polynomial.trace_mask().0);
        let trace = terms.map(|(word, mask)| (word & mask).count_ones()).sum::<u32>() as u8 & 1;
        let mut spelling = Bytes::from_number(&point.x, bytes.len()).to_vec();
        spelling.reverse();
        spelling[0] = spelling[0] & !1 | trace;
        return spelling == bytes;
    }
    let format = match bytes.first() {
        Some(4) => PointFormat::Uncompressed,
        Some(6 | 7) => PointFormat::Hybrid,
        _ => PointFormat::Compressed,
    };
    are_equal(&write_point(parameters, point, format, || slope().bit(0)), bytes)
}

/// y/x, by the binary form of Euclid's algorithm. A back end would double the size of the module that reads key files.
fn slope_vartime(parameters: &Parameters, point: &Affine<Coordinate>) -> Coordinate {
    let words = parameters.polynomial.degree() / 64 + 1;
    let halve =
        |a: &mut Coordinate| (0..words).for_each(|i| a.0[i] = a.0[i] >> 1 | a.0[i + 1] << 63);
    // Throughout, u·x = a·y and v·x = b·y modulo f. It ends with b = 1.
    let f = *parameters.polynomial.bits();
    let ((mut a, mut u), (mut b, mut v)) = ((point.x, point.y), (f, Coordinate::ZERO));
    while a != Coordinate::ZERO {
        if a.bit(0) == 1 {
            if a.bit_length_vartime() < b.bit_length_vartime() {
                ((a, u), (b, v)) = ((b, v), (a, u));
            }
            (a, u) = (a ^ b, u ^ v);
        }
        u = if u.bit(0) == 1 { u ^ f } else { u };
        [&mut a, &mut u].into_iter().for_each(halve);
    }
    v
}

/// The seed, which does not change the curve, is ignored.
pub(crate) fn read_explicit(element: Element) -> Result<StatedCurve> {
    let ([_version, field, curve, generator, n], optional) = element.split()?;
    let ([kind, field], [a, b]) = (field.fields()?, curve.fields()?);
    let ([degree, basis], taps) = match kind.decode()? {
        BINARY_FIELD => field.split()?,
        PRIME_FIELD => return Err(Error::KeyFilePrimeCurve),
        _ => return Err(Error::KeyFileMalformed),
    };
    let taps = match (basis.decode()?, &taps[..]) {
        (NORMAL_BASIS, _) => return Err(Error::KeyFileNormalBasis),
        (TRINOMIAL_BASIS | PENTANOMIAL_BASIS, &[taps]) => taps,
        _ => return Err(Error::KeyFileMalformed),
    };
    let cofactor = tagged(&optional, INTEGER).map_or(Ok(0), Element::decode)?;
    let (a, b) = (a.octets(OCTET_STRING)?, b.octets(OCTET_STRING)?);
    let parameters = read_numbers([degree, taps, n], [&a, &b], cofactor)?;
    let is_oakley = OAKLEY_GROUPS.contains(&(parameters.polynomial.degree(), parameters.b));
    require(!is_oakley || parameters.n.bit(0) == 1, Error::CurveCompositeOrder)?;
    let generator = generator.octets(OCTET_STRING)?.to_vec();
    let (x, y) = parse_point(&parameters, &generator).or(Err(Error::CurveGenerator))?;
    let (Ordinate::Full(y) | Ordinate::Hybrid(y, _)) = y else {
        return Ok(StatedCurve::explicit(parameters, generator, element));
    };
    require(spells_vartime(&generator, &parameters, &Affine { x, y }), Error::CurveGenerator)?;
    Ok(StatedCurve::explicit(Parameters { gx: x, gy: y, ..parameters }, Vec::new(), element))
}

/// All but the generator. `taps` is one INTEGER, or a SEQUENCE of them.
pub fn read_numbers([m, taps, n]: [Element; 3], [a, b]: [&[u8]; 2], h: u64) -> Result<Parameters> {
    let taps = if taps.tag == INTEGER { alloc::vec![taps] } else { taps.split::<0>()?.1 };
    let mut exponents = alloc::vec![0];
    for exponent in taps.iter().chain([&m]) {
        exponents.push(exponent.decode::<u16>()?.into());
    }
    let (polynomial, n) = (&exponents[..], n.decode::<UintRef>()?.as_bytes());
    let stated =
        CurveDefinition { polynomial, a, b, gx: &[], gy: &[], n, cofactor: h }.parameters()?;
    require(exponents.last() == Some(&stated.polynomial.degree()), Error::KeyFileMalformed)?;
    // Every such curve has an even cofactor. Programs that do not know it write 0 or 1.
    let cofactor = if h > 1 { h } else { cofactor_of(&stated).ok_or(Error::KeyFileNoCofactor)? };
    Ok(Parameters { cofactor, ..stated })
}

/// The integer nearest to (q + 1)/n, if it fits. For n > 4√q, no other h puts h·n within the Hasse bound.
fn cofactor_of(Parameters { polynomial, n, .. }: &Parameters) -> Option<u64> {
    let (q, n): (U640, U640) = (U640::ONE.shl_vartime(polynomial.degree() as u32), to_uint(n));
    let rounded_up = q.wrapping_add(&U640::ONE).wrapping_add(&n.shr_vartime(1));
    let cofactor = from_uint(&rounded_up.wrapping_div_vartime(&NonZero::new(n).into_option()?));
    (cofactor.bit_length_vartime() <= 64).then_some(cofactor.0[0])
}

/// With no seed, and with the cofactor.
pub(crate) fn write_explicit(parameters: &Parameters) -> Result<Buffer> {
    let Parameters { polynomial, a, b, gx: x, gy: y, n, cofactor } = *parameters;
    let small = |exponent: usize| integer(&exponent.to_be_bytes());
    let (basis, taps) = match polynomial.taps().collect::<Vec<_>>()[..] {
        [k, 0] => (TRINOMIAL_BASIS, small(k)),
        [k3, k2, k1, 0] => (PENTANOMIAL_BASIS, sequence(&[&small(k1), &small(k2), &small(k3)])),
        _ => return Err(Error::PolynomialNotWritable),
    };
    let field = sequence(&[&small(polynomial.degree()), &identifier(basis), &taps]);
    let [a, b] = [a, b].map(|value| octets(&Bytes::from_number(&value, parameters.field_bytes())));
    let generator = write_point(parameters, &Affine { x, y }, PointFormat::Uncompressed, || 0);
    let [n, h] = [integer(&n.to_be_bytes()), integer(&cofactor.to_be_bytes())];
    let (field, curve) = (identified(BINARY_FIELD, &field), sequence(&[&a, &b]));
    Ok(sequence(&[&small(1), &field, &curve, &octets(&generator), &n, &h]))
}
