//! The ways to multiply, square and reduce that the papers compare, each in place of the library's own.
//!
//! None beats the library's on every processor, in the benchmark's sections `methods` and `reductions`. Squaring
//! by table on 256 bits wins on Intel's Ice Lake, and loses on Emerald Rapids.

mod factored;
mod karat_rec;
#[cfg(target_arch = "x86_64")]
mod pshufb;

use binary_curves::internals::backend::Tuned;
use binary_curves::internals::backend::clmul::reduce::{self, Fold, MultiplyAndAdd, ShiftAndAdd};
use binary_curves::internals::backend::clmul::{Clmul, Instructions, Wide};
use binary_curves::internals::low::{Field, Poly, Polynomial, Tuning, Vector};
use core::marker::PhantomData;

/// The library's Karatsuba.
pub const TWO_LEVELS: u8 = 0;
/// For up to eight words.
pub const KARAT_REC: u8 = 1;
/// AB + CD is added before Karatsuba's recombination, in one lane.
pub const SUM_EARLY: u8 = 2;
/// AB and CD take a lane each, and are added before the reduction.
pub const SUM_LANES_FUSED: u8 = 3;
/// AB and CD take a lane each, and are added after the reduction.
pub const SUM_LANES_APART: u8 = 4;
pub const SQUARE_BY_PRODUCTS: u8 = 5;
#[cfg(target_arch = "x86_64")]
pub const SQUARE_BY_TABLE: u8 = 6;
pub const SHIFT_AND_ADD: u8 = 7;
pub const MULTIPLY_AND_ADD: u8 = 8;
/// For a tail (x^j + 1)(x^k + 1).
pub const SHIFTS_BY_FACTORS: u8 = 9;

/// The library's field, but for `METHOD`, which is one of this module's constants.
#[derive(Clone, Copy)]
pub struct WithMethod<I, P, const N: usize, const METHOD: u8>(I, PhantomData<P>);

type Value<I, const N: usize> = Poly<N, <I as Instructions>::Vector>;

impl<I: Instructions, P: Tuned, const N: usize, const METHOD: u8> WithMethod<I, P, N, METHOD> {
    /// Whether the library has this method on these instructions and this polynomial.
    pub const IS_IN_USE: bool = match METHOD {
        TWO_LEVELS | SQUARE_BY_PRODUCTS | SUM_LANES_APART => true,
        SUM_EARLY | SUM_LANES_FUSED => !Self::PAIRS_ARE_FREE,
        SHIFT_AND_ADD => P::EXPONENTS.len() == 3,
        MULTIPLY_AND_ADD => P::EXPONENTS.len() > 3,
        _ => false,
    };

    pub fn new(cpu: I) -> Self {
        let has_factors = matches!(*P::EXPONENTS, [_, both @ ..64, j, k, 0] if both == j + k);
        assert!((METHOD != SHIFTS_BY_FACTORS || has_factors) && (METHOD != KARAT_REC || N <= 4));
        #[cfg(target_arch = "x86_64")]
        assert!(METHOD != SQUARE_BY_TABLE || pshufb::is_detected());
        Self(cpu, PhantomData)
    }

    /// low + high·x^(64·⌈m/64⌉), for `high` of degree below m: the reduction alone.
    #[inline(always)]
    pub fn reduce_halves(&self, low: &Value<I, N>, high: &Value<I, N>) -> Value<I, N> {
        let mut wide = Wide::ZERO;
        unroll!(i < N => {
            wide.add(2 * i, low.0[i]);
            wide.add(P::WORDS + 2 * i, high.0[i]);
        });
        self.reduce(wide)
    }

    /// a times a polynomial of one word, such as the b of curve2251. It takes only a product's second fold.
    #[inline(always)]
    pub fn mul_short(&self, a: &Value<I, N>, word: u64) -> Value<I, N> {
        const { assert!(P::WORDS == 2 * N && reduce::excess_words::<P>(1) == 1) };
        self.fused(
            #[inline(always)]
            move || {
                let (mut wide, mut sum, b) = (Wide::ZERO, Wide::ZERO, Vector::splat([word, 0]));
                unroll!(i < P::WORDS => wide.add(i, self.0.clmul(a.0[i / 2], i % 2, b, 0)));
                let blocks = wide.blocks();
                unroll!(i < N => sum.add(2 * i, blocks[i]));
                MultiplyAndAdd::add_excess::<I, P, 1>(self.0, &mut sum, &blocks);
                reduce::low_words::<_, P, N>(&sum.blocks())
            },
        )
    }

    #[inline(always)]
    fn paired(&self) -> WithMethod<I::Pair, P, N, METHOD> {
        WithMethod(self.0.pair(), PhantomData)
    }

    #[inline(always)]
    fn reduce(&self, wide: Wide<I::Vector>) -> Value<I, N> {
        match METHOD {
            SHIFT_AND_ADD => reduce::reduce_by::<ShiftAndAdd, I, P, N>(self.0, wide),
            MULTIPLY_AND_ADD => reduce::reduce_by::<MultiplyAndAdd, I, P, N>(self.0, wide),
            SHIFTS_BY_FACTORS => reduce::reduce_by::<factored::Factored, I, P, N>(self.0, wide),
            _ => reduce::reduce::<I, P, N>(self.0, wide),
        }
    }

    /// The sum of `K` products, unreduced.
    #[inline(always)]
    fn wide<const K: usize>(&self, a: [&Value<I, N>; K], b: [&Value<I, N>; K]) -> Wide<I::Vector> {
        let (a, b) = (a.map(|it| &it.0), b.map(|it| &it.0));
        match METHOD {
            KARAT_REC => karat_rec::products(self.0, P::WORDS, a, [b])[0],
            _ => Wide::product(self.0, P::WORDS, a, b),
        }
    }
}

impl<I: Instructions, P: Tuned, const N: usize, const METHOD: u8> Field
    for WithMethod<I, P, N, METHOD>
{
    type Element = Value<I, N>;

    #[inline(always)]
    fn polynomial(&self) -> &Polynomial {
        &P::POLYNOMIAL
    }

    #[inline(always)]
    fn mul(&self, a: &Value<I, N>, b: &Value<I, N>) -> Value<I, N> {
        self.fused(
            #[inline(always)]
            move || self.reduce(self.wide([a], [b])),
        )
    }

    #[inline(always)]
    fn square_times(&self, a: &Value<I, N>, times: usize) -> Value<I, N> {
        self.fused(
            #[inline(always)]
            move || {
                let mut power = *a;
                for _ in 0..times {
                    power = self.reduce(match METHOD {
                        #[cfg(target_arch = "x86_64")]
                        SQUARE_BY_TABLE => pshufb::square(P::WORDS, &power.0),
                        _ => Wide::square(self.0, P::WORDS, &power.0),
                    });
                }
                power
            },
        )
    }

    #[inline(always)]
    fn mul_pair(&self, a: [&Value<I, N>; 2], b: [&Value<I, N>; 2]) -> [Value<I, N>; 2] {
        if !Self::PAIRS_ARE_FREE {
            return [self.mul(a[0], b[0]), self.mul(a[1], b[1])];
        }
        Clmul::<I, P, N>::unzip(
            self.paired().mul(&Clmul::<I, P, N>::zip(a), &Clmul::<I, P, N>::zip(b)),
        )
    }

    #[inline(always)]
    fn square_pair_times(&self, a: [&Value<I, N>; 2], times: usize) -> [Value<I, N>; 2] {
        if !Self::PAIRS_ARE_FREE {
            return [self.square_times(a[0], times), self.square_times(a[1], times)];
        }
        Clmul::<I, P, N>::unzip(self.paired().square_times(&Clmul::<I, P, N>::zip(a), times))
    }

    #[inline(always)]
    fn sum_of_products(&self, a: [&Value<I, N>; 2], b: [&Value<I, N>; 2]) -> Value<I, N> {
        if const { Self::PAIRS_ARE_FREE && METHOD != SUM_EARLY && METHOD != SUM_LANES_FUSED } {
            let [first, second] = self.mul_pair(a, b);
            return first + second;
        }
        self.fused(#[inline(always)] move || {
            if const { !Self::PAIRS_ARE_FREE || METHOD == SUM_EARLY } {
                return self.reduce(self.wide(a, b));
            }
            let (a, b) = (Clmul::<I, P, N>::zip(a), Clmul::<I, P, N>::zip(b));
            let (both, mut sum) = (self.paired().wide([&a], [&b]).blocks(), Wide::ZERO);
            unroll!(i < P::WORDS => {
                sum.add(2 * i, Vector::from_lanes(#[inline(always)] |_| both[i].lane(0) ^ both[i].lane(1)));
            });
            self.reduce(sum)
        })
    }

    #[inline(always)]
    fn mul_shared(&self, a: &Value<I, N>, b: [&Value<I, N>; 2]) -> [Value<I, N>; 2] {
        if const { Self::PAIRS_ARE_FREE || METHOD != KARAT_REC } {
            return self.mul_pair([a, a], b);
        }
        self.fused(
            #[inline(always)]
            move || {
                let [ab, ac] =
                    karat_rec::products(self.0, P::WORDS, [&a.0], [[&b[0].0], [&b[1].0]]);
                [self.reduce(ab), self.reduce(ac)]
            },
        )
    }

    #[inline(always)]
    fn canonical(&self, a: &Value<I, N>) -> Value<I, N> {
        reduce::finish::<_, P, N>(a)
    }
}

impl<I: Instructions, P: Tuned, const N: usize, const METHOD: u8> Tuning<Value<I, N>>
    for WithMethod<I, P, N, METHOD>
{
    const PRODUCTS_IN_HARDWARE: bool = true;
    const PAIRS_ARE_FREE: bool = Clmul::<I, P, N>::PAIRS_ARE_FREE;

    #[inline(always)]
    fn fused<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.enter(work)
    }
}
