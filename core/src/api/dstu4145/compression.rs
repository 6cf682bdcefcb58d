//! The standard's compressed point: x, with Tr(y/x) in place of its low bit.
//!
//! That bit can be spared, as Tr(x) = Tr(a) for every point of odd order, and for odd m it changes the trace.

use super::from_le_bytes;
use crate::backend::{Backend, RuntimeField};
use crate::curve::Affine;
use crate::error::Error;
use crate::field::Invert;
use crate::group::with_generator;
use crate::low::{Bytes, Coordinate, Element, Field};
use crate::params::Parameters;

pub struct Compressor {
    field: RuntimeField,
    trace_mask: Coordinate,
    a: Coordinate,
}

impl Compressor {
    pub fn new(parameters: &Parameters) -> Result<Self, Error> {
        if parameters.polynomial.degree().is_multiple_of(2) {
            return Err(Error::DstuEvenDegree);
        }
        let trace_mask = parameters.polynomial.trace_mask();
        Ok(Self {
            field: RuntimeField::with_named_kernel(&parameters.polynomial, Backend::fastest()),
            trace_mask,
            a: parameters.a,
        })
    }

    pub fn compress(&self, point: &Affine<Coordinate>) -> Coordinate {
        with_low_bit(point.x, self.slope_trace(point))
    }

    /// `with_x` validates an x, and gives either of its points. The other is its negative, and as valid.
    pub fn decompress_vartime(
        &self,
        compressed: &Coordinate,
        with_x: impl FnOnce(&Coordinate) -> Result<Affine<Coordinate>, Error>,
    ) -> Result<Affine<Coordinate>, Error> {
        let even = with_low_bit(*compressed, 0);
        let point = with_x(&with_low_bit(even, self.trace(&(even ^ self.a))))?;
        Ok(if self.slope_trace(&point) == compressed.bit(0) { point } else { negate(&point) })
    }

    /// Tr(y/x), which differs between a point and its negative.
    fn slope_trace(&self, point: &Affine<Coordinate>) -> u32 {
        let (field, Affine { x, y }) = (&self.field, point.map(Element::from_words));
        self.trace(&field.words(&field.mul(&y, &field.invert(&x))))
    }

    fn trace(&self, value: &Coordinate) -> u32 {
        let element = <RuntimeField as Field>::Element::from_words(value);
        element.inner_product(&self.trace_mask).to_u8().into()
    }
}

/// Completes parameters with a generator that is compressed, by the standard or by SEC 1, or that is empty as they have
/// one. They must still pass `check_parameters`.
pub fn with_compressed_generator(
    stated: &Parameters,
    generator: &[u8],
) -> Result<Parameters, Error> {
    if generator.len() != stated.field_bytes() {
        return if generator.is_empty() { Ok(*stated) } else { with_generator(stated, generator) };
    }
    let compressor = Compressor::new(stated)?;
    let Affine { x: gx, y: gy } =
        compressor.decompress_vartime(&from_le_bytes(generator), |x| {
            let mut encoded = Bytes::from_slice(&[2]);
            encoded.push_number(x, stated.field_bytes());
            with_generator(stated, &encoded).map(|it| Affine { x: it.gx, y: it.gy })
        })?;
    Ok(Parameters { gx, gy, ..*stated })
}

pub fn negate(&Affine { x, y }: &Affine<Coordinate>) -> Affine<Coordinate> {
    Affine { x, y: x ^ y }
}

fn with_low_bit(mut value: Coordinate, bit: u32) -> Coordinate {
    value.0[0] = value.0[0] & !1 | u64::from(bit);
    value
}
