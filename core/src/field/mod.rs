//! What is built on any [`Field`](crate::low::Field): inversion, square roots, traces and linear maps.

mod gf;
mod inversion;
mod linear_map;

pub use gf::{Gf, Roots, odd_half_trace};
pub use inversion::{Invert, Inverter, invert_all_by};
pub use linear_map::LinearMap;
