//! The operations on points that need no scalar, with the field out of sight.

use crate::curve::{Affine, Ordinate, Projective};
use crate::error::Error;
use crate::group::{Group, Secrecy};
use crate::low::{Coordinate, Element, Field};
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

    fn neutral(&self) -> Point;
    /// This point may be secret.
    fn lift(&self, p: &Affine<Coordinate>) -> Point;
    /// The neutral gives (0, 0).
    fn to_affine(&self, p: &Point) -> Affine<Coordinate>;
    /// The neutral gives 0.
    fn x_of(&self, p: &Point) -> Coordinate;
    fn x_of_sum(&self, p: &Point, q: &Point) -> Coordinate;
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
        Ok(self.export_affine(&Group::validate(self, x, y, secrecy)?))
    }

    fn complete_unchecked(&self, x: &Coordinate, y: &Ordinate) -> Affine<Coordinate> {
        self.export_affine(&Group::complete_unchecked(self, x, y, Secrecy::Public))
    }

    fn compression_bit(&self, p: &Affine<Coordinate>) -> u32 {
        Group::compression_bit(self, &p.map(Element::from_words))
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

    fn x_of_sum(&self, p: &Point, q: &Point) -> Coordinate {
        self.divide(&self.law.x_of_sum(&self.import(p), &self.import(q)))
    }

    fn add(&self, p: &Point, q: &Point) -> Point {
        self.export(&self.law.add(&self.import(p), &self.import(q)))
    }

    fn equals(&self, p: &Point, q: &Point) -> Choice {
        self.law.equals(&self.import(p), &self.import(q))
    }
}
