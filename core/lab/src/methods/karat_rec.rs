//! The recursive Karatsuba of Negre and Robert, on 4 or 8 words, in 9 or 27 word products.
//!
//! Their three algorithms are one recursion, on `J` sums of `K` products that all have the same left operands:
//!
//! | Algorithm | `J` | `K` |
//! | --- | --- | --- |
//! | 2, KaratRec | 1 | 1 |
//! | 4, KaratRec_ABpCD | 1 | 2 |
//! | 5, KaratRec_ABAC | 2 | 1 |
//!
//! It recurses on types, so it unrolls whole. Products of words that are known to be zero are left out.

use binary_curves::internals::backend::clmul::{Instructions, Wide};
use binary_curves::internals::low::Vector;

/// For each j, the sum over k of a\[k\]·b\[j\]\[k\].
#[inline(always)]
pub fn products<I: Instructions, const N: usize, const J: usize, const K: usize>(
    cpu: I,
    words: usize,
    a: [&[I::Vector; N]; K],
    b: [[&[I::Vector; N]; K]; J],
) -> [Wide<I::Vector>; J] {
    type Four<V> = Halves<Two<V>>;
    if const { N <= 2 } {
        padded::<I, Four<_>, N, J, K>(cpu, words, a, b)
    } else {
        padded::<I, Halves<Four<_>>, N, J, K>(cpu, words, a, b)
    }
}

#[inline(always)]
fn padded<I: Instructions, T: Operand<I>, const N: usize, const J: usize, const K: usize>(
    cpu: I,
    words: usize,
    a: [&[I::Vector; N]; K],
    b: [[&[I::Vector; N]; K]; J],
) -> [Wide<I::Vector>; J] {
    let (mut left, mut right) = ([T::ZERO; K], [[T::ZERO; K]; J]);
    unroll!(k < K => {
        left[k] = T::read(a[k], 0);
        unroll!(j < J => right[j][k] = T::read(b[j][k], 0));
    });
    let (results, mut wide) = (T::karat_rec(cpu, words, left, right), [Wide::ZERO; J]);
    unroll!(j < J => results[j].add_to(&mut wide[j], 0));
    wide
}

/// A polynomial of 2^s words.
trait Operand<I: Instructions>: Copy {
    const WORDS: usize;
    const ZERO: Self;

    /// From this word up, with zeros past the end.
    fn read(blocks: &[I::Vector], word: usize) -> Self;
    fn add_to(self, sum: &mut Wide<I::Vector>, word: usize);
    fn plus(self, other: Self) -> Self;

    /// Only the low `words` words of an operand may be non-zero.
    fn karat_rec<const J: usize, const K: usize>(
        cpu: I,
        words: usize,
        a: [Self; K],
        b: [[Self; K]; J],
    ) -> [Halves<Self>; J];
}

/// The low half, and the high half.
#[derive(Clone, Copy)]
struct Halves<T>(T, T);

impl<I: Instructions, T: Operand<I>> Operand<I> for Halves<T> {
    const WORDS: usize = 2 * T::WORDS;
    const ZERO: Self = Self(T::ZERO, T::ZERO);

    #[inline(always)]
    fn read(blocks: &[I::Vector], word: usize) -> Self {
        Self(T::read(blocks, word), T::read(blocks, word + T::WORDS))
    }

    #[inline(always)]
    fn add_to(self, sum: &mut Wide<I::Vector>, word: usize) {
        self.0.add_to(sum, word);
        self.1.add_to(sum, word + T::WORDS);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0.plus(other.0), self.1.plus(other.1))
    }

    /// R0 = A0·B0, R1 = A1·B1, R2 = (A0 + A1)(B0 + B1), and R = R0 + (R0 + R1 + R2)·x^(32N) + R1·x^(64N).
    #[inline(always)]
    fn karat_rec<const J: usize, const K: usize>(
        cpu: I,
        words: usize,
        a: [Self; K],
        b: [[Self; K]; J],
    ) -> [Halves<Self>; J] {
        let ([mut a0, mut a1, mut a2], [mut b0, mut b1, mut b2]) =
            ([[T::ZERO; K]; 3], [[[T::ZERO; K]; J]; 3]);
        unroll!(k < K => {
            (a0[k], a1[k], a2[k]) = (a[k].0, a[k].1, a[k].0.plus(a[k].1));
            unroll!(j < J => {
                let Halves(low, high) = b[j][k];
                (b0[j][k], b1[j][k], b2[j][k]) = (low, high, low.plus(high));
            });
        });
        let r0 = T::karat_rec(cpu, words.min(T::WORDS), a0, b0);
        let r1 = T::karat_rec(cpu, words.saturating_sub(T::WORDS), a1, b1);
        let r2 = T::karat_rec(cpu, words.min(T::WORDS), a2, b2);

        let mut r = [Operand::<I>::ZERO; J];
        unroll!(j < J => {
            let middle = r0[j].plus(r1[j]).plus(r2[j]);
            r[j] = Halves(Self(r0[j].0, r0[j].1.plus(middle.0)), Self(r1[j].0.plus(middle.1), r1[j].1));
        });
        r
    }
}

/// Two words, whose halves are the operands of Mult64.
#[derive(Clone, Copy)]
struct Two<V>(V);

impl<V: Vector, I: Instructions<Vector = V>> Operand<I> for Two<V> {
    const WORDS: usize = 2;
    const ZERO: Self = Self(V::ZERO);

    #[inline(always)]
    fn read(blocks: &[V], word: usize) -> Self {
        Self(if word / 2 < blocks.len() { blocks[word / 2] } else { V::ZERO })
    }

    #[inline(always)]
    fn add_to(self, sum: &mut Wide<V>, word: usize) {
        sum.add(word, self.0);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn karat_rec<const J: usize, const K: usize>(
        cpu: I,
        words: usize,
        a: [Self; K],
        b: [[Self; K]; J],
    ) -> [Halves<Self>; J] {
        let ([mut r0, mut r1, mut r2], mut r) = ([[V::ZERO; J]; 3], [Operand::<I>::ZERO; J]);
        unroll!(k < K => if words > 0 {
            let (a, a2) = (a[k].0, a[k].0 ^ a[k].0.straddle(a[k].0));
            unroll!(j < J => {
                let b = b[j][k].0;
                r0[j] = r0[j] ^ cpu.clmul(a, 0, b, 0);
                if words > 1 {
                    r1[j] = r1[j] ^ cpu.clmul(a, 1, b, 1);
                    r2[j] = r2[j] ^ cpu.clmul(a2, 0, b ^ b.straddle(b), 0);
                }
            });
        });
        unroll!(j < J => {
            let middle = if words > 1 { r0[j] ^ r1[j] ^ r2[j] } else { V::ZERO };
            r[j] = Halves(Self(r0[j] ^ V::ZERO.straddle(middle)), Self(r1[j] ^ middle.straddle(V::ZERO)));
        });
        r
    }
}
