use super::Multiples;
use crate::curve::{Affine, Projective};
use crate::low::{Coordinate, Integer};
use crate::scalar::Digits;
use crate::secret::Secrecy;
use alloc::boxed::Box;

/// A secret scalar and a public point.
pub type Agreement = (Integer, Affine<Coordinate>);

/// One of the two parts of a split multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Low,
    High,
}

/// How a curve multiplies, in constant time: by τ on Koblitz curves, and by the ladder on the others.
pub trait Strategy: Send + Sync {
    /// The x of k·P, for k ≠ 0.
    fn shared_x(&self, k: &Integer, p: &Affine<Coordinate>) -> Coordinate;
    fn multiply_public_point(&self, k: &Integer, p: &Affine<Coordinate>) -> Projective<Coordinate>;
    /// For a public scalar too.
    fn multiply_vartime(&self, k: &Integer, p: &Affine<Coordinate>) -> Projective<Coordinate>;
    fn multiply(&self, k: &Integer, p: &Projective<Coordinate>) -> Projective<Coordinate>;
    /// A table for a point that will be multiplied often, by scalars of this secrecy.
    /// `None` if n is too small for one.
    fn tabulate(&self, secrecy: Secrecy, p: &Affine<Coordinate>) -> Option<Box<dyn Multiples>>;
}

/// What only threads and workers ask of a [`Strategy`]: batches, and the halves of a split.
pub trait Teamwork: Send + Sync {
    /// The x of each k·P, with one inversion.
    fn shared_x_batch(&self, agreements: &[Agreement], out: &mut [Coordinate]);
    /// The number of digits that a split divides, and where its halves take equally long.
    /// That is 0 if the low half can take no digit at all.
    fn split_point(&self) -> (usize, usize);
    /// The digits of each [`Half`] of k. `at` is below their number, and is 0 if the balanced point is.
    fn split_digits(&self, k: &Integer, at: usize) -> [Digits; 2];
    /// The halves of k·P add up to it.
    fn multiply_half(
        &self,
        half: Half,
        at: usize,
        digits: &Digits,
        p: &Affine<Coordinate>,
    ) -> Projective<Coordinate>;
}
