//! Tuned fields on any instruction that multiplies 64-bit polynomials, at any vector width.
//!
//! An element fills whole words: it is reduced modulo f·x^k, of degree 64·⌈m/64⌉, and not all the way.
//! This is the second lazy reduction of Negre and Robert, and spares all shifts across bit m.

mod karatsuba;
pub mod reduce;

pub use karatsuba::*;

use crate::backend::Tuned;
use crate::low::{Block, Field, Mask, Poly, Polynomial, Tuning, Vector, masked_sum};
use core::marker::PhantomData;

/// Proof that the processor can multiply polynomials, and the means to do it.
pub trait Instructions: Copy + Send + Sync + 'static {
    type Vector: Vector;
    /// Instructions with twice the lanes, or these same ones if there are none.
    type Pair: Instructions;
    /// Whether one instruction shifts each word and fills it from another.
    const HAS_FUNNEL_SHIFT: bool = false;

    fn pair(self) -> Self::Pair;
    /// Runs `work` in a function that may use the instructions. Mark it `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
    /// In each lane, word `a_word` of `a` times word `b_word` of `b`.
    fn clmul(self, a: Self::Vector, a_word: usize, b: Self::Vector, b_word: usize) -> Self::Vector;

    #[inline(always)]
    fn join_even_bits(self, low: u64, high: u64) -> u64 {
        crate::low::join_even_bits(low, high)
    }
}

/// The unreduced product of two polynomials of equal length, added to `out`, which is twice as long.
pub fn product<I: Instructions<Vector = Block>>(
    cpu: I,
    a: &[Block],
    b: &[Block],
    out: &mut [Block],
) {
    cpu.enter(
        #[inline(always)]
        || {
            for (i, &a) in a.iter().enumerate() {
                for (j, &b) in b.iter().enumerate() {
                    let [low, high, ..] = Wide::product::<I, 1, 1>(cpu, 2, [&[a]], [&[b]]).blocks();
                    out[i + j] = out[i + j] ^ low;
                    out[i + j + 1] = out[i + j + 1] ^ high;
                }
            }
        },
    );
}

/// The field of the polynomial `P`, whose elements fill `N` blocks.
#[derive(Clone, Copy)]
pub struct Clmul<I, P, const N: usize> {
    cpu: I,
    parameters: PhantomData<P>,
}

type Value<I, const N: usize> = Poly<N, <I as Instructions>::Vector>;

impl<I: Instructions, P: Tuned, const N: usize> Clmul<I, P, N> {
    pub const fn new(cpu: I) -> Self {
        Self { cpu, parameters: PhantomData }
    }

    #[inline(always)]
    fn paired(&self) -> Clmul<I::Pair, P, N> {
        Clmul::new(self.cpu.pair())
    }

    /// The sum of `K` products, reduced once.
    #[inline(always)]
    fn dot<const K: usize>(&self, a: [&[I::Vector; N]; K], b: [&[I::Vector; N]; K]) -> Value<I, N> {
        reduce::reduce::<I, P, N>(self.cpu, Wide::product(self.cpu, P::WORDS, a, b))
    }

    #[inline(always)]
    fn squares(&self, mut a: Value<I, N>, times: usize) -> Value<I, N> {
        for _ in 0..times {
            a = reduce::reduce::<I, P, N>(self.cpu, Wide::square(self.cpu, P::WORDS, &a.0));
        }
        a
    }

    #[inline(always)]
    pub fn zip(pair: [&Value<I, N>; 2]) -> Value<I::Pair, N> {
        let mut zipped = [Vector::ZERO; N];
        for (i, vector) in zipped.iter_mut().enumerate() {
            *vector = Vector::from_lanes(
                #[inline(always)]
                |lane| pair[lane].0[i].lane(0),
            );
        }
        Poly(zipped)
    }

    #[inline(always)]
    pub fn unzip(zipped: Value<I::Pair, N>) -> [Value<I, N>; 2] {
        let mut pair = [Poly([Vector::ZERO; N]); 2];
        for (lane, element) in pair.iter_mut().enumerate() {
            for i in 0..N {
                element.0[i] = Vector::from_lanes(
                    #[inline(always)]
                    |_| zipped.0[i].lane(lane),
                );
            }
        }
        pair
    }
}

impl<I: Instructions, P: Tuned, const N: usize> Field for Clmul<I, P, N> {
    type Element = Value<I, N>;

    #[inline(always)]
    fn polynomial(&self) -> &Polynomial {
        &P::POLYNOMIAL
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.fused(
            #[inline(always)]
            move || self.dot([&a.0], [&b.0]),
        )
    }

    #[inline(always)]
    fn square_times(&self, a: &Self::Element, times: usize) -> Self::Element {
        self.fused(
            #[inline(always)]
            move || self.squares(*a, times),
        )
    }

    #[inline(always)]
    fn mul_pair(&self, a: [&Self::Element; 2], b: [&Self::Element; 2]) -> [Self::Element; 2] {
        if !Self::PAIRS_ARE_FREE {
            return [self.mul(a[0], b[0]), self.mul(a[1], b[1])];
        }
        // Large products are not inlined. They come back zipped, and loads part them for nothing.
        Self::unzip(self.fused(
            #[inline(always)]
            move || self.paired().dot([&Self::zip(a).0], [&Self::zip(b).0]),
        ))
    }

    #[inline(always)]
    fn square_pair_times(&self, a: [&Self::Element; 2], times: usize) -> [Self::Element; 2] {
        if !Self::PAIRS_ARE_FREE {
            return [self.square_times(a[0], times), self.square_times(a[1], times)];
        }
        Self::unzip(self.fused(
            #[inline(always)]
            move || self.paired().squares(Self::zip(a), times),
        ))
    }

    #[inline(always)]
    fn sum_of_products(&self, a: [&Self::Element; 2], b: [&Self::Element; 2]) -> Self::Element {
        if Self::PAIRS_ARE_FREE {
            let [first, second] = self.mul_pair(a, b);
            return first + second;
        }
        self.fused(
            #[inline(always)]
            move || self.dot([&a[0].0, &a[1].0], [&b[0].0, &b[1].0]),
        )
    }

    #[inline(always)]
    fn canonical(&self, a: &Self::Element) -> Self::Element {
        reduce::finish::<_, P, N>(a)
    }
}

impl<I: Instructions, P: Tuned, const N: usize> Tuning<Value<I, N>> for Clmul<I, P, N> {
    const PRODUCTS_IN_HARDWARE: bool = true;
    const PAIRS_ARE_FREE: bool = <I::Pair as Instructions>::Vector::LANES > I::Vector::LANES;

    #[inline(always)]
    fn fused<T>(&self, work: impl FnOnce() -> T) -> T {
        self.cpu.enter(work)
    }

    #[inline(always)]
    fn join_even_bits(&self, low: u64, high: u64) -> u64 {
        self.cpu.join_even_bits(low, high)
    }

    #[inline(always)]
    fn masked_sum<'a, const K: usize>(
        &self,
        rows: impl Iterator<Item = (Mask<Value<I, N>>, [&'a Value<I, N>; K])>,
    ) -> [Value<I, N>; K] {
        if !Self::PAIRS_ARE_FREE {
            return masked_sum(rows);
        }
        // Neighbouring blocks go into one vector, which takes one load.
        self.fused(#[inline(always)] move || {
            let mut pairs = [<I::Pair as Instructions>::Vector::ZERO; 10];
            for (mask, row) in rows {
                let block = |index: usize| row[index / N].0[index % N].lane(0);
                let mask = Vector::from_lanes(#[inline(always)] |_| mask.0.lane(0));
                unroll!(i < (K * N).div_ceil(2) => {
                    let pair = <I::Pair as Instructions>::Vector::from_lanes(#[inline(always)] |lane| block((2 * i + lane).min(K * N - 1)));
                    pairs[i] = pairs[i] ^ pair & mask;
                });
            }
            let mut sums = [Poly([Vector::ZERO; N]); K];
            unroll!(k < K => unroll!(i < N => {
                sums[k].0[i] = Vector::from_lanes(#[inline(always)] |_| pairs[(k * N + i) / 2].lane((k * N + i) % 2));
            }));
            sums
        })
    }
}
