//! Multiplication by point halving, in constant time. The chain P/2, P/4, … depends on the public point
//! alone, so it may use tables. The secret digits only choose, by masks, the bucket that each goes into.

use super::ladder;
use crate::curve::{Affine, Group, Normal, Projective};
use crate::field::{Element, Field, Mask, Selector};
use crate::scalar::Digits;
use crate::words::Words;

pub const WINDOW: usize = 4;
/// One for each size of digit, from 1.
const BUCKETS: usize = 1 << (WINDOW - 1);

/// A point as x and λ = x + y/x.
#[derive(Clone, Copy)]
pub struct Lambda<E> {
    pub x: E,
    pub lambda: E,
    /// A root of z² + z = x + a, which is the λ of one of the two halves.
    slope: E,
}

impl<E: Element> Lambda<E> {
    /// 1M.
    pub fn to_affine<F: Field<Element = E>>(&self, field: &F) -> Affine<E> {
        Affine { x: self.x, y: field.mul(&self.x, &(self.x + self.lambda)) }
    }
}

/// Traces can tell the half of odd order from the other unless 8 divides the cofactor.
pub fn applies<F: Field>(group: &Group<F>) -> bool {
    !group.parameters.cofactor.is_multiple_of(8)
}

/// P/2, for a public point of odd order.
pub fn halve_affine_vartime<F: Field>(
    group: &Group<F>,
    p: &Affine<F::Element>,
) -> Lambda<F::Element> {
    let slope = group.field.solve_quadratic_vartime(&(p.x + group.law.a.value()));
    let mut half = Lambda { x: p.x, lambda: Element::ZERO, slope };
    halve_in_place_vartime(group, &mut half, 1, Some(&p.y));
    half
}

/// The same from λ-representation. 1M, a half-trace and a square root if Tr(a) = 1.
#[inline(always)]
pub fn halve_vartime<F: Field>(group: &Group<F>, p: &Lambda<F::Element>) -> Lambda<F::Element> {
    let mut half = *p;
    halve_in_place_vartime(group, &mut half, 1, None);
    half
}

/// With t = y + x·slope, the two halves are (√(t + x), slope) and (√t, slope + 1).
/// If `y` is given, it stands in for the first λ.
#[inline(never)]
fn halve_in_place_vartime<F: Field>(
    group: &Group<F>,
    p: &mut Lambda<F::Element>,
    times: usize,
    mut y: Option<&F::Element>,
) {
    let (field, law) = (&group.field, &group.law);
    // If Tr(a) = 1, the trace of t picks the half of odd order. If not, try the first.
    let is_trial = group.parameters.cofactor.is_multiple_of(4);
    field.fused(
        #[inline(always)]
        move || {
            for _ in 0..times {
                let t = match y.take() {
                    Some(y) => *y + field.mul(&p.x, &p.slope),
                    None => field.mul(&p.x, &(p.x + p.lambda + p.slope)),
                };
                let (first, second, slope) = (t + p.x, t, p.slope);
                let mut is_second = !is_trial && field.trace(&t).to_bool();
                loop {
                    let square = if is_second { &second } else { &first };
                    p.lambda = if is_second { slope + F::Element::one() } else { slope };
                    // H(x + a) = H(x² + a²) + x + a, so the half-trace need not wait for the square root.
                    let root = &field.solve_quadratic_vartime(&(*square + law.a_squared.value()));
                    p.x = field.sqrt_vartime(square);
                    p.slope = *root + p.x + law.a.value();
                    // Both halves are doubles in a trial. The one of odd order is twice a double.
                    if !is_trial
                        || is_second
                        || !field.trace(&field.mul(&p.x, &(p.x + p.lambda + p.slope))).to_bool()
                    {
                        break;
                    }
                    is_second = true;
                }
            }
        },
    );
}

/// Digits in a whole scalar.
pub fn digit_count<F: Field>(group: &Group<F>) -> usize {
    group.order.bits / WINDOW + 1
}

/// The signed digits uᵢ for which k = Σ uᵢ·16^(i − at) mod n. Those below `at` are for halving.
pub fn recode<F: Field>(group: &Group<F>, k: &Words, at: usize) -> Digits {
    let scaled = group.order.mul(k, &group.order.power_of_two(WINDOW * at));
    Digits::signed_windows(&scaled, WINDOW, digit_count(group)).0
}

/// Σ uᵢ·16^i·P, by the ladder, for the digits from `at` upward.
pub fn doubling_part<F: Field>(
    group: &Group<F>,
    p: &Affine<F::Element>,
    digits: &Digits,
    at: usize,
) -> Projective<F::Element> {
    let bits = (group.order.bits + 1).saturating_sub(WINDOW * at);
    ladder::multiply(&group.law, p, bits, &digits.value_in_base_16())
}

/// Σ uᵢ·16^(i − count)·P, over `count` digits. P must be public. For each digit, 4 halvings and 8M + 2S + 4K.
pub fn halving_part<F: Field>(
    group: &Group<F>,
    p: &Affine<F::Element>,
    digits: &Digits,
) -> Projective<F::Element> {
    let (law, count) = (&group.law, digits.as_slice().len());
    let mut buckets = [law.neutral(); BUCKETS];
    let mut half = halve_affine_vartime(group, p);
    for i in (0..count).rev() {
        halve_in_place_vartime(group, &mut half, WINDOW - usize::from(i == count - 1), None);
        law.field.fused(
            #[inline(always)]
            || {
                let z = law.c_inverse.times(&law.field, &half.x);
                let term =
                    Normal { s: law.field.mul(&z, &(half.lambda + law.a_plus_one.value())), z };
                let magnitude = Selector::new(|_| digits.magnitude(i));
                // A zero digit reads a blank, and its sum goes nowhere.
                let bucket = law.select(&buckets, 1, magnitude);
                let change = law
                    .add_normal(&bucket, &term.negate_if(Mask::from_bits(|_| digits.sign(i))))
                    .difference(&bucket);
                for (u, candidate) in (1..).zip(&mut buckets) {
                    candidate.merge(magnitude.equals(u), &change);
                }
            },
        );
    }
    // Σ u·B[u], as a sum of running sums.
    let (mut running, mut sum) = (buckets[BUCKETS - 1], buckets[BUCKETS - 1]);
    for bucket in buckets[..BUCKETS - 1].iter().rev() {
        running = law.add(&running, bucket);
        sum = law.add(&sum, &running);
    }
    sum
}
