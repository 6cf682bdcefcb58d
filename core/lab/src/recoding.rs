//! Scalars as signed binary digits, and the compact form that all recodings share.

use alloc::vec::Vec;
use binary_curves::internals::low::Integer;

/// A non-zero digit. A list of them is the compact expansion of Rodríguez-Henríquez et al. (eq. 10.20):
/// zeros are not stored, and the gap between two positions gives the run between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub position: usize,
    pub digit: i8,
}

/// Every digit, zeros too, lowest first.
pub fn digits_of(terms: &[Term]) -> Vec<i8> {
    let mut digits = alloc::vec![0; terms.last().map_or(0, |top| top.position + 1)];
    for term in terms {
        digits[term.position] = term.digit;
    }
    digits
}

pub fn binary_vartime(k: &Integer) -> Vec<Term> {
    let ones = (0..k.bit_length_vartime()).filter(|&position| k.bit(position) == 1);
    ones.map(|position| Term { position, digit: 1 }).collect()
}

/// The width-w NAF: odd digits below 2^(w−1) in size, at least w places apart. It may be one digit longer than k.
pub fn naf_vartime(k: &Integer, window: usize) -> Vec<Term> {
    let bits = k.bit_length_vartime();
    let word = |index: usize| u128::from(k.0.get(index).copied().unwrap_or(0));
    let mut terms = Vec::with_capacity(bits / window + 1);
    let (mut position, mut carry) = (0, 0);
    while position < bits || carry == 1 {
        let ahead =
            ((word(position / 64 + 1) << 64 | word(position / 64)) >> (position % 64)) as i64;
        // Bits that equal the carry give zeros.
        let zeros = (ahead ^ -carry).trailing_zeros().min(32) as usize;
        position += zeros;
        if zeros < 32 {
            let residue = (ahead >> zeros & ((1 << window) - 1)) + carry;
            carry = residue >> (window - 1);
            terms.push(Term { position, digit: (residue - (carry << window)) as i8 });
            position += window;
        }
    }
    terms
}

/// How the value of one digit follows from an earlier one: α(digit) = α(source)·base^times + unit,
/// where the base is 2 or τ, α(−u) = −α(u), and the unit is ±1.
#[derive(Clone, Copy)]
pub struct Link {
    pub digit: i8,
    pub source: i8,
    pub times: usize,
    pub unit: i8,
}

/// Links for 3, 5, …, 2^(w−1) − 1. Each is next to twice an odd number.
pub fn odd_multiples(window: usize) -> Vec<Link> {
    let link = |digit: i8| {
        let unit = digit % 4 - 2;
        Link { digit, source: (digit - unit) / 2, times: 1, unit }
    };
    (3..1 << (window - 1)).step_by(2).map(link).collect()
}
