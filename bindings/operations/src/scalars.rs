//! Integers mod n. Each field is a big-endian integer, which is reduced first.

use crate::call::{Call, Result};
use binary_curves::{Curve, Scalar};

pub fn read_scalar<'c>(call: &mut Call, curve: &'c Curve) -> Result<Scalar<'c>> {
    Ok(Scalar::reduce(curve, call.field()?))
}

pub fn scalar_reduce(call: &mut Call, curve: &Curve) -> Result {
    let reduced = read_scalar(call, curve)?;
    call.write(&reduced.to_bytes())
}

pub fn scalar_add(call: &mut Call, curve: &Curve) -> Result {
    let sum = read_scalar(call, curve)?.add(&read_scalar(call, curve)?)?;
    call.write(&sum.to_bytes())
}

pub fn scalar_multiply(call: &mut Call, curve: &Curve) -> Result {
    let product = read_scalar(call, curve)?.multiply(&read_scalar(call, curve)?)?;
    call.write(&product.to_bytes())
}

pub fn scalar_negate(call: &mut Call, curve: &Curve) -> Result {
    let negative = read_scalar(call, curve)?.negate();
    call.write(&negative.to_bytes())
}

pub fn scalar_invert(call: &mut Call, curve: &Curve) -> Result {
    let inverse = read_scalar(call, curve)?.invert()?;
    call.write(&inverse.to_bytes())
}
