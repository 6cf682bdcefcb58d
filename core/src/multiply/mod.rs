//! Scalar multiplications, and their two-way splits. They run in constant time, but for public scalars.
//!
//! Points must be in the subgroup, and scalars below 2^bitlen(n). Where a function takes a slice of
//! scalars or digits, it has one for each lane of the field.

pub mod comb;
pub mod halve_and_double;
pub mod halving;
pub mod ladder;
pub mod tau_adic;
pub mod tau_naf;
