//! The boundary between code that is generic over the field and code that is not.
//!
//! A curve picks its field, back end and [`Strategy`] once, and keeps them as an [`Engine`]. Keys, signatures
//! and bindings then pass plain [`Coordinate`]s and [`Integer`]s, and cross this boundary once for each
//! multiplication. Scalars are below n, and points are in the subgroup. An [`Affine`] operand is public,
//! unless it says otherwise; a [`Projective`] one may be secret.

mod by_ladder;
mod by_tau;
mod factories;
mod lanes;
mod multiples;
mod points;
mod strategy;

pub use factories::Factory;
pub use multiples::{FixedPoint, Multiples};
pub use points::Points;
pub use strategy::{Agreement, Half, Strategy, Teamwork};

use crate::curve::Projective;
use crate::low::{Coordinate, Integer, Lazy};
use crate::scalar::Order;
use crate::secret::Secrecy;
use alloc::boxed::Box;
use alloc::sync::Arc;
use core::ops::Deref;

/// One curve's arithmetic.
pub struct Engine {
    pub order: Order,
    pub points: Arc<dyn Points>,
    pub strategy: Linked<dyn Strategy>,
    pub teamwork: Linked<dyn Teamwork>,
    pub generator: FixedPoint,
    /// A larger table of the generator, for verifying alone.
    generator_vartime: Lazy<Option<Box<dyn Multiples>>>,
}

/// A part of an engine. The npm package's modules each leave out the part that they never call.
pub struct Linked<T: ?Sized>(Option<Arc<T>>);

impl<T: ?Sized> Deref for Linked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_deref().expect("the engine's factory links this part")
    }
}

impl Engine {
    /// k·P. Until the point has its table, it is multiplied like any other.
    pub fn multiply_fixed(&self, k: &Integer, p: &FixedPoint) -> Projective<Coordinate> {
        match self.multiples_once_repeated(p) {
            Some(multiples) => multiples.multiply(k),
            None => self.strategy.multiply_public_point(k, &p.affine),
        }
    }

    /// k·G.
    pub fn multiply_generator(&self, k: &Integer) -> Projective<Coordinate> {
        self.multiply_fixed(k, &self.generator)
    }

    /// u·G + v·P, for public scalars.
    pub fn double_multiply_vartime(
        &self,
        u: &Integer,
        v: &Integer,
        p: &FixedPoint,
    ) -> Projective<Coordinate> {
        let product = |k, p: &FixedPoint, multiples: Option<&dyn Multiples>| match multiples {
            Some(multiples) => multiples.multiply(k),
            None => self.strategy.multiply_vartime(k, &p.affine),
        };
        let build = || self.strategy.tabulate(Secrecy::Public, &self.generator.affine);
        let of_generator = self.generator_vartime.once_repeated(build).and_then(Option::as_deref);
        self.points.add(
            &product(u, &self.generator, of_generator),
            &product(v, p, self.multiples_once_repeated(p)),
        )
    }

    /// Gives the point its table now.
    pub fn tabulate(&self, p: &FixedPoint) {
        p.multiples.force(|| self.strategy.tabulate(Secrecy::Secret, &p.affine));
    }

    fn multiples_once_repeated<'p>(&self, p: &'p FixedPoint) -> Option<&'p dyn Multiples> {
        p.multiples.once_repeated(|| self.strategy.tabulate(Secrecy::Secret, &p.affine))?.as_deref()
    }
}
