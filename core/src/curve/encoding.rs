//! Points as bytes, after SEC 1 §2.3.3 and ANSI X9.62.

use super::Affine;
use crate::error::Error;
use crate::low::{Bytes, Coordinate};
use crate::params::Parameters;
use crate::secret::reveal;
use crypto_bigint::Choice;

/// How a point is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointFormat {
    /// `04`, x, y.
    #[default]
    Uncompressed,
    /// `02` or `03`, x. The prefix holds the low bit of y/x.
    Compressed,
    /// `06` or `07`, x, y.
    Hybrid,
}

/// What an encoding says about y.
#[derive(Clone, Copy)]
pub enum Ordinate {
    Full(Coordinate),
    Compressed(u32),
    Hybrid(Coordinate, u32),
}

/// Checks the length, the prefix, and that the coordinates are below 2^m.
pub fn parse_point(parameters: &Parameters, bytes: &[u8]) -> Result<(Coordinate, Ordinate), Error> {
    let width = parameters.field_bytes();
    let (prefix, body) = match bytes {
        [0] => return Err(Error::PublicKeyInfinity),
        [prefix, body @ ..] if body.len() == width || body.len() == 2 * width => {
            (u32::from(*prefix), body)
        }
        _ => return Err(Error::PublicKeyLength),
    };
    let (x, y) =
        (Coordinate::from_be_bytes(&body[..width]), Coordinate::from_be_bytes(&body[width..]));
    // The form may show, but not the bit that comes with it.
    let has_form = |form: u32| reveal(Choice::from_u32_eq(prefix & !1, form));
    let ordinate = match body.len() == width {
        true if has_form(2) => Ordinate::Compressed(prefix & 1),
        false if has_form(6) => Ordinate::Hybrid(y, prefix & 1),
        false if reveal(Choice::from_u32_eq(prefix, 4)) => Ordinate::Full(y),
        _ => return Err(Error::PublicKeyPrefix),
    };
    let m = parameters.polynomial.degree();
    if reveal(x.fits(m) & y.fits(m)) { Ok((x, ordinate)) } else { Err(Error::PublicKeyCoordinate) }
}

pub fn write_point(
    parameters: &Parameters,
    point: &Affine<Coordinate>,
    format: PointFormat,
    compression_bit: impl FnOnce() -> u32,
) -> Bytes {
    let mut bytes = Bytes::from_slice(&[match format {
        PointFormat::Uncompressed => 4,
        PointFormat::Compressed => 2 | compression_bit() as u8,
        PointFormat::Hybrid => 6 | compression_bit() as u8,
    }]);
    bytes.push_number(&point.x, parameters.field_bytes());
    if format != PointFormat::Compressed {
        bytes.push_number(&point.y, parameters.field_bytes());
    }
    bytes
}
