//! Scalars as elements of Z\[τ\], for Koblitz curves, where τ² = μτ − 2 and μ = 2a − 1.
//!
//! A scalar is reduced modulo δ = (τ^m − 1)/(τ − 1), of norm n. The work is done in terms of f = μτ, for which
//! f² = f − 2 on either curve. Each rounded quotient is within 1/2 + 2⁻⁹ of the true one, so the remainder has
//! |r| ≤ (1 + 2⁻⁸)·√n. `tau_digits.rs` then writes r in digits.

use super::{LIMB_BITS, Order, from_uint, tau_digit_count, to_uint};
use crate::low::Integer;
use crate::params::Parameters;
use alloc::sync::Arc;
use crypto_bigint::{Choice, NonZero, U1024, Uint, Word};

/// Binary places to which k/δ is estimated.
const PRECISION: u32 = 9;
/// Places taken from the low words before the high ones are brought in. 7·2^60 still fits in an `i64`.
pub const ROUND_BITS: usize = 60;

/// The part of a recoding that needs long integers, at a width that fits the curve's n.
pub trait Rounds: Send + Sync {
    /// Reduces k. In each round, `take` gets the remainder's low bits, subtracts the round's digits from them,
    /// and divides by f^[`ROUND_BITS`].
    fn run(&self, k: &Integer, rounds: usize, take: &mut dyn FnMut(usize, &mut [i64; 2]));
    /// The integer that f multiplies the subgroup by.
    fn eigenvalue(&self, order: &Order) -> Integer;
}

/// `None` unless the curve is a Koblitz curve. n must fit in `LIMBS` limbs.
pub fn rounds<const LIMBS: usize>(parameters: &Parameters) -> Option<Arc<dyn Rounds>> {
    /// Pairs of widths in bits: that of n, and one that holds half of it with 16 to spare.
    macro_rules! at_first_that_fits {
        ($($whole:literal $half:literal),*) => {
            $(if const { LIMBS * LIMB_BITS <= $whole } {
                const HALF: usize = usize::div_ceil($half, LIMB_BITS);
                Arc::new(AtWidth::<LIMBS, HALF>(Recoder::new(parameters)?))
            } else)* {
                unreachable!("no integer is wider")
            }
        };
    }
    Some(at_first_that_fits!(192 128, 256 160, 320 192, 384 224, 448 256, 640 320))
}

/// The [`Rounds`] for an n of `LIMBS` limbs.
pub struct AtWidth<const LIMBS: usize, const HALF: usize>(pub Recoder<HALF>);

/// r\[0\] + r\[1\]·f, in two's complement.
pub type Ring<const LIMBS: usize> = [Uint<LIMBS>; 2];

/// The parts of a remainder are half as long as a scalar. `HALF` limbs hold one, with 16 bits to spare.
pub struct Recoder<const HALF: usize> {
    delta: Ring<HALF>,
    /// 2^(order_bits + PRECISION)/δ, rounded: the size and the sign of each part.
    reciprocal: [(Uint<HALF>, Choice); 2],
    order_bits: u32,
}

impl<const HALF: usize> Recoder<HALF> {
    /// (2/f)^60, where 2/f = 1 − f.
    const ROUND_FACTOR: Ring<HALF> = {
        let (mut power, mut exponent) = ([1, 0], 0);
        while exponent < ROUND_BITS {
            power = [power[0] + 2 * power[1], -power[0]];
            exponent += 1;
        }
        [signed(power[0]), signed(power[1])]
    };

    /// It can run when compiling, so that a module for one curve holds no division.
    pub const fn new(parameters: &Parameters) -> Option<Self> {
        if tau_digit_count(parameters).is_none() {
            return None;
        }
        debug_assert!(parameters.order_bits() / 2 + 16 <= Uint::<HALF>::BITS as usize);
        // δ = 1 + τ + … + τ^(m−1), where (r₀ + r₁·f)·f = −2r₁ + (r₀ + r₁)·f.
        let (mut delta, mut terms) = ([Uint::ONE, Uint::ZERO], 1);
        while terms < parameters.polynomial.degree() {
            let (twice, sum) = (delta[1].wrapping_add(&delta[1]), delta[0].wrapping_add(&delta[1]));
            delta = match parameters.a.bit(0) {
                1 => [Uint::ONE.wrapping_sub(&twice), sum],
                _ => [Uint::ONE.wrapping_add(&twice), sum.wrapping_neg()],
            };
            terms += 1;
        }

        // 1/δ is its conjugate over its norm.
        let reciprocal = [
            Self::over_norm(&delta[0].wrapping_add(&delta[1]), parameters),
            Self::over_norm(&delta[1].wrapping_neg(), parameters),
        ];
        Some(Self { delta, reciprocal, order_bits: parameters.order_bits() as u32 })
    }

    /// The size and the sign of 2^(order_bits + PRECISION)·part/n, rounded.
    const fn over_norm(part: &Uint<HALF>, parameters: &Parameters) -> (Uint<HALF>, Choice) {
        let n = NonZero::<U1024>::new_unwrap(to_uint(&parameters.n));
        let (size, is_negative) = part.as_int().abs_sign();
        let shift = parameters.order_bits() as u32 + PRECISION + 1;
        let scaled = size.resize::<{ U1024::LIMBS }>().unbounded_shl_vartime(shift);
        (halve_rounding(&scaled.wrapping_div_vartime(&n).resize()), is_negative)
    }

    /// −k/δ, rounded to at most 8 binary places. k has no more bits than n.
    #[inline]
    pub fn negated_quotient<const LIMBS: usize>(
        &self,
        k: &Uint<LIMBS>,
        fraction_bits: u32,
    ) -> Ring<HALF> {
        // At the top of its width, k leaves the quotient in the product's high part.
        let k = k.unbounded_shl_vartime(Uint::<LIMBS>::BITS - self.order_bits);
        self.reciprocal.each_ref().map(|(size, is_negative)| {
            let doubled = k.widening_mul(size).1.shr_vartime(PRECISION - 1 - fraction_bits);
            halve_rounding(&doubled).wrapping_neg_if(!*is_negative)
        })
    }

    #[inline]
    pub fn remainder<const LIMBS: usize>(
        &self,
        k: &Uint<LIMBS>,
        negated_quotient: &Ring<HALF>,
    ) -> Ring<HALF> {
        multiply_add(negated_quotient, &self.delta, &[k.resize(), Uint::ZERO])
    }
}

impl<const LIMBS: usize, const HALF: usize> Rounds for AtWidth<LIMBS, HALF> {
    fn run(&self, k: &Integer, rounds: usize, take: &mut dyn FnMut(usize, &mut [i64; 2])) {
        let (Self(recoder), k) = (self, &to_uint::<LIMBS>(k));
        let mut r = recoder.remainder(k, &recoder.negated_quotient(k, 0));
        for round in 0..rounds {
            let mut low = [low_bits(&r[0], ROUND_BITS), low_bits(&r[1], ROUND_BITS)];
            take(round, &mut low);
            if round + 1 == rounds {
                break;
            }
            let high = [without_round(&r[0]), without_round(&r[1])];
            r = multiply_add(&high, &Recoder::ROUND_FACTOR, &[signed(low[0]), signed(low[1])]);
        }
    }

    /// δ acts as 0, so f acts as −δ₀/δ₁.
    fn eigenvalue(&self, order: &Order) -> Integer {
        let [low, high] = self.0.delta.each_ref().map(|part| {
            let (size, is_negative) = part.as_int().abs_sign();
            if is_negative.to_bool() { order.negate(&from_uint(&size)) } else { from_uint(&size) }
        });
        order.negate(&order.mul(&low, &order.invert(&high)))
    }
}

/// Up to 63 of them.
#[inline(always)]
#[allow(clippy::useless_conversion, reason = "a limb has 32 bits on some targets")]
pub fn low_bits<const LIMBS: usize>(value: &Uint<LIMBS>, bits: usize) -> i64 {
    let mut word = 0;
    unroll!(i < 64 / LIMB_BITS => word |= u64::from(value.as_words()[i]) << (i * LIMB_BITS));
    (word % (1 << bits)) as i64
}

/// The signed shift by a round's bits. `Int::shr_vartime` takes several times as long.
fn without_round<const LIMBS: usize>(value: &Uint<LIMBS>) -> Uint<LIMBS> {
    let (limbs, skipped, shift) =
        (value.as_words(), ROUND_BITS / LIMB_BITS, ROUND_BITS % LIMB_BITS);
    let sign = (limbs[LIMBS - 1].cast_signed() >> (LIMB_BITS - 1)).cast_unsigned();
    let limb = |i: usize| limbs.get(i + skipped).copied().unwrap_or(sign);
    let mut shifted = [0; LIMBS];
    unroll!(i < LIMBS => shifted[i] = limb(i) >> shift | limb(i + 1) << (LIMB_BITS - shift));
    Uint::from_words(shifted)
}

/// a·b + c, in three products.
#[inline(never)]
pub fn multiply_add<const LIMBS: usize>(
    a: &Ring<LIMBS>,
    b: &Ring<LIMBS>,
    c: &Ring<LIMBS>,
) -> Ring<LIMBS> {
    let (low, high) = (product(&a[0], &b[0]), product(&a[1], &b[1]));
    let both = product(&a[0].wrapping_add(&a[1]), &b[0].wrapping_add(&b[1]));
    [
        c[0].wrapping_add(&low).wrapping_sub(&high).wrapping_sub(&high),
        c[1].wrapping_add(&both).wrapping_sub(&low),
    ]
}

#[inline(never)]
fn product<const LIMBS: usize>(a: &Uint<LIMBS>, b: &Uint<LIMBS>) -> Uint<LIMBS> {
    a.wrapping_mul(b)
}

const fn halve_rounding<const LIMBS: usize>(value: &Uint<LIMBS>) -> Uint<LIMBS> {
    value.wrapping_add(&Uint::ONE).shr_vartime(1)
}

pub const fn signed<const LIMBS: usize>(value: i64) -> Uint<LIMBS> {
    let mut limbs = [(value >> 63) as Word; LIMBS];
    unroll!(i < 64 / LIMB_BITS => limbs[i] = (value >> (i * LIMB_BITS)) as Word);
    Uint::from_words(limbs)
}
