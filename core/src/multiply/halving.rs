//! The chain P/2, P/4, … of a public point, and halve-and-add on it. 8 must not divide the curve's cofactor.
//!
//! A halving (Knudsen, "Elliptic Scalar Multiplication Using Point Halving") solves a quadratic, multiplies, and takes
//! a square root. We leave out the root, and so hold the half's image under the Frobenius map. That lies on a conjugate
//! curve, where it halves by the same formulas, since b is not in them. So before each run of halvings a table takes
//! the point back by as many maps, and the few halves that are wanted are squared forward to our own curve.

use crate::curve::{Affine, Law, Normal, Point, Projective};
use crate::field::{Gf, LinearMap, multi_squaring_images};
use crate::low::{Coordinate, Element, Field, Integer, Mask};
use crate::measured::HALVINGS_IN_A_RUN as RUN;
use crate::scalar::{Order, naf_vartime};
use alloc::vec::Vec;

const NAF_WINDOW: usize = 5;

/// A curve's tables for halving.
pub struct Halver<E> {
    /// The inverse of `RUN` Frobenius maps, on `PART_WORDS` words of an element at a time.
    rewind: LinearMap<E>,
    /// Its image of the second part's lowest bit.
    part_weight: E,
    /// The a of each conjugate curve in a run, and its half-trace. The last curve is our own.
    conjugates: Vec<[E; 2]>,
    /// Whether Tr(a) = 0.
    needs_trials: bool,
}

impl<E: Element> Halver<E> {
    /// For the widest elements, a whole table and that of half-traces would take over 256 KB.
    const PART_WORDS: usize = if E::WORDS > 8 { 3 } else { E::WORDS };

    pub fn new<F: Field<Element = E>>(field: &Gf<F>, a: &E, needs_trials: bool) -> Self {
        let m = field.degree();
        let back = RUN.next_multiple_of(m) - RUN;
        let mut image = multi_squaring_images(&**field, back);
        let rewind = LinearMap::new(m.min(64 * Self::PART_WORDS), &mut image);
        let (mut a, mut conjugates) = (field.square_times(a, back), Vec::with_capacity(RUN + 1));
        for _ in 0..=RUN {
            conjugates.push([a, field.solve_quadratic_vartime(&a)]);
            a = field.square(&a);
        }
        Self { rewind, part_weight: image(0), conjugates, needs_trials }
    }

    /// For a point of odd order. 1M + 1H.
    pub fn start_vartime<'a, F: Field<Element = E>>(
        &'a self,
        law: &'a Law<F>,
        field: &'a Gf<F>,
        p: &Affine<E>,
    ) -> Chain<'a, F> {
        let slope = field.solve_quadratic_vartime(&(p.x + law.a.value()));
        Chain {
            law,
            field,
            halver: self,
            step: RUN,
            x: p.x,
            slope,
            t: field.mul(&p.x, &slope) + p.y,
        }
    }

    #[inline(never)]
    fn rewind_vartime<F: Field<Element = E>>(&self, field: &F, a: &mut E) {
        field.fused(
            #[inline(always)]
            || {
                let words = field.words(a);
                if const { Self::PART_WORDS == E::WORDS } {
                    *a = self.rewind.apply_vartime(field, &words);
                    return;
                }
                for (i, first) in
                    (0..field.degree().div_ceil(64)).step_by(Self::PART_WORDS).rev().enumerate()
                {
                    let mut part = Coordinate::ZERO;
                    unroll!(j < Self::PART_WORDS => part.0[j] = words.0[first + j]);
                    let above = if i == 0 { E::ZERO } else { field.mul(a, &self.part_weight) };
                    *a = self.rewind.apply_vartime(field, &part) + above;
                }
            },
        );
    }
}

/// The latest half, on the conjugate curve of its step in the run.
pub struct Chain<'a, F: Field> {
    pub law: &'a Law<F>,
    field: &'a Gf<F>,
    halver: &'a Halver<F::Element>,
    step: usize,
    x: F::Element,
    /// A root of z² + z = x + a, which is the λ = x + y/x of one of the two next halves.
    slope: F::Element,
    /// y + x·slope.
    t: F::Element,
}

impl<F: Field> Chain<'_, F> {
    /// Halves once or more, and gives that point as a term of a sum that began as [`empty_sum`].
    /// Each halving is 1M + 1H and 0.3 of a pass over a table, and half a product more if Tr(a) = 0.
    ///
    /// The squares of the two halves' (x, λ) are (t + x, slope²) and (t, slope² + 1). If Tr(a) = 1, the first has odd
    /// order exactly when Tr(t) = 0. If not, it has exactly when its own t has trace 0.
    #[inline(never)]
    pub fn halve_vartime(&mut self, times: usize) -> Normal<F::Element> {
        let Self { field, halver, .. } = *self;
        field.fused(
            #[inline(always)]
            || {
                let (one, mut lambda) = (F::Element::one(), F::Element::ZERO);
                for _ in 0..times {
                    if self.step == RUN {
                        for value in [&mut self.x, &mut self.slope, &mut self.t] {
                            halver.rewind_vartime(&**field, value);
                        }
                        self.step = 0;
                    }
                    let ([a, root_of_a], [_, root_of_next_a]) =
                        (&halver.conjugates[self.step], &halver.conjugates[self.step + 1]);
                    self.step += 1;
                    let (t, second_slope) =
                        (self.t, field.solve_quadratic_vartime(&self.t) + *root_of_next_a);
                    // By masks, since no predictor can guess a trace.
                    let is_first = match halver.needs_trials {
                        true => Mask::all(),
                        false => Mask::from_choice(!field.trace(&t)),
                    };
                    lambda = self.slope + self.x + *a + one + one.masked(is_first);
                    self.x = t + self.x.masked(is_first);
                    self.slope = second_slope + (self.slope + *root_of_a).masked(is_first);
                    self.t = field.mul(&self.x, &(self.x + lambda + self.slope));
                    if halver.needs_trials && field.trace(&self.t).to_bool() {
                        (self.x, lambda, self.slope) = (t, lambda + one, second_slope);
                        self.t = field.mul(&self.x, &(t + lambda + second_slope));
                    }
                }
                let s = field.mul(&self.x, &(lambda + halver.conjugates[self.step][0] + one));
                let [s, x] = field.square_pair_times([&s, &self.x], RUN - self.step);
                Normal { s, z: x, t: x }
            },
        )
    }
}

/// The neutral, for a sum of a chain's terms. It is kept as (cX : cS : Z : cT), since [`Law::add_normal`] then takes
/// a point as (x·(λ + a + 1), x, x), with no product by a constant.
pub fn empty_sum<F: Field>(law: &Law<F>) -> Point<F> {
    Projective { s: law.sqrt_b.value(), z: Element::one(), ..Projective::BLANK }
}

/// 3K.
#[inline(never)]
pub fn sum_to_point<F: Field>(law: &Law<F>, sum: &Point<F>) -> Point<F> {
    let [s, z] = law.c.times_both(&law.field, sum.s, sum.z);
    Projective { x: sum.x, s, z, t: law.c.times(&law.field, &sum.t) }
}

/// k·P, from the NAF of 2^(t+1)·k mod n, where n has t bits. For each of about t/6 terms, 8M + 2S. Then 8 additions.
///
/// The terms go into one sum, those of the largest digits first, and its stages are added up. So a term of digit u is
/// counted u times.
pub fn multiply_vartime<F: Field>(mut chain: Chain<'_, F>, order: &Order, k: &Integer) -> Point<F> {
    let (law, mut position) = (chain.law, order.bits + 1);
    let scale = (0..2).fold(Integer::ZERO.with_bit(order.bits - 1), |it, _| order.add(&it, &it));
    let digits = naf_vartime(&order.mul(k, &scale), NAF_WINDOW);
    let mut terms = Vec::with_capacity(digits.len());
    for digit in digits.iter().rev() {
        let term = chain.halve_vartime(position - digit.position);
        terms.push((
            digit.digit.unsigned_abs(),
            term.negate_if(Mask::from_bits(|_| u32::from(digit.digit < 0))),
        ));
        position = digit.position;
    }
    let mut sum = empty_sum(law);
    let mut stage = |size: u8| {
        for (_, term) in terms.iter().filter(|it| it.0 == size) {
            law.add_normal(&mut sum, term);
        }
        sum_to_point(law, &sum)
    };
    let mut total = stage(15);
    for size in [13, 11, 9, 7, 5, 3] {
        total = law.add(&total, &stage(size));
    }
    law.add(&law.double(&total), &stage(1))
}
