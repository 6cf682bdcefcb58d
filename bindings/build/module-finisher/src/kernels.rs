//! The kernel modules, one for each named polynomial.

use binary_curves_kernel_generator::{Kernel, Swizzle};

include!("../../../../core/src/backend/tuned_polynomials.rs");

macro_rules! list {
    ($($module:ident $name:ident $integer:ident $exponents:tt;)*) => {
        &[$((stringify!($module), &$exponents)),*]
    };
}
const POLYNOMIALS: &[&[(&str, &[usize])]] =
    &[tuned_polynomials!(list), other_named_polynomials!(list), dstu_polynomials!(list)];

/// Each kernel's name and module, with a memory of so many pages at first and at most.
pub fn all(pages: [u64; 2]) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let generate = move |(name, exponents)| {
        (name, Kernel::new(name, exponents, Swizzle::Relaxed).module(pages))
    };
    POLYNOMIALS.concat().into_iter().map(generate)
}
