//! Points in projective coordinates, and what the algorithms ask of them.

use super::Coordinates;
use alloc::vec::Vec;
use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::{Element, Field};

/// x = X/Z and y = Y/Z².
#[derive(Clone, Copy)]
pub struct Point<E> {
    pub x: E,
    pub y: E,
    pub z: E,
    /// Z², in Kim-Kim coordinates only.
    pub t: E,
    pub coordinates: Coordinates,
    pub is_neutral: bool,
}

impl<E> Point<E> {
    pub fn map<U>(&self, convert: impl Fn(&E) -> U) -> Point<U> {
        let Self { coordinates, is_neutral, .. } = *self;
        let (x, y, z, t) = (convert(&self.x), convert(&self.y), convert(&self.z), convert(&self.t));
        Point { x, y, z, t, coordinates, is_neutral }
    }
}

impl<E: Element> Point<E> {
    pub fn neutral(coordinates: Coordinates) -> Self {
        Self { x: E::one(), y: E::ZERO, z: E::ZERO, t: E::ZERO, coordinates, is_neutral: true }
    }

    pub fn lift(p: &Affine<E>, coordinates: Coordinates) -> Self {
        Self { x: p.x, y: p.y, z: E::one(), t: E::one(), coordinates, is_neutral: false }
    }
}

/// A point as x and λ = x + y/x.
#[derive(Clone, Copy)]
pub struct Lambda<E> {
    pub x: E,
    pub lambda: E,
    /// A root of z² + z = x + a, which is the λ of one of the two halves.
    pub(crate) slope: E,
}

impl<E: Element> Lambda<E> {
    /// 1M.
    pub fn to_affine<F: Field<Element = E>>(&self, field: &F) -> Affine<E> {
        Affine { x: self.x, y: field.mul(&self.x, &(self.x + self.lambda)) }
    }
}

/// The group operations on points of odd order. The algorithms take them as `dyn`, so they are compiled once
/// for each size of element, and run unchanged on the cycle model.
pub trait Operations<E> {
    fn double(&self, q: &mut Point<E>, times: usize);
    fn add_affine(&self, q: &mut Point<E>, p: &Affine<E>);
    fn add(&self, q: &mut Point<E>, p: &Point<E>);
    fn negate(&self, q: &Point<E>) -> Point<E>;
    /// With one inversion for all.
    fn to_affine(&self, points: &[Point<E>]) -> Vec<Option<Affine<E>>>;

    /// τ^times, on a Koblitz curve.
    fn frobenius(&self, q: &mut Point<E>, times: usize);
    fn inverse_frobenius(&self, q: &mut Point<E>, times: usize);
    fn frobenius_affine(&self, p: &mut Affine<E>, times: usize);

    fn halve_affine(&self, p: &Affine<E>) -> Lambda<E>;
    fn halve(&self, p: &mut Lambda<E>);
    fn lambda_to_affine(&self, p: &Lambda<E>) -> Affine<E>;
}
