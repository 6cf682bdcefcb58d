//! Reduction to whole words. With W = ⌈m/64⌉, x^(64W) equals the tail (f − x^m)·x^(64W − m), so each
//! fold replaces the words from W upward by their product with the tail.

use super::Instructions;
use super::karatsuba::{WIDE, Wide};
use crate::backend::Tuned;
use crate::low::{Poly, Vector};

/// Exponent number `index` of the tail, from the top.
pub const fn tail_exponent<P: Tuned>(index: usize) -> usize {
    P::EXPONENTS[index + 1] + 64 * P::WORDS - P::EXPONENTS[0]
}

const fn tail_words<P: Tuned>() -> [u64; 3] {
    let (mut words, mut index) = ([0; 3], 0);
    while index < P::EXPONENTS.len() - 1 {
        words[tail_exponent::<P>(index) / 64] |= 1 << (tail_exponent::<P>(index) % 64);
        index += 1;
    }
    words
}

/// The words that are still to be folded after `folds` folds of a product.
pub const fn excess_words<P: Tuned>(folds: usize) -> usize {
    let gain = 64 * P::WORDS - tail_exponent::<P>(0);
    (64 * P::WORDS - 1).saturating_sub(folds * gain).div_ceil(64)
}

/// Shifts win on a trinomial and products on a pentanomial, by the benchmark's `--section reductions`.
#[inline(always)]
pub fn reduce<I: Instructions, P: Tuned, const N: usize>(
    cpu: I,
    product: Wide<I::Vector>,
) -> Poly<N, I::Vector> {
    if const { P::EXPONENTS.len() == 3 } {
        reduce_by::<ShiftAndAdd, I, P, N>(cpu, product)
    } else {
        reduce_by::<MultiplyAndAdd, I, P, N>(cpu, product)
    }
}

#[inline(always)]
pub fn reduce_by<F: Fold, I: Instructions, P: Tuned, const N: usize>(
    cpu: I,
    product: Wide<I::Vector>,
) -> Poly<N, I::Vector> {
    const { assert!(excess_words::<P>(4) == 0, "the polynomial needs more folds") };
    let mut blocks = product.blocks();
    macro_rules! folds {
        ($($done:literal)*) => {$(
            if const { excess_words::<P>($done) > 0 } {
                let (mut sum, low) = (Wide::ZERO, low_words::<_, P, N>(&blocks));
                unroll!(i < N => sum.add(2 * i, low.0[i]));
                F::add_excess::<I, P, $done>(cpu, &mut sum, &blocks);
                blocks = sum.blocks();
            }
        )*};
    }
    folds!(0 1 2 3);
    low_words::<_, P, N>(&blocks)
}

#[inline(always)]
pub fn low_words<V: Vector, P: Tuned, const N: usize>(blocks: &[V; WIDE]) -> Poly<N, V> {
    let mut low = [V::ZERO; N];
    unroll!(i < N => low[i] = blocks[i]);
    if P::WORDS % 2 == 1 {
        low[N - 1] = low[N - 1] & V::splat([!0, 0]);
    }
    Poly(low)
}

/// A way to multiply by the tail.
pub trait Fold {
    /// Adds the tail times the words that are in excess after `DONE` folds.
    fn add_excess<I: Instructions, P: Tuned, const DONE: usize>(
        cpu: I,
        sum: &mut Wide<I::Vector>,
        blocks: &[I::Vector; WIDE],
    );
}

pub struct MultiplyAndAdd;
pub struct ShiftAndAdd;

impl Fold for MultiplyAndAdd {
    #[inline(always)]
    fn add_excess<I: Instructions, P: Tuned, const DONE: usize>(
        cpu: I,
        sum: &mut Wide<I::Vector>,
        blocks: &[I::Vector; WIDE],
    ) {
        let tail = const { tail_words::<P>() };
        unroll!(i < excess_words::<P>(DONE) => {
            let word = P::WORDS + i;
            unroll!(j < 3 => if tail[j] != 0 {
                sum.add(i + j, cpu.clmul(blocks[word / 2], word % 2, Vector::splat([tail[j], 0]), 0));
            });
        });
    }
}

impl Fold for ShiftAndAdd {
    #[inline(always)]
    fn add_excess<I: Instructions, P: Tuned, const DONE: usize>(
        _: I,
        sum: &mut Wide<I::Vector>,
        blocks: &[I::Vector; WIDE],
    ) {
        if I::HAS_FUNNEL_SHIFT {
            unroll!(i < (excess_words::<P>(DONE) + tail_exponent::<P>(0).div_ceil(64)).div_ceil(2) => {
                unroll!(k < P::EXPONENTS.len() - 1 => {
                    let (word, bits) = (2 * i as isize - tail_exponent::<P>(k) as isize / 64, tail_exponent::<P>(k) % 64);
                    // The compiler makes one instruction of the two shifts.
                    let carried = excess_pair::<_, P>(blocks, word - 1).shift_words_right(63 - bits).shift_words_right(1);
                    sum.add(2 * i, excess_pair::<_, P>(blocks, word).shift_words_left(bits) ^ carried);
                });
            });
        } else {
            unroll!(i < excess_words::<P>(DONE).div_ceil(2) => {
                let excess = excess_pair::<_, P>(blocks, 2 * i as isize);
                unroll!(k < P::EXPONENTS.len() - 1 => add_shifted(sum, excess, 128 * i + tail_exponent::<P>(k)));
            });
        }
    }
}

/// Words `word` and `word + 1` of the part that is to be folded, with zeros below it.
#[inline(always)]
pub fn excess_pair<V: Vector, P: Tuned>(blocks: &[V; WIDE], word: isize) -> V {
    let first = P::WORDS.wrapping_add_signed(word);
    if word < -1 || first >= 2 * P::WORDS {
        return V::ZERO;
    }
    let pair = if first.is_multiple_of(2) {
        blocks[first / 2]
    } else {
        blocks[first / 2].straddle(blocks[first / 2 + 1])
    };
    if word == -1 { pair & V::splat([0, !0]) } else { pair }
}

/// Adds `block` times x^exponent.
#[inline(always)]
pub fn add_shifted<V: Vector>(sum: &mut Wide<V>, block: V, exponent: usize) {
    let (word, bits) = (exponent / 64, exponent % 64);
    sum.add(word, block.shift_words_left(bits));
    if bits > 0 {
        sum.add(word + 1, block.shift_words_right(64 - bits));
    }
}

/// Folds the bits of the top word from m upward.
#[inline(always)]
pub fn finish<V: Vector, P: Tuned, const N: usize>(a: &Poly<N, V>) -> Poly<N, V> {
    const { assert!(tail_exponent::<P>(0) < P::EXPONENTS[0], "one fold must be enough") };
    let top = if P::WORDS % 2 == 0 { a.0[N - 1].straddle(V::ZERO) } else { a.0[N - 1] };
    let quotient = top.shift_words_right(P::EXPONENTS[0] % 64);
    let mut sum = Wide::ZERO;
    unroll!(i < N => sum.add(2 * i, a.0[i]));
    unroll!(k < P::EXPONENTS.len() => add_shifted(&mut sum, quotient, P::EXPONENTS[k]));
    low_words::<V, P, N>(&sum.blocks())
}
