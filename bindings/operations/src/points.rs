//! Points. JavaScript keeps each in core's own form, which is never validated again.

use crate::agreement::point_format;
use crate::call::{Call, Result};
use crate::scalars::read_scalar;
use binary_curves::{Curve, Point};

fn read_point<'c>(call: &mut Call, curve: &'c Curve) -> Result<Point<'c>> {
    Ok(Point::from_wire(curve, call.array()?))
}

fn write_point(call: &mut Call, point: &Point) -> Result {
    call.write(&point.to_wire())
}

pub fn point_base(call: &mut Call, curve: &Curve) -> Result {
    write_point(call, &Point::generator(curve))
}

/// Fields: a point in SEC 1 form.
pub fn point_from_bytes(call: &mut Call, curve: &Curve) -> Result {
    let point = Point::from_bytes(curve, call.field()?)?;
    write_point(call, &point)
}

/// Fields: a point.
pub fn point_to_bytes(call: &mut Call, curve: &Curve, format: u32) -> Result {
    let bytes = read_point(call, curve)?.to_bytes(point_format(format)?);
    call.write(&bytes)
}

/// Fields: two points.
pub fn point_add(call: &mut Call, curve: &Curve) -> Result {
    let sum = read_point(call, curve)?.add(&read_point(call, curve)?)?;
    write_point(call, &sum)
}

/// Fields: a point.
pub fn point_negate(call: &mut Call, curve: &Curve) -> Result {
    let negative = read_point(call, curve)?.negate();
    write_point(call, &negative)
}

/// Fields: a point and a scalar.
pub fn point_multiply(call: &mut Call, curve: &Curve) -> Result {
    let product = read_point(call, curve)?.multiply(&read_scalar(call, curve)?)?;
    write_point(call, &product)
}

/// Fields: a scalar.
pub fn point_multiply_base(call: &mut Call, curve: &Curve) -> Result {
    let product = Point::multiply_generator(&read_scalar(call, curve)?);
    write_point(call, &product)
}

/// Fields: two points. Writes 1 or 0.
pub fn point_equals(call: &mut Call, curve: &Curve) -> Result {
    let are_equal = read_point(call, curve)? == read_point(call, curve)?;
    call.write(&[are_equal.into()])
}
