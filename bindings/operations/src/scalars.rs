//! Integers mod n. Each field is a big-endian integer, which is reduced first.

use crate::call::{Call, Result};
use binary_curves::{Curve, Scalar};

pub fn scalar_reduce(call: &mut Call, curve: &Curve, a: &[u8]) -> Result {
    call.write(&Scalar::reduce(curve, a).to_bytes())
}

pub fn scalar_add(call: &mut Call, curve: &Curve, a: &[u8], b: &[u8]) -> Result {
    call.write(&Scalar::reduce(curve, a).add(&Scalar::reduce(curve, b))?.to_bytes())
}

pub fn scalar_multiply(call: &mut Call, curve: &Curve, a: &[u8], b: &[u8]) -> Result {
    call.write(&Scalar::reduce(curve, a).multiply(&Scalar::reduce(curve, b))?.to_bytes())
}

pub fn scalar_negate(call: &mut Call, curve: &Curve, a: &[u8]) -> Result {
    call.write(&Scalar::reduce(curve, a).negate().to_bytes())
}

pub fn scalar_invert(call: &mut Call, curve: &Curve, a: &[u8]) -> Result {
    call.write(&Scalar::reduce(curve, a).invert()?.to_bytes())
}
