//! Scalars as signed binary digits, in the compact expansion of Rodríguez-Henríquez et al. (eq. 10.20): a list of
//! [`Term`]s, with no zeros.

use alloc::vec::Vec;
use binary_curves::internals::low::Integer;
pub use binary_curves::internals::scalar::{Term, naf_vartime};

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
