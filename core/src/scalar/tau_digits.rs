//! Three ways to write a scalar in powers of the Frobenius map. `tau.rs` has the notation.

use super::tau::{self, ROUND_BITS, Rounds};
use super::{Digits, Order, Term};
use crate::low::Integer;
use crate::params::Parameters;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Deref;

pub const TAU_WINDOW: usize = 5;
const ROUND_DIGITS: usize = ROUND_BITS / TAU_WINDOW;

/// α(u) = β + γ·f for u from 0 to 16: a small element congruent to u mod f⁵. α(−u) = −α(u).
/// β + 6γ ≡ u mod 32, since f⁵ = 6 − f.
const BETA: [i32; 17] = [0, 1, 2, -3, -2, -1, 0, 1, 2, -3, -2, -1, 0, 1, 2, 1, -2];
const GAMMA: [i32; 17] = [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, -3, 3];

/// How an α follows from earlier ones. A negative index stands for the negated α.
#[derive(Clone, Copy)]
pub enum Link {
    /// f times it.
    Map(i8),
    Sum(i8, i8),
}

/// From α(1) = 1 to all the others.
#[rustfmt::skip]
pub const ALPHA_CHAIN: [(usize, Link); 15] = {
    use Link::*;
    [
        (6, Map(1)), (4, Map(6)), (8, Map(-4)), (16, Map(8)), (5, Sum(6, -1)), (7, Sum(6, 1)), (3, Sum(4, -1)),
        (2, Map(-5)), (10, Map(7)), (12, Map(2)), (14, Map(-3)), (9, Sum(4, 5)), (11, Sum(5, 6)), (13, Sum(6, 7)),
        (15, Sum(-11, -6)),
    ]
};

/// The number of digits, on a Koblitz curve. Their bound needs n near a power of two, so m ≥ 11.
pub const fn tau_digit_count(parameters: &Parameters) -> Option<usize> {
    let (m, a) = (parameters.polynomial.degree(), parameters.a.bit(0) as usize);
    if parameters.is_koblitz() && m >= 11 { Some((m + a + 1).div_ceil(TAU_WINDOW)) } else { None }
}

/// A Koblitz curve's recodings. `R` points to its [`Rounds`].
#[derive(Clone)]
pub struct TauRecoding<R = Arc<dyn Rounds>> {
    pub digit_count: usize,
    pub bit_count: usize,
    mu: i8,
    rounds: R,
}

impl TauRecoding {
    /// `None` unless the curve is a Koblitz curve. n must fit in `LIMBS` limbs.
    pub fn new<const LIMBS: usize>(parameters: &Parameters) -> Option<Self> {
        Some(Self::on(parameters, tau::rounds::<LIMBS>(parameters)?))
    }
}

impl<R: Deref<Target: Rounds>> TauRecoding<R> {
    pub const fn on(parameters: &Parameters, rounds: R) -> Self {
        let a = parameters.a.bit(0);
        Self {
            digit_count: tau_digit_count(parameters).expect("only a Koblitz curve has rounds"),
            bit_count: parameters.polynomial.degree() + a as usize + 3,
            mu: 2 * a as i8 - 1,
            rounds,
        }
    }

    /// The regular recoding: k = Σ α(uᵢ)·τ^(5i), with L = ⌈(m + a + 1)/5⌉ digits from −16 to 16.
    ///
    /// L digits always suffice. As |α| ≤ 4, a step leaves at most (|r| + 4)/√32. After L − 1 steps |r| < 3,
    /// and every element of norm below 9 is itself a digit.
    pub fn digits(&self, k: &Integer) -> Digits {
        let mut digits = Digits::zeros(self.digit_count);
        let values = &mut digits.values[..self.digit_count];
        self.rounds.run(k, self.digit_count.div_ceil(ROUND_DIGITS), &mut |round, low| {
            let mut sign: i8 = 1; // f⁵ = μ·τ⁵
            for digit in values[round * ROUND_DIGITS..].iter_mut().take(ROUND_DIGITS) {
                *digit = take_digit(low).wrapping_mul(sign);
                sign *= self.mu;
            }
        });
        digits
    }

    /// The bits for which k = Σ bᵢ·fⁱ.
    ///
    /// m + a + 3 always suffice. A step leaves at most (|r| + 1)/√2, so after m + a − 9 steps the norm is below
    /// 198. Every such element has at most 12 bits, as a test shows.
    pub fn bits(&self, k: &Integer) -> Integer {
        let mut bits = Integer::ZERO;
        self.rounds.run(k, self.bit_count.div_ceil(ROUND_BITS), &mut |round, low| {
            let (mut rest, mut word) = (*low, 0);
            for place in 0..ROUND_BITS {
                word |= (rest[0] as u64 & 1) << place;
                rest = over_f(rest);
            }
            *low = rest;
            let (index, shift) = (round * ROUND_BITS / 64, round * ROUND_BITS % 64);
            bits.0[index] |= word << shift;
            bits.0[index + 1] |= word >> 1 >> (63 - shift);
        });
        bits
    }

    /// The width-5 τNAF of Solinas, lowest place first. A digit u stands for α(u). It is read off the regular digits, each of which joins
    /// a small remainder five places ahead of its own.
    pub fn naf_vartime(&self, k: &Integer) -> Vec<Term> {
        let digits = self.digits(k);
        let (mut digits, mut rest, mut sign) = (digits.as_slice().iter(), [0, 0], self.mu);
        let mut terms = Vec::with_capacity(self.digit_count + 2);
        for step in 0.. {
            // The place is step − 5, and `sign` is μ to that power.
            if step % TAU_WINDOW == 0 {
                match digits.next() {
                    Some(digit) => {
                        let [beta, gamma] = alpha((digit * sign * self.mu) as u32);
                        rest = [rest[0] + 6 * beta + 2 * gamma, rest[1] + 5 * gamma - beta];
                    }
                    None if rest == [0, 0] => break,
                    None => {}
                }
            }
            if rest[0] % 2 != 0 {
                let digit = subtract_digit(&mut rest) * sign;
                terms.push(Term { position: step - TAU_WINDOW, digit });
            }
            (rest, sign) = (over_f(rest), sign * self.mu);
        }
        terms
    }

    /// The integer that f multiplies the subgroup by.
    pub fn eigenvalue(&self, order: &Order) -> Integer {
        self.rounds.eigenvalue(order)
    }
}

/// (r − its low bit)/f, by 2/f = 1 − f.
#[inline(always)]
pub fn over_f([r0, r1]: [i64; 2]) -> [i64; 2] {
    [r1.wrapping_add(r0 >> 1), (r0 >> 1).wrapping_neg()]
}

/// Replaces r by (r − α(u))/f⁵, and returns u.
#[inline(always)]
fn take_digit(r: &mut [i64; 2]) -> i8 {
    let digit = subtract_digit(r);
    let [s0, s1] = *r;
    *r = [s0.wrapping_mul(5).wrapping_sub(s1 << 1), s0.wrapping_add(s1.wrapping_mul(6))];
    *r = [r[0] >> TAU_WINDOW, r[1] >> TAU_WINDOW];
    digit
}

/// Replaces r by r − α(u), which f⁵ divides, and returns u.
#[inline(always)]
fn subtract_digit([r0, r1]: &mut [i64; 2]) -> i8 {
    let residue = r0.wrapping_add(r1.wrapping_mul(6)) as u32;
    let [beta, gamma] = alpha(residue);
    (*r0, *r1) = (r0.wrapping_sub(beta), r1.wrapping_sub(gamma));
    ((residue.wrapping_add(15) % 32) as i8).wrapping_sub(15)
}

/// α of the digit from −15 to 16 that has this residue mod 32.
#[inline(always)]
fn alpha(residue: u32) -> [i64; 2] {
    [const { Planes::new(&BETA) }.get(residue), const { Planes::new(&GAMMA) }.get(residue)]
}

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
