//! The strategy of curves that are not Koblitz curves: the ladder, with halving beside it in a split, and in its
//! place for verifying.

use super::{Agreement, Half, Multiples, Strategy, Teamwork, lanes, multiples};
use crate::curve::{Affine, Law, Projective};
use crate::group::Group;
use crate::low::{Coordinate, Element, Field, Integer, Lazy, Mask};
use crate::measured::{halving_share, verifies_by_halving};
use crate::multiply::halving::{self, Halver};
use crate::multiply::{halve_and_double, ladder};
use crate::scalar::Digits;
use crate::secret::Secrecy;
use alloc::boxed::Box;
use alloc::sync::Arc;
use core::slice;

/// `W` is the widest form of the field, for batches and tables.
pub struct ByLadder<F: Field, W: Field> {
    group: Arc<Group<F>>,
    wide: Law<W>,
    halver: Lazy<Halver<F::Element>>,
}

impl<F: Field, W: Field> ByLadder<F, W> {
    pub fn new(group: Arc<Group<F>>, widest: W) -> Self {
        Self { wide: Law::new(widest, &group.parameters), group, halver: Lazy::new() }
    }

    fn new_halver(&self) -> Halver<F::Element> {
        let Group { field, law, parameters, .. } = &*self.group;
        Halver::new(field, &law.a.value(), parameters.halving_needs_trials())
    }
}

impl<F: Field, W: Field> Strategy for ByLadder<F, W> {
    fn shared_x(&self, k: &Integer, p: &Affine<Coordinate>) -> Coordinate {
        let (group, x) = (&*self.group, Element::from_words(&p.x));
        group.divide(&ladder::climb(&group.law, &x, group.order.bits, slice::from_ref(k))[0])
    }

    fn multiply_public_point(&self, k: &Integer, p: &Affine<Coordinate>) -> Projective<Coordinate> {
        let group = &*self.group;
        group.export(&ladder::multiply(
            &group.law,
            &p.map(Element::from_words),
            group.order.bits,
            k,
        ))
    }

    fn multiply_vartime(&self, k: &Integer, p: &Affine<Coordinate>) -> Projective<Coordinate> {
        let group = &*self.group;
        if const { verifies_by_halving(F::PRODUCTS_IN_HARDWARE) }
            && group.parameters.can_halve()
            && let Some(halver) = self.halver.once_repeated(|| self.new_halver())
        {
            let chain = halver.start_vartime(&group.law, &group.field, &p.map(Element::from_words));
            return group.export(&halving::multiply_vartime(chain, &group.order, k));
        }
        self.multiply_public_point(k, p)
    }

    fn multiply(&self, k: &Integer, p: &Projective<Coordinate>) -> Projective<Coordinate> {
        let group = &*self.group;
        let (is_neutral, p) = (Mask::from_choice(p.x.is_zero()), group.import(p));
        let product = ladder::multiply(&group.law, &group.affine(&p), group.order.bits, k);
        group.export(&product.or_if(is_neutral, &p))
    }

    fn tabulate(&self, secrecy: Secrecy, p: &Affine<Coordinate>) -> Option<Box<dyn Multiples>> {
        multiples::tabulate(&self.group, &self.wide.field, None, secrecy, p)
    }
}

impl<F: Field, W: Field> Teamwork for ByLadder<F, W> {
    fn shared_x_batch(&self, agreements: &[Agreement], out: &mut [Coordinate]) {
        lanes::divide_all(&self.wide.field, agreements, out, &|scalars, p| {
            ladder::climb(&self.wide, &p.x, self.group.order.bits, scalars)[0]
        });
    }

    fn split_point(&self) -> (usize, usize) {
        let (count, parameters) =
            (halve_and_double::digit_count(&self.group.order), &self.group.parameters);
        let share = halving_share(F::PRODUCTS_IN_HARDWARE, parameters.halving_needs_trials());
        (count, if parameters.can_halve() { count * share / 100 } else { 0 })
    }

    fn split_digits(&self, k: &Integer, at: usize) -> [Digits; 2] {
        halve_and_double::recode(&self.group.order, k, at).split_at(at)
    }

    fn multiply_half(
        &self,
        half: Half,
        at: usize,
        digits: &Digits,
        p: &Affine<Coordinate>,
    ) -> Projective<Coordinate> {
        let (group, p) = (&*self.group, &p.map(Element::from_words));
        group.export(&match half {
            Half::Low if at == 0 => group.law.neutral(),
            Half::Low => {
                let halver = self.halver.force(|| self.new_halver());
                halve_and_double::halving_part(
                    halver.start_vartime(&group.law, &group.field, p),
                    digits,
                )
            }
            Half::High => halve_and_double::doubling_part(&group.law, &group.order, p, digits, at),
        })
    }
}
