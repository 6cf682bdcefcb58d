//! The operations on points that need no scalar, with the field out of sight.

use crate::curve::{Affine, Ordinate, Projective};
use crate::error::Error;
use crate::group::{Group, Secrecy, Validation};
use crate::low::{Coordinate, Element, Field, Integer};
use crate::measured::COFACTOR_WORTH_TRYING;
use crate::scalar::add_unreduced;
use core::iter::successors;
use crypto_bigint::Choice;

type Point = Projective<Coordinate>;

/// All run in constant time, but for the tables that a [`Secrecy::Public`] point may index.
pub trait Points: Send + Sync {
    fn validate(
        &self,
        x: &Coordinate,
        y: &Ordinate,
        secrecy: Secrecy,
    ) -> Result<Affine<Coordinate>, Error>;
    /// A public point's coordinates, for work that is thrown away unless [`Self::validate`] passes too.
    fn complete_unchecked(&self, x: &Coordinate, y: &Ordinate) -> Affine<Coordinate>;
    /// The low bit of y/x. This point may be secret.
    fn compression_bit(&self, p: &Affine<Coordinate>) -> u32;

    /// The product of two field elements.
    #[cfg(feature = "dstu4145")]
    fn field_product(&self, a: &Coordinate, b: &Coordinate) -> Coordinate;

    fn neutral(&self) -> Point;
    /// This point may be secret.
    fn lift(&self, p: &Affine<Coordinate>) -> Point;
    /// The neutral gives (0, 0).
    fn to_affine(&self, p: &Point) -> Affine<Coordinate>;
    /// The neutral gives 0.
    fn x_of(&self, p: &Point) -> Coordinate;
    /// The numerator and the denominator of x. The neutral alone has a zero denominator.
    #[cfg(feature = "dstu4145")]
    fn x_as_fraction(&self, p: &Point) -> [Coordinate; 2];
    fn x_of_sum(&self, p: &Point, q: &Point) -> Coordinate;
    /// Whether x, as an integer, is r mod n. r is not 0, so the neutral fails.
    fn has_x_mod_n_vartime(&self, p: &Point, r: &Integer) -> bool;
    fn add(&self, p: &Point, q: &Point) -> Point;
    fn equals(&self, p: &Point, q: &Point) -> Choice;
}

impl<F: Field> Points for Group<F> {
    fn validate(
        &self,
        x: &Coordinate,
        y: &Ordinate,
        secrecy: Secrecy,
    ) -> Result<Affine<Coordinate>, Error> {
        Ok(self.export_affine(&Validation::validate(self, x, y, secrecy)?))
    }

    fn complete_unchecked(&self, x: &Coordinate, y: &Ordinate) -> Affine<Coordinate> {
        self.export_affine(&Validation::complete_unchecked(self, x, y, Secrecy::Public))
    }

    fn compression_bit(&self, p: &Affine<Coordinate>) -> u32 {
        Validation::compression_bit(self, &p.map(Element::from_words))
    }

    #[cfg(feature = "dstu4145")]
    fn field_product(&self, a: &Coordinate, b: &Coordinate) -> Coordinate {
        self.coordinate(&self.field.mul(&Element::from_words(a), &Element::from_words(b)))
    }

    fn neutral(&self) -> Point {
        self.export(&self.law.neutral())
    }

    fn lift(&self, p: &Affine<Coordinate>) -> Point {
        self.export(&self.law.lift(&p.map(Element::from_words)))
    }

    fn to_affine(&self, p: &Point) -> Affine<Coordinate> {
        self.export_affine(&self.affine(&self.import(p)))
    }

    fn x_of(&self, p: &Point) -> Coordinate {
        self.divide(&self.law.x_of(&self.import(p)))
    }

    #[cfg(feature = "dstu4145")]
    fn x_as_fraction(&self, p: &Point) -> [Coordinate; 2] {
        [self.coordinate(&self.law.x_of(&self.import(p)).numerator), p.x]
    }

    fn x_of_sum(&self, p: &Point, q: &Point) -> Coordinate {
        self.divide(&self.law.x_of_sum(&self.import(p), &self.import(q)))
    }

    /// With a small cofactor, few x give r, and a product tests each.
    fn has_x_mod_n_vartime(&self, p: &Point, r: &Integer) -> bool {
        let (x, field) = (self.law.x_of(&self.import(p)), &*self.field);
        if self.parameters.cofactor > COFACTOR_WORTH_TRYING {
            return self.order.reduce_bits(&self.divide(&x).to_integer(), field.degree()) == *r;
        }
        successors(Some(*r), |candidate| Some(add_unreduced(candidate, &self.order.n)))
            .take_while(|candidate| candidate.bit_length_vartime() <= field.degree())
            .map(|candidate| Element::from_words(&Coordinate::new(candidate.0)))
            .any(|candidate| {
                field.is_zero(&(field.mul(&candidate, &x.denominator) + x.numerator)).to_bool()
            })
    }

    fn add(&self, p: &Point, q: &Point) -> Point {
        self.export(&self.law.add(&self.import(p), &self.import(q)))
    }

    fn equals(&self, p: &Point, q: &Point) -> Choice {
        self.law.equals(&self.import(p), &self.import(q))
    }
}
