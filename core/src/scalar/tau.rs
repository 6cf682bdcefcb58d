//! The regular τ-adic recoding, for Koblitz curves, where τ² = μτ − 2 and μ = 2a − 1.
//!
//! A scalar is reduced modulo δ = (τ^m − 1)/(τ − 1), of norm n, and written as Σ α(uᵢ)·τ^(5i) with
//! L = ⌈(m + a + 1)/5⌉ digits uᵢ from −16 to 16. The work is done in terms of f = μτ, for which f² = f − 2
//! on either curve. α(u) = β + γ·f is a small element congruent to u mod f⁵, and α(−u) = −α(u).
//!
//! L digits always suffice. Each rounded quotient is within 1/2 + 2⁻⁹ of the true one, so the remainder has
//! |r| ≤ (1 + 2⁻⁸)·√n. As |α| ≤ 4, a step leaves at most (|r| + 4)/√32. After L − 1 steps |r| < 3,
//! and every element of norm below 9 is itself a digit.

use super::{Digits, from_uint, to_uint};
use crate::low::Integer;
use crate::params::Parameters;
use alloc::boxed::Box;
use crypto_bigint::{Choice, U128, U192, U320, U1024, Uint};

pub const TAU_WINDOW: usize = 5;
/// Binary places to which k/δ is estimated.
const PRECISION: u32 = 9;
/// Digits taken from the low words before the high ones are brought in. 7·2^60 still fits in an `i64`.
const ROUND: usize = 12;
const ROUND_BITS: usize = ROUND * TAU_WINDOW;

/// α(u) for u from 0 to 16. β + 6γ ≡ u mod 32, since f ≡ 6 mod f⁵.
const BETA: [i32; 17] = [0, 1, 2, -3, -2, -1, 0, 1, 2, -3, -2, -1, 0, 1, 2, 1, -2];
const GAMMA: [i32; 17] = [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, -3, 3];

/// The number of digits, on a Koblitz curve. Their bound needs n near a power of two, so m ≥ 11.
pub fn tau_digit_count(parameters: &Parameters) -> Option<usize> {
    let (m, a) = (parameters.polynomial.degree(), parameters.a.bit(0) as usize);
    (parameters.is_koblitz() && m >= 11).then(|| (m + a + 1).div_ceil(TAU_WINDOW))
}

/// A curve's recoding, at a width that fits its n.
pub trait TauRecoding: Send + Sync {
    fn count(&self) -> usize;
    fn digits(&self, k: &Integer) -> Digits;
}

/// `None` unless the curve is a Koblitz curve. n must fit in `LIMBS` limbs.
pub fn tau_recoding<const LIMBS: usize>(parameters: &Parameters) -> Option<Box<dyn TauRecoding>> {
    Some(if const { LIMBS <= U192::LIMBS } {
        Box::new(AtWidth::<LIMBS, { U128::LIMBS }>(Recoder::new(parameters)?))
    } else if const { LIMBS <= U320::LIMBS } {
        Box::new(AtWidth::<LIMBS, { U192::LIMBS }>(Recoder::new(parameters)?))
    } else {
        Box::new(AtWidth::<LIMBS, { U320::LIMBS }>(Recoder::new(parameters)?))
    })
}

struct AtWidth<const LIMBS: usize, const HALF: usize>(Recoder<HALF>);

/// A table that is read by shifts, not by an address. Bit u mod 32 of word i is bit i of entry u, plus 3.
struct Planes([u32; 3]);

impl Planes {
    const fn new(table: &[i32; 17]) -> Self {
        let (mut planes, mut i) = ([0; 3], 0);
        while i < 3 * 32 {
            let (plane, u) = (i / 32, i % 32);
            let entry = if u <= 16 { table[u] } else { -table[32 - u] };
            planes[plane] |= ((entry + 3) as u32 >> plane & 1) << u;
            i += 1;
        }
        Self(planes)
    }

    #[inline(always)]
    fn get(&self, residue: u32) -> i64 {
        let bit = |plane: usize| (self.0[plane].wrapping_shr(residue) & 1) << plane;
        i64::from(bit(0) | bit(1) | bit(2)).wrapping_sub(3)
    }
}

/// r\[0\] + r\[1\]·f, in two's complement.
pub type Ring<const LIMBS: usize> = [Uint<LIMBS>; 2];

/// The parts of a remainder are half as long as a scalar. `HALF` limbs hold one, with 16 bits to spare.
pub struct Recoder<const HALF: usize> {
    mu: i8,
    count: usize,
    delta: Ring<HALF>,
    /// 2^(order_bits + PRECISION)/δ, rounded: the size and the sign of each part.
    reciprocal: [(Uint<HALF>, Choice); 2],
    order_bits: u32,
    /// (2/f)^60.
    round_factor: Ring<HALF>,
}

impl<const HALF: usize> Recoder<HALF> {
    pub fn new(parameters: &Parameters) -> Option<Self> {
        let count = tau_digit_count(parameters)?;
        debug_assert!(parameters.order_bits() / 2 + 16 <= Uint::<HALF>::BITS as usize);
        let mu = if parameters.a.bit(0) == 1 { 1 } else { -1 };
        let (one, tau) = ([1, 0].map(signed), [0, mu.into()].map(signed));
        let delta: Ring<HALF> =
            (1..parameters.polynomial.degree()).fold(one, |sum, _| multiply_add(&sum, &tau, &one));
        let times_conjugate = |[r0, r1]: [i64; 2], _| [r0 + 2 * r1, -r0];
        let round_factor = (0..ROUND_BITS).fold([1, 0], times_conjugate).map(signed);

        // 1/δ is its conjugate over its norm.
        let order_bits = parameters.order_bits() as u32;
        let n = to_uint::<{ U1024::LIMBS }>(&parameters.n).to_nz().into_option()?;
        let reciprocal = [delta[0].wrapping_add(&delta[1]), delta[1].wrapping_neg()].map(|part| {
            let (size, is_negative) = part.as_int().abs_sign();
            let scaled =
                size.resize::<{ U1024::LIMBS }>().unbounded_shl_vartime(order_bits + PRECISION + 1);
            (halve_rounding(&scaled.wrapping_div_vartime(&n).resize()), is_negative)
        });
        Some(Self { mu, count, delta, reciprocal, order_bits, round_factor })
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

impl<const LIMBS: usize, const HALF: usize> TauRecoding for AtWidth<LIMBS, HALF> {
    fn count(&self) -> usize {
        self.0.count
    }

    fn digits(&self, k: &Integer) -> Digits {
        let (Self(recoder), k) = (self, &to_uint::<LIMBS>(k));
        let mut r = recoder.remainder(k, &recoder.negated_quotient(k, 0));

        // A round's digits depend on the low 60 bits alone, and divide the rest by f^60.
        let mut digits = Digits::zeros(recoder.count);
        for round in digits.values[..recoder.count].chunks_mut(ROUND) {
            let mut low =
                r.each_ref().map(|part| (from_uint(part).0[0] % (1 << ROUND_BITS)) as i64);
            let mut sign: i8 = 1; // f⁵ = μ·τ⁵
            for digit in round {
                *digit = take_digit(&mut low).wrapping_mul(sign);
                sign *= recoder.mu;
            }
            let high = [without_round(&r[0]), without_round(&r[1])];
            r = multiply_add(&high, &recoder.round_factor, &low.map(signed));
        }
        digits
    }
}

/// The signed shift by a round's bits. `Int::shr_vartime` takes several times as long.
fn without_round<const LIMBS: usize>(value: &Uint<LIMBS>) -> Uint<LIMBS> {
    let sign = const { Uint::ONE.shl_vartime(Uint::<LIMBS>::BITS - 1 - ROUND_BITS as u32) };
    (value.shr_vartime(ROUND_BITS as u32) ^ sign).wrapping_sub(&sign)
}

/// Replaces r by (r − α(u))/f⁵, and returns u.
#[inline(always)]
fn take_digit([r0, r1]: &mut [i64; 2]) -> i8 {
    let residue = r0.wrapping_add(r1.wrapping_mul(6)) as u32;
    let s0 = r0.wrapping_sub(const { Planes::new(&BETA) }.get(residue));
    let s1 = r1.wrapping_sub(const { Planes::new(&GAMMA) }.get(residue));
    *r0 = s0.wrapping_mul(5).wrapping_sub(s1 << 1) >> TAU_WINDOW;
    *r1 = s0.wrapping_add(s1.wrapping_mul(6)) >> TAU_WINDOW;
    ((residue.wrapping_add(15) % 32) as i8).wrapping_sub(15)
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

fn halve_rounding<const LIMBS: usize>(value: &Uint<LIMBS>) -> Uint<LIMBS> {
    value.wrapping_add(&Uint::ONE).shr_vartime(1)
}

pub fn signed<const LIMBS: usize>(value: i64) -> Uint<LIMBS> {
    let mut words = Integer::new([(value >> 63) as u64; 10]);
    words.0[0] = value as u64;
    to_uint(&words)
}
