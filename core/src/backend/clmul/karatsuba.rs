//! Unreduced products. Every bound is known when compiling, so the loops unroll and the arrays vanish.

use super::Instructions;
use crate::low::Vector;

/// Blocks in the largest product.
pub const WIDE: usize = 10;

/// A polynomial as the sum of blocks that start at even words and blocks that start at odd ones.
/// Keeping them apart leaves one shuffle for each block, at the end.
#[derive(Clone, Copy)]
pub struct Wide<V> {
    even: [V; WIDE],
    odd: [V; WIDE],
}

impl<V: Vector> Wide<V> {
    pub const ZERO: Self = Self { even: [V::ZERO; WIDE], odd: [V::ZERO; WIDE] };

    /// Adds `block` times x^(64·word).
    #[inline(always)]
    pub fn add(&mut self, word: usize, block: V) {
        let blocks = if word.is_multiple_of(2) { &mut self.even } else { &mut self.odd };
        blocks[word / 2] = blocks[word / 2] ^ block;
    }

    #[inline(always)]
    pub fn blocks(&self) -> [V; WIDE] {
        let mut blocks = self.even;
        unroll!(i < WIDE => {
            let below = if i == 0 { V::ZERO } else { self.odd[i.saturating_sub(1)] };
            blocks[i] = blocks[i] ^ below.straddle(self.odd[i]);
        });
        blocks
    }

    #[inline(always)]
    pub fn square<I: Instructions<Vector = V>, const N: usize>(
        cpu: I,
        words: usize,
        a: &[V; N],
    ) -> Self {
        let mut wide = Self::ZERO;
        unroll!(word < 2 * N => if word < words {
            wide.even[word] = cpu.clmul(a[word / 2], word % 2, a[word / 2], word % 2);
        });
        wide
    }

    /// The sum of the `K` products a\[k\]·b\[k\] of `words` words each, by Karatsuba at two levels:
    /// N(N + 1)/2 block products, of three word products each. The K share the recombination.
    #[inline(always)]
    pub fn product<I: Instructions<Vector = V>, const N: usize, const K: usize>(
        cpu: I,
        words: usize,
        a: [&[V; N]; K],
        b: [&[V; N]; K],
    ) -> Self {
        // The coefficients of the products of the low words, of the high words, and of their sums.
        let mut sums = [[V::ZERO; 3]; WIDE];
        // a_i·b_j + a_j·b_i = (a_i + a_j)(b_i + b_j) + a_i·b_i + a_j·b_j. So each a_i·b_i goes into the N sums
        // from i upward, which running totals from both ends do in 2N additions.
        let (mut diagonal, mut from_below, mut from_above) =
            ([[V::ZERO; 3]; N], [V::ZERO; 3], [V::ZERO; 3]);
        unroll!(i < N => {
            diagonal[i] = block_products(cpu, a, b, i, None, 2 * i + 1 < words);
            accumulate(&mut from_below, diagonal[i]);
            sums[i] = from_below;
        });
        unroll!(i < N - 1 => {
            accumulate(&mut from_above, diagonal[N - 1 - i]);
            sums[2 * N - 2 - i] = from_above;
        });
        unroll!(i < N => unroll!(j < N => if j < i {
            accumulate(&mut sums[i + j], block_products(cpu, a, b, i, Some(j), true));
        }));
        let mut wide = Self::ZERO;
        unroll!(k < 2 * N - 1 => {
            let [low, high, both] = sums[k];
            wide.add(2 * k, low);
            wide.add(2 * k + 1, both ^ low ^ high);
            wide.add(2 * k + 2, high);
        });
        wide
    }
}

#[inline(always)]
fn accumulate<V: Vector>(sum: &mut [V; 3], term: [V; 3]) {
    *sum = [sum[0] ^ term[0], sum[1] ^ term[1], sum[2] ^ term[2]];
}

/// The three word products of block `i` (plus block `j`), summed over all `K` pairs of operands.
#[inline(always)]
fn block_products<I: Instructions, const N: usize, const K: usize>(
    cpu: I,
    a: [&[I::Vector; N]; K],
    b: [&[I::Vector; N]; K],
    i: usize,
    j: Option<usize>,
    has_high_word: bool,
) -> [I::Vector; 3] {
    let mut sum = [I::Vector::ZERO; 3];
    for k in 0..K {
        let (a, b) = (a[k], b[k]);
        let (mut x, mut y) = (a[i], b[i]);
        let (mut x_both, mut y_both) = (x ^ x.straddle(x), y ^ y.straddle(y));
        if let Some(j) = j {
            (x, x_both) = (x ^ a[j], x_both ^ (a[j] ^ a[j].straddle(a[j])));
            (y, y_both) = (y ^ b[j], y_both ^ (b[j] ^ b[j].straddle(b[j])));
        }
        let low = cpu.clmul(x, 0, y, 0);
        accumulate(
            &mut sum,
            if has_high_word {
                [low, cpu.clmul(x, 1, y, 1), cpu.clmul(x_both, 0, y_both, 0)]
            } else {
                [low, I::Vector::ZERO, low]
            },
        );
    }
    sum
}
