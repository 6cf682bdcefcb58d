//! What everything is made of: words, vectors, polynomials, elements, and the [`Field`] trait.

#[macro_use]
mod unroll;

mod bytes;
mod element;
mod field;
mod lazy;
mod mask;
mod polynomial;
mod step_products;
mod tuning;
pub(crate) mod vector;
mod words;

pub use bytes::Bytes;
pub use element::{Element, MOST_LANES, Poly};
pub use field::Field;
pub use lazy::Lazy;
pub use mask::{Mask, Selector, masked_sum};
pub use polynomial::{MAX_DEGREE, Polynomial};
pub use step_products::StepProducts;
pub use tuning::{Gather, Tuning, join_even_bits};
pub use vector::{Block, Vector};
pub use words::{Coordinate, Integer, Kind, Words};
