use super::Parameters;
use crate::error::Error;
use crate::low::{Coordinate, Kind, MAX_DEGREE, Polynomial, Words};

/// The input of [`Curve::define`](crate::Curve::define). Numbers are big-endian.
#[derive(Clone, Copy, Debug)]
pub struct CurveDefinition<'a> {
    /// The exponents of the field polynomial, such as `[163, 7, 6, 3, 0]`.
    pub polynomial: &'a [usize],
    /// The coefficient of x².
    pub a: &'a [u8],
    /// The constant term, which is not zero.
    pub b: &'a [u8],
    /// The generator's x.
    pub gx: &'a [u8],
    /// The generator's y.
    pub gy: &'a [u8],
    /// The generator's order, which is prime.
    pub n: &'a [u8],
    /// The number of points over n.
    pub cofactor: u64,
}

impl CurveDefinition<'_> {
    internal! {
        /// Checks only that the numbers fit.
        fn parameters(&self) -> Result<Parameters, Error> {
            Ok(Parameters {
                polynomial: polynomial(self.polynomial).ok_or(Error::CurveDegree)?,
                a: number(self.a).ok_or(Error::CurveCoefficient)?,
                b: number(self.b).ok_or(Error::CurveCoefficient)?,
                gx: number(self.gx).ok_or(Error::CurveCoefficient)?,
                gy: number(self.gy).ok_or(Error::CurveCoefficient)?,
                n: number(self.n).ok_or(Error::CurveHasseBound)?,
                cofactor: self.cofactor,
            })
        }
    }
}

fn polynomial(exponents: &[usize]) -> Option<Polynomial> {
    let mut bits = Coordinate::ZERO;
    for &exponent in exponents {
        if exponent > MAX_DEGREE || bits.bit(exponent) == 1 {
            return None;
        }
        bits = bits.with_bit(exponent);
    }
    Polynomial::new(bits)
}

fn number<K: Kind>(bytes: &[u8]) -> Option<Words<K>> {
    let digits = &bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..];
    (digits.len() <= Words::<K>::BYTES).then(|| Words::from_be_bytes(digits))
}
