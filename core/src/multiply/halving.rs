//! Multiplication by point halving, in constant time. The chain P/2, P/4, … depends on the public point
//! alone, so it may use tables. The secret digits only choose, by masks, the bucket that each goes into.

use super::ladder;
use crate::curve::{Affine, Law, Normal, Point, Projective};
use crate::field::Roots;
use crate::low::{Element, Field, Integer, Mask, Selector};
use crate::scalar::{Digits, Order};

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

/// Halves public points of odd order, on a curve whose cofactor 8 does not divide.
pub struct Halver<'a, F: Field, R> {
    pub law: &'a Law<F>,
    pub roots: &'a R,
    /// Whether Tr(a) = 0.
    pub needs_trials: bool,
}

impl<F: Field, R: Roots<F::Element>> Halver<'_, F, R> {
    /// P/2, from affine coordinates.
    pub fn halve_affine_vartime(&self, p: &Affine<F::Element>) -> Lambda<F::Element> {
        let slope = self.roots.solve_quadratic_vartime(&(p.x + self.law.a.value()));
        // λ would take an inversion. λ = x stands for y = 0, and y goes in as the offset.
        let mut half = Lambda { x: p.x, lambda: p.x, slope };
        self.take_odd_half_vartime(&mut half, &p.y);
        half
    }

    /// P ← P/2, by Algorithm 10.12 of Rodríguez-Henríquez et al. 1M, a half-trace and a square root if Tr(a) = 1.
    #[inline(always)]
    pub fn halve_vartime(&self, p: &mut Lambda<F::Element>) {
        self.take_odd_half_vartime(p, &Element::ZERO);
    }

    /// t = y + x·slope.
    #[inline(always)]
    fn t_of(&self, p: &Lambda<F::Element>) -> F::Element {
        self.law.field.mul(&p.x, &(p.x + p.lambda + p.slope))
    }

    /// The two halves are (√(t + x), slope) and (√t, slope + 1). If Tr(a) = 1, the second has odd order
    /// exactly when Tr(t) = 1. If not, the first has odd order exactly when its own t has trace 0.
    #[inline(never)]
    fn take_odd_half_vartime(&self, p: &mut Lambda<F::Element>, y_offset: &F::Element) {
        self.law.field.fused(
            #[inline(always)]
            move || {
                let (x, slope, one) = (p.x, p.slope, F::Element::one());
                let t = self.t_of(p) + *y_offset;
                // By masks, since no predictor can guess a trace.
                let is_second = Mask::from_bits(|_| {
                    u32::from(!self.needs_trials && self.roots.trace(&t).to_bool())
                });
                self.set_half(p, &(t + x + x.masked(is_second)), slope + one.masked(is_second));
                if self.needs_trials && self.roots.trace(&self.t_of(p)).to_bool() {
                    self.set_half(p, &t, slope + one);
                }
            },
        );
    }

    /// H(x + a) = H(x² + a²) + x + a, so the half-trace need not wait for the square root.
    #[inline(always)]
    fn set_half(&self, p: &mut Lambda<F::Element>, x_squared: &F::Element, lambda: F::Element) {
        let root = &self.roots.solve_quadratic_vartime(&(*x_squared + self.law.a_squared.value()));
        (p.x, p.lambda) = (self.roots.sqrt_vartime(x_squared), lambda);
        p.slope = *root + p.x + self.law.a.value();
    }
}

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

/// Σ uᵢ·16^(i − count)·P, over `count` digits. P must be public. For each digit, 4 halvings and 8M + 2S + 3K.
pub fn halving_part<F: Field>(
    halver: &Halver<'_, F, impl Roots<F::Element>>,
    p: &Affine<F::Element>,
    digits: &Digits,
) -> Projective<F::Element> {
    let (law, count) = (halver.law, digits.as_slice().len());
    if count == 0 {
        return law.neutral();
    }
    let mut buckets = [law.neutral(); BUCKETS];
    let mut half = halver.halve_affine_vartime(p);
    for i in (0..count).rev() {
        for _ in usize::from(i == count - 1)..WINDOW {
            halver.halve_vartime(&mut half);
        }
        law.field.fused(
            #[inline(always)]
            || {
                let z = law.c_inverse.times(&law.field, &half.x);
                let t = law.c_inverse.times(&law.field, &z);
                let s = law.field.mul(&t, &(half.lambda + law.a_plus_one.value()));
                let term = Normal { s, z, t };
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
    let (mut running, mut sum) = (buckets[BUCKETS - 1], buckets[BUCKETS - 1]);
    for bucket in buckets[..BUCKETS - 1].iter().rev() {
        running = law.add(&running, bucket);
        sum = law.add(&sum, &running);
    }
    sum
}
