//! What a back end may say about its processor. Nothing here changes a result, and all of it has a default.

use super::{Element, Mask, masked_sum};

/// Sixteen constant-time lookups at once, in a table that is kept in groups of sixteen entries.
#[derive(Clone, Copy)]
pub struct Gather<E> {
    /// Puts one group into the form that `look_up` reads.
    pub arrange: fn(group: &mut [E; 16]),
    /// Sets each `found[i]` to entry `indices[i]`, or to zero for an index past the end.
    pub look_up: fn(groups: &[[E; 16]], indices: &[u8; 16], found: &mut [E; 16]),
}

/// The costs and instructions of a [`Field`](super::Field) whose elements are `E`.
pub trait Tuning<E: Element> {
    /// Whether a product is cheaper than a pass over a table. It tips the choice of algorithms.
    const PRODUCTS_IN_HARDWARE: bool = false;
    /// Whether a pair of products or squares costs no more than one.
    const PAIRS_ARE_FREE: bool = false;
    /// Present where sixteen table lookups at once beat sixteen scans. Such a field has one lane.
    const GATHER: Option<Gather<E>> = None;

    /// Runs a formula in one function that may use the back end's instructions, so that its additions
    /// use them too. Mark the closure `#[inline(always)]`.
    #[inline(always)]
    fn fused<T>(&self, formula: impl FnOnce() -> T) -> T {
        formula()
    }

    /// The sum of rows of `K` elements, each where its mask is set: a pass over a table.
    /// It is fastest if a row's elements are next to each other in memory.
    #[inline(always)]
    fn masked_sum<'a, const K: usize>(
        &self,
        rows: impl Iterator<Item = (Mask<E>, [&'a E; K])>,
    ) -> [E; K] {
        masked_sum(rows)
    }

    /// The even bits of `low`, then those of `high`.
    #[inline(always)]
    fn join_even_bits(&self, low: u64, high: u64) -> u64 {
        join_even_bits(low, high)
    }
}

/// The even bits of `low`, then those of `high`. It interleaves the two, and undoes a perfect shuffle.
#[inline(always)]
pub fn join_even_bits(low: u64, high: u64) -> u64 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    const SWAPS: [(u32, u64); 5] = [
        (1, 0x2222_2222_2222_2222),
        (2, 0x0c0c_0c0c_0c0c_0c0c),
        (4, 0x00f0_00f0_00f0_00f0),
        (8, 0x0000_ff00_0000_ff00),
        (16, 0x0000_0000_ffff_0000),
    ];
    let mut word = low & EVEN | (high & EVEN) << 1;
    for (distance, mask) in SWAPS {
        let difference = (word ^ word >> distance) & mask;
        word ^= difference | difference << distance;
    }
    word
}
