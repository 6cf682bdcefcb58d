//! The engine over any field. This is where each operation gets its algorithm.

use super::batch::{self, Lanes};
use super::{Agreement, Engine, Half};
use crate::curve::{Affine, Fraction, Group, Ordinate, Parameters, Projective, Secrecy};
use crate::error::Error;
use crate::field::{Element, Field, Inverter, LinearMap, Mask};
use crate::lazy::Lazy;
use crate::multiply::fixed_base::FixedBase;
use crate::multiply::{halving, ladder, tau_adic};
use crate::scalar::{Digits, Order, TAU_WINDOW};
use crate::words::Words;
use alloc::boxed::Box;
use core::ops::Range;
use core::slice;
use crypto_bigint::Choice;

pub struct GenericEngine<F: Field> {
    group: Group<F>,
    lanes: Option<Box<dyn Lanes>>,
    fixed_base: Lazy<FixedBase<F>>,
    inverter: Lazy<Inverter<F::Element>>,
    /// They move a public point past half of the τ-adic digits, and past a quarter.
    frobenius_tables: [Lazy<LinearMap<F::Element>>; 2],
}

type Point<F> = Projective<<F as Field>::Element>;

impl<F: Field + Send + Sync> GenericEngine<F> {
    pub fn new(
        field: F,
        parameters: &Parameters,
        order: Order,
        lanes: Option<Box<dyn Lanes>>,
    ) -> Self {
        let group = Group::new(field, parameters, order);
        Self {
            group,
            lanes,
            fixed_base: Lazy::new(),
            inverter: Lazy::new(),
            frobenius_tables: [Lazy::new(), Lazy::new()],
        }
    }

    #[inline(never)]
    fn import(p: &Projective<Words>) -> Point<F> {
        p.map(Element::from_words)
    }

    #[inline(never)]
    fn words(&self, element: &F::Element) -> Words {
        self.group.field.words(element)
    }

    #[inline(never)]
    fn export(&self, p: &Point<F>) -> Projective<Words> {
        p.map(|coordinate| self.words(coordinate))
    }

    /// Matrices pay only natively: the WebAssembly kernel squares cheaply, and its size matters.
    fn invert(&self, a: &F::Element) -> F::Element {
        let field = &*self.group.field;
        if F::PRODUCTS_IN_HARDWARE
            && let Some(inverter) = self.inverter.once_repeated(|| Inverter::new(field))
        {
            return inverter.invert(field, a);
        }
        field.invert(a)
    }

    fn divide(&self, x: &Fraction<F::Element>) -> Words {
        self.words(&self.group.field.mul(&x.numerator, &self.invert(&x.denominator)))
    }

    fn affine(&self, p: &Point<F>) -> Affine<F::Element> {
        self.group.law.to_affine_given(p, &self.invert(&p.x))
    }

    fn tau_multiply(&self, digits: &Digits, p: &Point<F>) -> Point<F> {
        tau_adic::multiply(&self.group.law, p, slice::from_ref(digits), 0..digits.as_slice().len())
    }

    /// The digits in `range` times a public point. Two lanes take half of them each.
    fn tau_multiply_public_point(
        &self,
        digits: &Digits,
        range: Range<usize>,
        p: &Affine<F::Element>,
    ) -> Point<F> {
        let law = &self.group.law;
        let Some(lanes) =
            self.lanes.as_ref().filter(|lanes| F::PAIRS_ARE_FREE && lanes.count() == 2)
        else {
            return tau_adic::multiply(law, &law.lift(p), slice::from_ref(digits), range);
        };
        let middle = range.start + range.len().div_ceil(2);
        let parts = [digits.part(range.start..middle), digits.part(middle..range.end)];
        let points = [*p, self.frobenius_vartime(p, middle - range.start)];
        let [low, high] = &points.map(|p| p.map(|coordinate| self.words(coordinate)));
        let [low, high] = &lanes.tau_multiply_pair(&parts, [low, high]);
        law.add(&Self::import(low), &Self::import(high))
    }

    /// Halving alone would take a third fewer products than the ladder, but its table lookups eat the gain.
    #[inline(never)]
    fn multiply_public_point(&self, k: &Words, p: &Affine<F::Element>) -> Point<F> {
        let Group { law, order, .. } = &self.group;
        match order.tau_digits(k) {
            Some(digits) => self.tau_multiply_public_point(&digits, 0..digits.as_slice().len(), p),
            None => ladder::multiply(law, p, order.bits, k),
        }
    }

    #[inline(never)]
    fn shared_fraction(&self, k: &Words, p: &Affine<Words>) -> Fraction<F::Element> {
        let Group { law, order, parameters, .. } = &self.group;
        let p = p.map(Element::from_words);
        if parameters.tau_digit_count().is_some() {
            return law.x_of(&self.multiply_public_point(k, &p));
        }
        ladder::climb(law, &p.x, order.bits, slice::from_ref(k))[0]
    }

    #[inline(never)]
    fn fixed_base(&self) -> Option<&FixedBase<F>> {
        FixedBase::suits(&self.group)
            .then(|| self.fixed_base.once_repeated(|| FixedBase::new(&self.group)))?
    }

    /// The share of the digits, in hundredths, at which halving takes as long as doubling. Found by measurement.
    fn halving_share(&self) -> usize {
        let Group { field, parameters, .. } = &self.group;
        let needs_trials = parameters.cofactor.is_multiple_of(4);
        match (F::PRODUCTS_IN_HARDWARE, needs_trials) {
            (true, false) if field.polynomial().sparse_sqrt_x().is_some() => 35,
            (true, false) => 31,
            (true, true) => 22,
            (false, false) => 47,
            (false, true) => 42,
        }
    }

    /// τ^(5·at)(P), for a public point.
    fn frobenius_vartime(&self, p: &Affine<F::Element>, at: usize) -> Affine<F::Element> {
        let field = &*self.group.field;
        let (count, half) = self.split_point().unwrap_or_default();
        let strides = [half, (count - half).div_ceil(2)];
        let (mut p, mut rest) = (*p, at);
        for (stride, table) in strides.into_iter().zip(&self.frobenius_tables) {
            let build = || LinearMap::multi_squaring(field, TAU_WINDOW * stride);
            if rest >= stride
                && let Some(table) = table.once_repeated(build)
            {
                p = p.map(|coordinate| table.apply_vartime(field, &self.words(coordinate)));
                rest -= stride;
            }
        }
        p.map(|coordinate| field.square_times(coordinate, TAU_WINDOW * rest))
    }
}

impl<F: Field + Send + Sync> Engine for GenericEngine<F> {
    fn order(&self) -> &Order {
        &self.group.order
    }

    fn validate(&self, x: &Words, y: &Ordinate, secrecy: Secrecy) -> Result<Affine<Words>, Error> {
        Ok(self.group.validate(x, y, secrecy)?.map(|coordinate| self.words(coordinate)))
    }

    fn complete_unchecked(&self, x: &Words, y: &Ordinate) -> Affine<Words> {
        self.group
            .complete_unchecked(x, y, Secrecy::Public)
            .map(|coordinate| self.words(coordinate))
    }

    fn compression_bit(&self, p: &Affine<Words>) -> u32 {
        self.group.compression_bit(&p.map(Element::from_words))
    }

    fn neutral(&self) -> Projective<Words> {
        self.export(&self.group.law.neutral())
    }

    fn lift(&self, p: &Affine<Words>) -> Projective<Words> {
        self.export(&self.group.law.lift(&p.map(Element::from_words)))
    }

    fn to_affine(&self, p: &Projective<Words>) -> Affine<Words> {
        self.affine(&Self::import(p)).map(|coordinate| self.words(coordinate))
    }

    fn x_of(&self, p: &Projective<Words>) -> Words {
        self.divide(&self.group.law.x_of(&Self::import(p)))
    }

    fn add(&self, p: &Projective<Words>, q: &Projective<Words>) -> Projective<Words> {
        self.export(&self.group.law.add(&Self::import(p), &Self::import(q)))
    }

    fn equals(&self, p: &Projective<Words>, q: &Projective<Words>) -> Choice {
        self.group.law.equals(&Self::import(p), &Self::import(q))
    }

    fn multiply(&self, k: &Words, p: &Projective<Words>) -> Projective<Words> {
        let Group { law, order, .. } = &self.group;
        let (is_neutral, p) = (Mask::from_choice(p.x.is_zero()), Self::import(p));
        self.export(&match order.tau_digits(k) {
            Some(digits) => self.tau_multiply(&digits, &p),
            None => ladder::multiply(law, &self.affine(&p), order.bits, k).or_if(is_neutral, &p),
        })
    }

    fn multiply_generator(&self, k: &Words) -> Projective<Words> {
        self.export(&match self.fixed_base() {
            Some(table) => table.multiply(&self.group.law, k),
            None => self.multiply_public_point(k, &self.group.generator),
        })
    }

    fn double_multiply_vartime(
        &self,
        u: &Words,
        v: &Words,
        p: &Affine<Words>,
    ) -> Projective<Words> {
        let law = &self.group.law;
        let first = self.multiply_public_point(v, &p.map(Element::from_words));
        self.export(&match self.fixed_base() {
            Some(table) => table.add_multiple_vartime(law, &first, u),
            None => law.add(&first, &self.multiply_public_point(u, &self.group.generator)),
        })
    }

    fn shared_x(&self, k: &Words, p: &Affine<Words>) -> Words {
        self.divide(&self.shared_fraction(k, p))
    }

    fn shared_x_batch(&self, agreements: &[Agreement], out: &mut [Words]) {
        match &self.lanes {
            Some(lanes) => lanes.shared_x_batch(&self.group.order, agreements, out),
            None => batch::divide_all(&*self.group.field, agreements, out, |one| {
                self.shared_fraction(&one[0].0, &one[0].1)
            }),
        }
    }

    fn split_point(&self) -> Option<(usize, usize)> {
        let parameters = &self.group.parameters;
        if let Some(count) = parameters.tau_digit_count() {
            return Some((count, count.div_ceil(2)));
        }
        let count = halving::digit_count(&self.group);
        let share = self.halving_share();
        (halving::applies(&self.group) && count > 1).then(|| (count, (count * share / 100).max(1)))
    }

    fn split_digits(&self, k: &Words, at: usize) -> [Digits; 2] {
        let digits = self.group.order.tau_digits(k);
        digits.unwrap_or_else(|| halving::recode(&self.group, k, at)).split_at(at)
    }

    fn multiply_half(
        &self,
        half: Half,
        at: usize,
        digits: &Digits,
        p: &Affine<Words>,
    ) -> Projective<Words> {
        let (group, p) = (&self.group, p.map(Element::from_words));
        let all = 0..digits.as_slice().len();
        self.export(&match (group.parameters.tau_digit_count(), half) {
            (Some(_), Half::Low) => self.tau_multiply_public_point(digits, all, &p),
            (Some(_), Half::High) => {
                self.tau_multiply_public_point(digits, all, &self.frobenius_vartime(&p, at))
            }
            (None, Half::Low) => halving::halving_part(group, &p, digits),
            (None, Half::High) => halving::doubling_part(group, &p, digits, at),
        })
    }

    fn x_of_sum(&self, p: &Projective<Words>, q: &Projective<Words>) -> Words {
        self.divide(&self.group.law.x_of_sum(&Self::import(p), &Self::import(q)))
    }
}
