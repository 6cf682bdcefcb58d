//! One part of a split multiplication, by point halving in constant time. The chain P/2, P/4, … depends on the public
//! point alone, so it may use tables. The secret digits only choose, by masks, the bucket that each goes into.

use super::halving::{Chain, empty_sum, sum_to_point};
use super::ladder;
use crate::curve::{Affine, Law, Point};
use crate::low::{Field, Integer, Mask, Selector};
use crate::scalar::{Digits, Order};

const WINDOW: usize = 4;
/// One for each size of digit, from 1.
const BUCKETS: usize = 1 << (WINDOW - 1);

/// Digits in a whole scalar.
pub fn digit_count(order: &Order) -> usize {
    order.bits / WINDOW + 1
}

/// The signed digits uᵢ for which k = Σ uᵢ·16^(i − at) mod n. Those below `at` are for halving.
pub fn recode(order: &Order, k: &Integer, at: usize) -> Digits {
    let scaled = order.mul(k, &order.power_of_two(WINDOW * at));
    Digits::signed_windows(&scaled, WINDOW, digit_count(order)).0
}

/// Σ uᵢ·16^i·P, by the ladder, for the digits from `at` upward.
pub fn doubling_part<F: Field>(
    law: &Law<F>,
    order: &Order,
    p: &Affine<F::Element>,
    digits: &Digits,
    at: usize,
) -> Point<F> {
    let bits = (order.bits + 1).saturating_sub(WINDOW * at);
    ladder::multiply(law, p, bits, &digits.value_in_base_16())
}

/// Σ uᵢ·16^(i − count)·P, over `count` digits. For each digit, 4 halvings and 8M + 2S.
pub fn halving_part<F: Field>(mut chain: Chain<'_, F>, digits: &Digits) -> Point<F> {
    let law = chain.law;
    let mut buckets = [empty_sum(law); BUCKETS];
    for i in (0..digits.as_slice().len()).rev() {
        let term = chain.halve_vartime(WINDOW);
        law.field.fused(
            #[inline(always)]
            || {
                let magnitude = Selector::new(|_| digits.magnitude(i));
                // A zero digit reads a blank, and its sum goes nowhere.
                let bucket = law.select(&buckets, 1, magnitude);
                let mut sum = bucket;
                law.add_normal(&mut sum, &term.negate_if(Mask::from_bits(|_| digits.sign(i))));
                let change = sum.difference(&bucket);
                for (u, candidate) in (1..).zip(&mut buckets) {
                    candidate.merge(magnitude.equals(u), &change);
                }
            },
        );
    }
    // Σ u·B[u], as a sum of running sums.
    let mut running = sum_to_point(law, &buckets[BUCKETS - 1]);
    let mut sum = running;
    for bucket in buckets[..BUCKETS - 1].iter().rev() {
        running = law.add(&running, &sum_to_point(law, bucket));
        sum = law.add(&sum, &running);
    }
    sum
}
