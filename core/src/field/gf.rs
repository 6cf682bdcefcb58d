//! Traces and the equation z² + z = c, over any [`Field`].

use super::{Invert, Inverter, LinearMap};
use crate::low::{Coordinate, Element, Field, Lazy};
use alloc::vec::Vec;
use core::ops::Deref;
use crypto_bigint::Choice;

/// A field with the constants and tables of its linear maps.
pub struct Gf<F: Field> {
    field: F,
    trace_mask: Coordinate,
    half_traces: Lazy<LinearMap<F::Element>>,
    inverter: Lazy<Inverter<F::Element>>,
}

impl<F: Field> Deref for Gf<F> {
    type Target = F;

    #[inline(always)]
    fn deref(&self) -> &F {
        &self.field
    }
}

impl<F: Field> Gf<F> {
    /// The polynomial must be irreducible.
    pub fn new(field: F) -> Self {
        let trace_mask = field.polynomial().trace_mask();
        Self { field, trace_mask, half_traces: Lazy::new(), inverter: Lazy::new() }
    }

    /// [`Invert::invert`], by matrices once it has been wanted often.
    pub fn invert_adaptive(&self, a: &F::Element) -> F::Element {
        match self.inverter.once_repeated(|| Inverter::new(&self.field)) {
            Some(inverter) => inverter.invert(&self.field, a),
            None => self.field.invert(a),
        }
    }

    /// a + a² + a⁴ + … + a^(2^(m−1)), which is 0 or 1.
    #[inline(always)]
    pub fn trace(&self, a: &F::Element) -> Choice {
        a.inner_product(&self.trace_mask)
    }

    /// Bits `first`, `first` + 2, `first` + 4, … of an element, packed.
    #[inline(always)]
    pub fn every_other_bit(&self, words: &Coordinate, first: usize) -> Coordinate {
        let mut packed = Coordinate::ZERO;
        for i in 0..F::Element::WORDS / 2 {
            packed.0[i] = self.join_even_bits(words.0[2 * i] >> first, words.0[2 * i + 1] >> first);
        }
        packed
    }

    /// A root of z² + z = c if Tr(c) = 0; the other root is z + 1.
    pub fn half_trace(&self, c: &F::Element) -> F::Element {
        let m = self.degree();
        if m % 2 == 1 {
            return odd_half_trace(&self.field, c);
        }
        // Even m has no half-trace. IEEE 1363 A.4.7 takes m − 1 products by an element of trace 1.
        let trace_one = monomial((0..m).find(|&k| self.trace_mask.bit(k) == 1).unwrap_or(0));
        let (mut z, mut w) = (F::Element::ZERO, *c);
        for _ in 1..m {
            let [z2, w2] = self.square_pair_times([&z, &w], 1);
            (z, w) = (z2 + self.mul(&trace_one, &w2), w2 + *c);
        }
        z
    }

    /// Either root, by table once that has been wanted often enough to pay.
    pub fn solve_quadratic_adaptive_vartime(&self, c: &F::Element) -> F::Element {
        match self.half_traces.once_repeated(|| self.half_trace_table()) {
            Some(_) => self.solve_quadratic_vartime(c),
            None => self.half_trace(c),
        }
    }

    /// With products in hardware, the half-traces of x⁰ to x⁶³ and then of the odd powers above. Elsewhere those of
    /// all powers, since removing the even ones takes longer there than looking them up.
    #[inline(never)]
    fn half_trace_table(&self) -> LinearMap<F::Element> {
        let m = self.degree();
        if F::PRODUCTS_IN_HARDWARE {
            let exponent = |bit| if bit < 64 { bit } else { 2 * bit - 63 };
            return LinearMap::new(m.min(32 + m / 2), &mut |bit| {
                self.half_trace(&monomial(exponent(bit)))
            });
        }
        let mut images: Vec<F::Element> = Vec::with_capacity(m);
        LinearMap::new(m, &mut |bit| {
            images.push(match images.get(bit / 2) {
                Some(image) if bit % 2 == 0 => *image + monomial(bit / 2),
                _ => self.half_trace(&monomial(bit)),
            });
            images[bit]
        })
    }

    /// A linear map that gives a root of z² + z = c if Tr(c) = 0, by table. With products in hardware it is Algorithm 1
    /// of Taverne et al., which removes the even powers through H(e²) = H(e) + e, here all but the lowest word's.
    #[inline(never)]
    pub fn solve_quadratic_vartime(&self, c: &F::Element) -> F::Element {
        self.fused(
            #[inline(always)]
            || {
                let table = self.half_traces.force(|| self.half_trace_table());
                let c = self.words(c);
                if !F::PRODUCTS_IN_HARDWARE {
                    return table.apply_vartime(&self.field, &c);
                }
                let (mut rest, mut sum) = (c, Coordinate::ZERO);
                for _ in 0..F::Element::WORDS.next_power_of_two().ilog2() {
                    rest.0[0] = 0;
                    rest = self.every_other_bit(&rest, 0);
                    sum = sum ^ rest;
                }
                let total = c ^ sum;
                let mut index = Coordinate::ZERO;
                index.0[0] = total.0[0];
                unroll!(i < F::Element::WORDS / 2 => {
                    let next = total.0.get(2 * i + 2).unwrap_or(&0);
                    index.0[i + 1] = self.join_even_bits(total.0[2 * i + 1] >> 1, next >> 1);
                });
                table.apply_vartime(&self.field, &index) + F::Element::from_words(&sum)
            },
        )
    }
}

/// For odd m, the half-trace c + c⁴ + c¹⁶ + …, in m − 1 squarings.
pub fn odd_half_trace<F: Field>(field: &F, c: &F::Element) -> F::Element {
    (0..field.degree() / 2).fold(*c, |z, _| field.square_times(&z, 2) + *c)
}

fn monomial<E: Element>(exponent: usize) -> E {
    E::from_words(&Coordinate::ZERO.with_bit(exponent))
}
