//! Choices among elements that leave no trace in branches or addresses.

use super::{Block, Element, Vector};
use core::hint::black_box;
use crypto_bigint::Choice;

/// A small secret number for each lane.
#[derive(Clone, Copy)]
pub struct Selector<E: Element>(E::Vector);

impl<E: Element> Selector<E> {
    #[inline(always)]
    pub fn new(value: impl Fn(usize) -> u32) -> Self {
        // The barrier hides that all words are equal. Knowing it, a compiler compares one and branches.
        Self(black_box(Self::spread(value)))
    }

    #[inline(always)]
    pub fn equals(self, value: u32) -> Mask<E> {
        Mask(self.0.equal_words(Self::spread(
            #[inline(always)]
            |_| value,
        )))
    }

    /// A mask for each bit of the number, lowest first.
    #[inline(always)]
    pub fn bits(self) -> impl Iterator<Item = Mask<E>> {
        let (mut rest, one) = (self.0, Vector::splat([0x1_0000_0001; 2]));
        (0..32).map(
            #[inline(always)]
            move |_| {
                let mask = Mask((rest & one).equal_words(one));
                rest = rest.shift_words_right(1);
                mask
            },
        )
    }

    #[inline(always)]
    fn spread(value: impl Fn(usize) -> u32) -> E::Vector {
        Vector::from_lanes(
            #[inline(always)]
            |lane| Block::from_quarter(value(lane)),
        )
    }
}

/// A secret yes or no for each lane.
#[derive(Clone, Copy)]
pub struct Mask<E: Element>(pub E::Vector);

impl<E: Element> Mask<E> {
    #[inline(always)]
    pub fn all() -> Self {
        Self(Vector::splat([!0; 2]))
    }

    /// Set where the bit is 1.
    #[inline(always)]
    pub fn from_bits(bit: impl Fn(usize) -> u32) -> Self {
        Selector::new(bit).equals(1)
    }

    #[inline(always)]
    pub fn from_choice(choice: Choice) -> Self {
        Self::from_bits(|_| choice.to_u8().into())
    }
}

/// The plain form of [`Tuning::masked_sum`](super::Tuning::masked_sum).
#[inline(always)]
pub fn masked_sum<'a, E: Element, const K: usize>(
    rows: impl Iterator<Item = (Mask<E>, [&'a E; K])>,
) -> [E; K] {
    let mut sums = [E::ZERO; K];
    for (mask, row) in rows {
        unroll!(k < K => sums[k] += row[k].masked(mask));
    }
    sums
}
