//! Points. JavaScript keeps each in core's own form, which is never validated again.

use crate::call::{Call, Result};
use binary_curves::{Curve, Point, PointFormat, Scalar};

type Wire = [u8; Point::WIRE_BYTES];

pub fn point_base(call: &mut Call, curve: &Curve) -> Result {
    call.write(&Point::generator(curve).to_wire())
}

/// Reads a point in SEC 1 form.
pub fn point_from_bytes(call: &mut Call, curve: &Curve, encoding: &[u8]) -> Result {
    call.write(&Point::from_bytes(curve, encoding)?.to_wire())
}

pub fn point_to_bytes(call: &mut Call, curve: &Curve, p: &Wire, format: PointFormat) -> Result {
    call.write(&Point::from_wire(curve, p).to_bytes(format))
}

pub fn point_add(call: &mut Call, curve: &Curve, p: &Wire, q: &Wire) -> Result {
    call.write(&Point::from_wire(curve, p).add(&Point::from_wire(curve, q))?.to_wire())
}

pub fn point_negate(call: &mut Call, curve: &Curve, p: &Wire) -> Result {
    call.write(&Point::from_wire(curve, p).negate().to_wire())
}

pub fn point_multiply(call: &mut Call, curve: &Curve, p: &Wire, k: &[u8]) -> Result {
    call.write(&Point::from_wire(curve, p).multiply(&Scalar::reduce(curve, k))?.to_wire())
}

pub fn point_multiply_base(call: &mut Call, curve: &Curve, k: &[u8]) -> Result {
    call.write(&Point::multiply_generator(&Scalar::reduce(curve, k)).to_wire())
}

/// Writes 1 or 0.
pub fn point_equals(call: &mut Call, curve: &Curve, p: &Wire, q: &Wire) -> Result {
    call.write(&[(Point::from_wire(curve, p) == Point::from_wire(curve, q)).into()])
}
