//! Curves y² + xy = x³ + ax² + b as data: their parameters, and the named ones.

mod definition;
#[cfg(feature = "key-files")]
pub mod dstu4145;
pub mod named;
mod parameters;

pub use definition::CurveDefinition;
pub use parameters::Parameters;
