//! Field elements as plain polynomials, in the back end's vectors.

use super::{Block, Coordinate, Mask, Vector};
use core::ops::{Add, AddAssign};
use crypto_bigint::Choice;

/// The most lanes that any element has.
pub const MOST_LANES: usize = 4;

/// What can be done to an element without knowing its field.
///
/// An element has one lane, except in a batch, where each lane belongs to another multiplication.
pub trait Element: Copy + Send + Sync + 'static + Add<Output = Self> + AddAssign {
    type Vector: Vector;
    const ZERO: Self;
    const LANES: usize = Self::Vector::LANES;
    /// 64-bit words in each lane.
    const WORDS: usize;

    /// Each value must be of degree below m.
    fn from_lanes(value: impl Fn(usize) -> Coordinate) -> Self;
    /// The bits as they stand, which may be only partly reduced.
    fn lane(&self, index: usize) -> Coordinate;
    /// `self` where the mask is set, and zero elsewhere.
    fn masked(&self, mask: Mask<Self>) -> Self;
    /// The parity of the bits that the first lane shares with `other`.
    fn inner_product(&self, other: &Coordinate) -> Choice;

    #[inline(always)]
    fn from_words(words: &Coordinate) -> Self {
        Self::from_lanes(
            #[inline(always)]
            |_| *words,
        )
    }

    #[inline(always)]
    fn one() -> Self {
        Self::from_words(&Coordinate::ONE)
    }
}

/// A polynomial of `N` blocks, lowest first.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Poly<const N: usize, V = Block>(pub [V; N]);

impl<const N: usize, V: Vector> Element for Poly<N, V> {
    type Vector = V;
    const ZERO: Self = Self([V::ZERO; N]);
    const WORDS: usize = 2 * N;

    #[inline(always)]
    fn from_lanes(value: impl Fn(usize) -> Coordinate) -> Self {
        let mut poly = Self::ZERO;
        unroll!(i < N => poly.0[i] = V::from_lanes(
            #[inline(always)]
            |lane| {
                let words = value(lane).0;
                Block::from_words([words[2 * i], words[2 * i + 1]])
            },
        ));
        poly
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> Coordinate {
        let mut words = Coordinate::ZERO;
        unroll!(i < N => [words.0[2 * i], words.0[2 * i + 1]] = self.0[i].lane(index).words());
        words
    }

    #[inline(always)]
    fn masked(&self, mask: Mask<Self>) -> Self {
        let mut poly = *self;
        unroll!(i < N => poly.0[i] = poly.0[i] & mask.0);
        poly
    }

    #[inline(always)]
    fn inner_product(&self, other: &Coordinate) -> Choice {
        let (other, mut sum) = (Self::from_words(other), V::ZERO);
        unroll!(i < N => sum = sum ^ self.0[i] & other.0[i]);
        let [low, high] = sum.lane(0).words();
        Choice::from_u32_lsb((low ^ high).count_ones())
    }
}

impl<const N: usize, V: Vector> Add for Poly<N, V> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl<const N: usize, V: Vector> AddAssign for Poly<N, V> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        // Also where code is built for size, or a sum of table entries would go through memory.
        unroll!(i < N => self.0[i] = self.0[i] ^ other.0[i]);
    }
}
