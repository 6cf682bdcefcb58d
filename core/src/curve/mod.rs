//! Points: their forms, the group law, and their encodings.

mod coefficient;
mod encoding;
mod law;
mod point;

pub use coefficient::Coefficient;
pub use encoding::{Ordinate, PointFormat, parse_point, write_point};
pub use law::Law;
pub use point::{Affine, Fraction, Normal, POINT_WIRE_BYTES, Point, Projective};
