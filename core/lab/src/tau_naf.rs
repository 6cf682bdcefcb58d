//! The width-w τNAF of Solinas, "Efficient Arithmetic on Koblitz Curves", where τ² = μτ − 2.
//! It is Algorithm 10.7 of Rodríguez-Henríquez et al.

use super::WINDOWS;
use super::recoding::Term;
use super::tau_digits::{DigitSet, ROUND_BITS, ROUND_DIGITS, Small};
use alloc::boxed::Box;
use alloc::vec::Vec;
use binary_curves::internals::low::{Integer, Words};
use binary_curves::internals::params::Parameters;
use binary_curves::internals::scalar::tau::{Recoder, Ring, low_bits, multiply_add, signed};
use binary_curves::internals::scalar::{tau_digit_count, to_uint};
use crypto_bigint::{U256, U448, U576, Uint};

/// Binary places of k/δ that the partial reduction looks at.
const FRACTION_BITS: u32 = 8;

/// The part of the recoding that needs long integers.
trait Expand: Send + Sync {
    fn expand(&self, k: &Integer, digits: &DigitSet, end: usize, terms: &mut Vec<Term>);
}

/// Long integers are in terms of μτ, as the regular recoding has them, and small ones in terms of τ.
struct Expander<const LIMBS: usize> {
    ring: Recoder<LIMBS>,
    /// 2^ROUND_BITS/τ^ROUND_DIGITS.
    round_factor: Ring<LIMBS>,
}

impl<const LIMBS: usize> Expander<LIMBS> {
    fn boxed(parameters: &Parameters, digits: &DigitSet) -> Option<Box<dyn Expand>> {
        let factor = digits.conjugate_power.map(|part| part << (ROUND_BITS - ROUND_DIGITS));
        Some(Box::new(Self {
            ring: Recoder::new(parameters)?,
            round_factor: digits.change_basis(factor).map(signed),
        }))
    }

    /// k partmod δ: k less δ times the element nearest to an estimate of k/δ.
    fn partially_reduce(&self, k: &Uint<LIMBS>) -> Ring<LIMBS> {
        let estimate = self.ring.negated_quotient(k, FRACTION_BITS);
        let step = nearest(estimate.map(|part| low_bits(&part, FRACTION_BITS as usize)));
        let quotient =
            [0, 1].map(|i| shift_down(&estimate[i], FRACTION_BITS).wrapping_add(&signed(step[i])));
        self.ring.remainder(k, &quotient)
    }
}

impl<const LIMBS: usize> Expand for Expander<LIMBS> {
    fn expand(&self, k: &Integer, digits: &DigitSet, end: usize, terms: &mut Vec<Term>) {
        let (mut r, mut position) = (self.partially_reduce(&to_uint(k)), 0);
        while position < end && r.iter().any(|part| !part.is_zero_vartime()) {
            let low = digits.change_basis(r.map(|part| low_bits(&part, ROUND_BITS)));
            let low = digits.change_basis(digits.take_round(low, position, terms));
            let high = r.map(|part| shift_down(&part, ROUND_BITS as u32));
            r = multiply_add(&high, &self.round_factor, &low.map(signed));
            position += ROUND_DIGITS;
        }
    }
}

/// Rounds towards −∞.
fn shift_down<const LIMBS: usize>(value: &Uint<LIMBS>, bits: u32) -> Uint<LIMBS> {
    *value.as_int().shr_vartime(bits).as_uint()
}

/// The element of Z\[μτ\] nearest to one whose parts are fractions. Solinas's rounding picks it by inequalities;
/// it is always a corner of the unit cell.
fn nearest(fractions: Small) -> Small {
    let distance = |corner: &Small| {
        let [d0, d1] = [0, 1].map(|i| fractions[i] - (corner[i] << FRACTION_BITS));
        d0 * d0 + d0 * d1 + 2 * d1 * d1
    };
    [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().min_by_key(distance).unwrap_or_default()
}

pub struct TauNaf {
    degree: usize,
    digit_sets: Vec<DigitSet>,
    expander: Box<dyn Expand>,
}

impl TauNaf {
    /// `None` unless the curve is a Koblitz curve.
    pub fn new(parameters: &Parameters) -> Option<Self> {
        tau_digit_count(parameters)?;
        let mu = if parameters.a == Words::ONE { 1 } else { -1 };
        let digit_sets: Vec<_> = WINDOWS.map(|window| DigitSet::new(mu, window)).collect();
        let expander = match parameters.order_bits() {
            ..=256 => Expander::<{ U256::LIMBS }>::boxed,
            257..=448 => Expander::<{ U448::LIMBS }>::boxed,
            _ => Expander::<{ U576::LIMBS }>::boxed,
        }(parameters, &digit_sets[0])?;
        Some(Self { degree: parameters.polynomial.degree(), digit_sets, expander })
    }

    pub fn digit_set(&self, window: usize) -> &DigitSet {
        &self.digit_sets[window - WINDOWS.start()]
    }

    /// At most m + a + 3 digits. It may stop once it has passed `end`.
    pub fn recode_vartime(&self, k: &Integer, window: usize, end: usize) -> Vec<Term> {
        let mut terms = Vec::with_capacity(self.degree / window + 3);
        self.expander.expand(k, self.digit_set(window), end, &mut terms);
        terms
    }
}
