//! Public scalars as lists of their non-zero digits.

use crate::low::Integer;
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub position: usize,
    pub digit: i8,
}

/// The width-w NAF: odd digits below 2^(w−1) in size, at least w places apart. It may be one digit longer than k.
pub fn naf_vartime(k: &Integer, window: usize) -> Vec<Term> {
    let bits = k.bit_length_vartime();
    let mut terms = Vec::with_capacity(bits / window + 1);
    let (mut position, mut carry) = (0, 0);
    while position < bits || carry == 1 {
        let ahead = k.word_from(position) as i64;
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
