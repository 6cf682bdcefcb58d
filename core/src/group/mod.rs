//! A curve's subgroup of order n over a field: its constants, its validation, and the checks of its parameters.

mod check;
mod subfield;
mod validation;

pub use crate::secret::Secrecy;
pub use check::*;
pub use validation::Validation;

use crate::curve::{Affine, Fraction, Law, Point, Projective};
use crate::field::Gf;
use crate::low::{Coordinate, Element, Field};
use crate::params::Parameters;
use crate::scalar::Order;

pub struct Group<F: Field> {
    pub parameters: Parameters,
    pub field: Gf<F>,
    pub law: Law<F>,
    pub order: Order,
    pub generator: Affine<F::Element>,
}

impl<F: Field> Group<F> {
    pub fn new(field: F, parameters: &Parameters, order: Order) -> Self {
        let generator = Affine { x: parameters.gx, y: parameters.gy }.map(Element::from_words);
        let law = Law::new(field.clone(), parameters);
        Self { parameters: *parameters, field: Gf::new(field), law, order, generator }
    }

    /// One inversion. The neutral gives (0, 0).
    pub fn affine(&self, p: &Point<F>) -> Affine<F::Element> {
        self.law.to_affine(p, &self.field.invert_adaptive(&p.x))
    }

    /// One inversion. A zero denominator gives 0.
    pub fn divide(&self, x: &Fraction<F::Element>) -> Coordinate {
        self.coordinate(&self.field.mul(&x.numerator, &self.field.invert_adaptive(&x.denominator)))
    }

    // Between the field's own elements and the form that crosses the engine's boundary.

    #[inline(never)]
    pub fn coordinate(&self, element: &F::Element) -> Coordinate {
        self.field.words(element)
    }

    pub fn export_affine(&self, p: &Affine<F::Element>) -> Affine<Coordinate> {
        p.map(|element| self.coordinate(element))
    }

    #[inline(never)]
    pub fn export(&self, p: &Point<F>) -> Projective<Coordinate> {
        p.map(|element| self.coordinate(element))
    }

    #[inline(never)]
    pub fn import(&self, p: &Projective<Coordinate>) -> Point<F> {
        p.map(Element::from_words)
    }
}
