//! What is built on any [`Field`](crate::low::Field): inversion, traces and linear maps.

mod gf;
mod inversion;
mod linear_map;

pub use gf::*;
pub use inversion::*;
pub use linear_map::{LinearMap, multi_squaring_images};
