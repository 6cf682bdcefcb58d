//! Curves that the caller defines.

use crate::call::{Call, Result};
use alloc::vec::Vec;
use binary_curves::CurveDefinition;
use binary_curves::internals::backend::kernel_name;
use binary_curves::internals::group::with_generator;
use binary_curves::internals::{Parameters, check_parameters};

pub(crate) type Wire = [u8; Parameters::WIRE_BYTES];

/// Each exponent is two bytes, and all numbers are big-endian. Writes the parameters in core's own form.
pub fn encode_curve(call: &mut Call, exponents: &[u8], cofactor: [u8; 8]) -> Result {
    let polynomial: Vec<usize> =
        exponents.as_chunks().0.iter().map(|&bytes| u16::from_be_bytes(bytes).into()).collect();
    let definition = CurveDefinition {
        polynomial: &polynomial,
        a: call.field()?,
        b: call.field()?,
        gx: call.field()?,
        gy: call.field()?,
        n: call.field()?,
        cofactor: u64::from_be_bytes(cofactor),
    };
    call.write(&definition.parameters()?.to_wire())
}

/// Writes the parameters with their generator, which may be in any point format.
pub fn complete_curve(call: &mut Call, parameters: &Wire, generator: &[u8]) -> Result {
    let parameters = with_generator(&Parameters::from_wire(parameters)?, generator)?;
    call.write(&parameters.to_wire())
}

/// If the parameters are sound, writes as fields the name of their
/// kernel, which may be empty, and then, big-endian, their security level, the width of their field, n and h.
pub fn check_curve(call: &mut Call, parameters: &Wire) -> Result {
    let parameters = Parameters::from_wire(parameters)?;
    check_parameters(&parameters)?;
    call.write_field(kernel_name(&parameters.polynomial).unwrap_or_default().as_bytes())?;
    call.write_field(&parameters.security_bits().to_be_bytes())?;
    call.write_field(&parameters.field_bytes().to_be_bytes())?;
    call.write_field(&parameters.n.to_be_bytes())?;
    call.write_field(&parameters.cofactor.to_be_bytes())
}
