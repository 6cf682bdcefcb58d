//! The forms of a point, and what can be done to them with no product. c is b^(1/4).

use crate::low::{Coordinate, Element, Field, Mask};
use zeroize::Zeroize;

/// A point over the field `F`.
pub type Point<F> = Projective<<F as Field>::Element>;

/// A point other than the neutral.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affine<E> {
    pub x: E,
    pub y: E,
}

impl<E> Affine<E> {
    #[inline(always)]
    pub fn map<U>(&self, convert: impl Fn(&E) -> U) -> Affine<U> {
        Affine { x: convert(&self.x), y: convert(&self.y) }
    }
}

/// An x-coordinate that awaits its division. The neutral has a zero denominator.
#[derive(Clone, Copy)]
pub struct Fraction<E> {
    pub numerator: E,
    pub denominator: E,
}

/// (X : S : Z : T) with T = X·Z, for x = c·Z/X. The neutral has X = 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Projective<E> {
    pub x: E,
    pub s: E,
    pub z: E,
    pub t: E,
}

impl<E> Projective<E> {
    #[inline(always)]
    pub fn map<U>(&self, convert: impl Fn(&E) -> U) -> Projective<U> {
        Projective {
            x: convert(&self.x),
            s: convert(&self.s),
            z: convert(&self.z),
            t: convert(&self.t),
        }
    }
}

pub const POINT_WIRE_BYTES: usize = 4 * Coordinate::BYTES;

impl Zeroize for Projective<Coordinate> {
    fn zeroize(&mut self) {
        [&mut self.x, &mut self.s, &mut self.z, &mut self.t].into_iter().for_each(Zeroize::zeroize);
    }
}

impl Projective<Coordinate> {
    pub fn to_wire(&self) -> [u8; POINT_WIRE_BYTES] {
        Coordinate::to_wire(&[self.x, self.s, self.z, self.t])
    }

    pub fn from_wire(bytes: &[u8; POINT_WIRE_BYTES]) -> Self {
        let [x, s, z, t] = Coordinate::from_wire(bytes);
        Self { x, s, z, t }
    }
}

impl<E: Element> Projective<E> {
    /// Not a point: the start of a sum of masked ones.
    pub const BLANK: Self = Self { x: E::ZERO, s: E::ZERO, z: E::ZERO, t: E::ZERO };

    #[inline(always)]
    pub fn negate(&self) -> Self {
        Self { s: self.s + self.t, ..*self }
    }

    #[inline(always)]
    pub fn negate_if(&self, mask: Mask<E>) -> Self {
        Self { s: self.s + self.t.masked(mask), ..*self }
    }

    /// Adds the coordinates of `other` where the mask is set.
    #[inline(always)]
    pub fn merge(&mut self, mask: Mask<E>, other: &Self) {
        self.x += other.x.masked(mask);
        self.s += other.s.masked(mask);
        self.z += other.z.masked(mask);
        self.t += other.t.masked(mask);
    }

    /// What [`Self::merge`] must add to `other` to make it `self`.
    #[inline(always)]
    pub fn difference(&self, other: &Self) -> Self {
        Self { x: self.x + other.x, s: self.s + other.s, z: self.z + other.z, t: self.t + other.t }
    }

    #[inline(always)]
    pub fn or_if(&self, mask: Mask<E>, other: &Self) -> Self {
        let mut chosen = *self;
        chosen.merge(mask, &other.difference(self));
        chosen
    }
}

/// A point scaled to X = 1, with its S and T then divided by c. The neutral has no such form.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Normal<E> {
    pub s: E,
    pub z: E,
    pub t: E,
}

impl<E: Element> Normal<E> {
    #[inline(always)]
    pub fn negate_if(&self, mask: Mask<E>) -> Self {
        Self { s: self.s + self.t.masked(mask), ..*self }
    }
}
