//! The digits of a width-w τNAF, and its expansion of an element of Z\[τ\] that fits in words.

use super::WINDOWS;
use super::recoding::{Link, Term};
use alloc::vec::Vec;
use core::iter::successors;
use core::ops::{Add, Mul, Sub};

/// r\[0\] + r\[1\]·τ.
pub type Small = [i64; 2];

/// The low bits of a remainder that are worked on as single words, and the digits that they settle.
pub const ROUND_BITS: usize = 60;
pub const ROUND_DIGITS: usize = ROUND_BITS - *WINDOWS.end();

pub struct DigitSet {
    mu: i64,
    window: usize,
    /// The integer that τ is congruent to, modulo τ⁶⁴. It is twice an odd number.
    tau: i64,
    /// α(u) for u = 1, 3, 5, …: the element of least norm that is congruent to u modulo τ^w.
    pub values: Vec<Small>,
    pub chain: Vec<Link>,
    /// α(u) and its image, by u mod 2^w.
    by_residue: Vec<(Small, i64)>,
    /// τ^i and the image of (2/τ)^i.
    powers: Vec<(Small, i64)>,
    /// (2/τ)^ROUND_DIGITS.
    pub conjugate_power: Small,
}

impl DigitSet {
    pub fn new(mu: i64, window: usize) -> Self {
        // Each step of τ ← μ(τ² + 2) settles at least one more bit.
        let tau = (0..64).fold(0_i64, |t, _| t.wrapping_mul(t).wrapping_add(2).wrapping_mul(mu));
        let modulus = 1 << window;
        let least = |u: i64| {
            let candidates = (-8..=8).flat_map(|r0| (-8..=8).map(move |r1| [r0, r1]));
            let congruent = candidates.filter(|&r| image(tau, r) & (modulus - 1) == u);
            congruent
                .min_by_key(|[r0, r1]| r0 * r0 + mu * r0 * r1 + 2 * r1 * r1)
                .expect("every residue occurs")
        };
        let by_residue: Vec<_> =
            (0..modulus).map(least).map(|value| (value, image(tau, value))).collect();
        let values =
            by_residue[1..1 << (window - 1)].iter().step_by(2).map(|(value, _)| *value).collect();
        let powers_of =
            |base: Small| successors(Some([1, 0]), move |&r| Some(product(mu, r, base)));
        let conjugates: Vec<_> = powers_of([mu, -1]).take(ROUND_DIGITS + 1).collect();
        let powers = powers_of([0, 1])
            .zip(conjugates.iter().map(|&r| image(tau, r)))
            .take(ROUND_DIGITS)
            .collect();
        let conjugate_power = conjugates[ROUND_DIGITS];
        let mut set = Self {
            mu,
            window,
            tau,
            values,
            chain: Vec::new(),
            by_residue,
            powers,
            conjugate_power,
        };
        while let Some(link) = set.next_link() {
            set.chain.push(link);
        }
        debug_assert_eq!(set.chain.len() + 1, set.values.len());
        set
    }

    /// A digit not yet reached, whose value is ±1 away from a power of τ times one that is.
    fn next_link(&self) -> Option<Link> {
        let is_reached = |u: i8| u == 1 || self.chain.iter().any(|link| link.digit == u);
        let pending = (1..1 << (self.window - 1)).step_by(2).filter(|&digit| !is_reached(digit));
        pending.flat_map(|digit| [(digit, 1), (digit, -1)]).find_map(|(digit, unit)| {
            let [r0, r1] = self.value(digit);
            let (mut rest, mut times) = ([r0 - i64::from(unit), r1], 0);
            while rest[0] % 2 == 0 {
                (rest, times) =
                    (product(self.mu, rest, [self.mu, -1]).map(|part| part / 2), times + 1);
            }
            let source = self.residue(image(self.tau, rest));
            let is_link = self.value(source) == rest && is_reached(source.abs());
            is_link.then_some(Link { digit, source, times, unit })
        })
    }

    fn value(&self, digit: i8) -> Small {
        self.by_residue[digit as usize % self.by_residue.len()].0
    }

    /// The signed residue modulo 2^w.
    fn residue(&self, image: i64) -> i8 {
        let unused = 64 - self.window;
        (image << unused >> unused) as i8
    }

    /// Between terms of τ and terms of μτ, either way.
    pub fn change_basis(&self, [r0, r1]: Small) -> Small {
        [r0, self.mu * r1]
    }

    /// Takes [`ROUND_DIGITS`] digits from r, and returns what is left.
    ///
    /// τ^i divides an element exactly when 2^i divides its image. So the digits come from that one word,
    /// and a whole run of zeros takes one step.
    pub fn take_round(&self, mut r: Small, start: usize, terms: &mut Vec<Term>) -> Small {
        let (mut rest, mut position) = (image(self.tau, r), 0);
        loop {
            let zeros = rest.trailing_zeros() as usize;
            position += zeros;
            let Some((weight, _)) = self.powers.get(position) else { break };
            rest = (rest >> zeros).wrapping_mul(self.powers[zeros].1);
            terms.push(Term { position: start + position, digit: self.residue(rest) });
            let (value, value_image) = self.by_residue[rest as usize & (self.by_residue.len() - 1)];
            let term = product(self.mu, value, *weight);
            (rest, r) = (rest.wrapping_sub(value_image), [r[0] - term[0], r[1] - term[1]]);
        }
        let scaled =
            product(i128::from(self.mu), r.map(i128::from), self.conjugate_power.map(i128::from));
        scaled.map(|part| (part >> ROUND_DIGITS) as i64)
    }
}

/// The integer that r is congruent to, modulo τ⁶⁴.
fn image(tau: i64, [r0, r1]: Small) -> i64 {
    r0.wrapping_add(r1.wrapping_mul(tau))
}

fn product<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>>(
    mu: T,
    a: [T; 2],
    b: [T; 2],
) -> [T; 2] {
    let high = a[1] * b[1];
    [a[0] * b[0] - high - high, a[0] * b[1] + a[1] * b[0] + mu * high]
}
