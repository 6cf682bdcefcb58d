//! The strategy of Koblitz curves: τ-adic multiplication, cut into parts wherever parts can run at once.
//!
//! Digits from place j upward multiply τ^(5j)(P). For a public P that is a table lookup, so the lanes of a
//! vector and the halves of a split can each take a part of the digits.

use super::{Agreement, Half, Multiples, Strategy, Teamwork, lanes, multiples};
use crate::curve::{Affine, Law, Point, Projective};
use crate::field::LinearMap;
use crate::group::Group;
use crate::low::{Coordinate, Element, Field, Integer, Lazy, MOST_LANES};
use crate::measured::LANES_THAT_BEAT_THE_NAF;
use crate::multiply::{tau_adic, tau_naf};
use crate::scalar::{Digits, TAU_WINDOW, TauRecoding};
use crate::secret::{Secrecy, wiping_deep_stack};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::array::from_fn;
use core::slice;

/// `W` is the widest form of the field.
pub struct ByTau<F: Field, W: Field> {
    group: Arc<Group<F>>,
    wide: Law<W>,
    recoding: TauRecoding,
    /// Table j moves a point past j digits. At most four distances are ever asked for.
    shifts: Vec<Lazy<LinearMap<F::Element>>>,
}

impl<F: Field, W: Field> ByTau<F, W> {
    pub fn new(group: Arc<Group<F>>, widest: W, recoding: TauRecoding) -> Self {
        let shifts = (0..recoding.digit_count).map(|_| Lazy::new()).collect();
        Self { wide: Law::new(widest, &group.parameters), group, recoding, shifts }
    }

    /// τ^(5·digits)(P), for a public point.
    fn shift_vartime(&self, p: &Affine<Coordinate>, digits: usize) -> Affine<Coordinate> {
        let (field, times) = (&*self.group.field, TAU_WINDOW * digits);
        let table = self.shifts[digits].once_repeated(|| LinearMap::multi_squaring(field, times));
        p.map(|coordinate| {
            self.group.coordinate(&match table {
                Some(table) => table.apply_vartime(field, coordinate),
                None => field.square_times(&Element::from_words(coordinate), times),
            })
        })
    }

    /// The digits times a public point. Each lane takes an equal part of them.
    #[inline(never)]
    fn multiply_across_lanes(
        &self,
        digits: &Digits,
        secrecy: Secrecy,
        p: &Affine<Coordinate>,
    ) -> Point<F> {
        let (law, count) = (&self.group.law, digits.as_slice().len());
        if W::Element::LANES == 1 || count < W::Element::LANES {
            return tau_adic::multiply(
                law,
                &law.lift(&p.map(Element::from_words)),
                slice::from_ref(digits),
            );
        }
        let stride = count.div_ceil(W::Element::LANES);
        let edge = |lane: usize| count.min(lane * stride);
        let parts: [Digits; MOST_LANES] = from_fn(|lane| digits.part(edge(lane)..edge(lane + 1)));
        let mut bases = [*p; MOST_LANES];
        for lane in 1..W::Element::LANES {
            bases[lane] = self.shift_vartime(&bases[lane - 1], stride);
        }
        let wide = &self.wide;
        let multiply = match secrecy {
            Secrecy::Secret => tau_adic::multiply,
            Secrecy::Public => tau_adic::multiply_vartime,
        };
        let total = || {
            let lifted = wide.lift(&lanes::gather(&wide.field, |lane| &bases[lane]));
            lanes::total(&self.group, &wide.field, &multiply(wide, &lifted, &parts))
        };
        // A table of such points outgrows the stack that the caller wipes.
        if const { size_of::<W::Element>() >= 256 } { wiping_deep_stack(total) } else { total() }
    }
}

impl<F: Field, W: Field> Strategy for ByTau<F, W> {
    fn shared_x(&self, k: &Integer, p: &Affine<Coordinate>) -> Coordinate {
        let product = self.multiply_across_lanes(&self.recoding.digits(k), Secrecy::Secret, p);
        self.group.divide(&self.group.law.x_of(&product))
    }

    fn multiply_public_point(&self, k: &Integer, p: &Affine<Coordinate>) -> Projective<Coordinate> {
        self.group.export(&self.multiply_across_lanes(&self.recoding.digits(k), Secrecy::Secret, p))
    }

    fn multiply_vartime(&self, k: &Integer, p: &Affine<Coordinate>) -> Projective<Coordinate> {
        if W::Element::LANES >= LANES_THAT_BEAT_THE_NAF {
            let digits = self.recoding.digits(k);
            return self.group.export(&self.multiply_across_lanes(&digits, Secrecy::Public, p));
        }
        let (group, terms) = (&*self.group, self.recoding.naf_vartime(k));
        group.export(&tau_naf::multiply_vartime(&group.law, &p.map(Element::from_words), &terms))
    }

    fn multiply(&self, k: &Integer, p: &Projective<Coordinate>) -> Projective<Coordinate> {
        let group = &*self.group;
        group.export(&tau_adic::multiply(&group.law, &group.import(p), &[self.recoding.digits(k)]))
    }

    fn tabulate(&self, secrecy: Secrecy, p: &Affine<Coordinate>) -> Option<Box<dyn Multiples>> {
        multiples::tabulate(&self.group, &self.wide.field, Some(&self.recoding), secrecy, p)
    }
}

impl<F: Field, W: Field> Teamwork for ByTau<F, W> {
    fn shared_x_batch(&self, agreements: &[Agreement], out: &mut [Coordinate]) {
        let wide = &self.wide;
        lanes::divide_all(&wide.field, agreements, out, &|scalars, p| {
            // A vector that never grows leaves no copy behind.
            let mut digits = Vec::with_capacity(scalars.len());
            digits.extend(scalars.iter().map(|k| self.recoding.digits(k)));
            wide.x_of(&tau_adic::multiply(wide, &wide.lift(p), &digits))
        });
    }

    /// The low half also validates the point, so it gets the smaller part.
    fn split_point(&self) -> (usize, usize) {
        (self.recoding.digit_count, self.recoding.digit_count / 2)
    }

    fn split_digits(&self, k: &Integer, at: usize) -> [Digits; 2] {
        self.recoding.digits(k).split_at(at)
    }

    fn multiply_half(
        &self,
        half: Half,
        at: usize,
        digits: &Digits,
        p: &Affine<Coordinate>,
    ) -> Projective<Coordinate> {
        self.group.export(&match half {
            Half::Low if at == 0 => self.group.law.neutral(),
            Half::Low => self.multiply_across_lanes(digits, Secrecy::Secret, p),
            Half::High => {
                self.multiply_across_lanes(digits, Secrecy::Secret, &self.shift_vartime(p, at))
            }
        })
    }
}
