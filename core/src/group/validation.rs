//! The test of whether a point from outside belongs to the subgroup, after SEC 1 §3.2.2.1.

use super::Group;
use crate::curve::{Affine, Law, Ordinate};
use crate::error::Error;
use crate::field::Invert;
use crate::low::{Coordinate, Element, Field, Mask};
use crate::multiply::ladder;
use crate::secret::{Secrecy, reveal};
use crypto_bigint::Choice;

/// The steps of the test, on the first five items. A [`Group`] has tables for those, and a bare curve has none.
pub trait Validation<F: Field> {
    fn law(&self) -> &Law<F>;
    fn cofactor(&self) -> u64;
    fn trace(&self, a: &F::Element) -> Choice;
    /// Either root of z² + z = c, if Tr(c) = 0.
    fn solve_quadratic(&self, c: &F::Element, secrecy: Secrecy) -> F::Element;
    /// The subgroup test for cofactors other than 2 and 4.
    fn passes_without_traces(&self, p: &Affine<F::Element>) -> Choice;

    /// Completes a point from outside and checks that it is in the subgroup.
    fn validate(
        &self,
        x: &Coordinate,
        y: &Ordinate,
        secrecy: Secrecy,
    ) -> Result<Affine<F::Element>, Error> {
        if let Ordinate::Compressed(_) = y {
            // (0, √b) has order 2, and no y/x.
            require(!x.is_zero(), Error::PublicKeyOutsideSubgroup)?;
        }
        let point = self.complete_unchecked(x, y, secrecy);
        require(self.contains(&point), Error::PublicKeyNotOnCurve)?;
        if let Ordinate::Hybrid(_, bit) = y {
            require(
                Choice::from_u32_eq(self.compression_bit(&point), *bit),
                Error::PublicKeyHybridBit,
            )?;
        }
        require(self.is_in_subgroup(&point, secrecy), Error::PublicKeyOutsideSubgroup)?;
        Ok(point)
    }

    /// The coordinates that an encoding stands for, which may be off the curve.
    fn complete_unchecked(
        &self,
        x: &Coordinate,
        y: &Ordinate,
        secrecy: Secrecy,
    ) -> Affine<F::Element> {
        let x = F::Element::from_words(x);
        match y {
            Ordinate::Compressed(bit) => self.decompress(x, *bit, secrecy),
            Ordinate::Full(y) | Ordinate::Hybrid(y, _) => Affine { x, y: Element::from_words(y) },
        }
    }

    /// Whether y·(y + x) = x²·(x + a) + b.
    fn contains(&self, Affine { x, y }: &Affine<F::Element>) -> Choice {
        let Law { field, a, b, .. } = self.law();
        let sides = field.sum_of_products([y, &field.square(x)], [&(*y + *x), &(*x + a.value())]);
        field.is_zero(&(sides + b.value()))
    }

    /// The low bit of y/x.
    fn compression_bit(&self, p: &Affine<F::Element>) -> u32 {
        let field = &self.law().field;
        field.words(&field.mul(&p.y, &field.invert(&p.x))).bit(0)
    }

    /// With z = y/x the equation becomes z² + z = x + a + b/x². If it has no root, the result is off the curve.
    fn decompress(&self, x: F::Element, bit: u32, secrecy: Secrecy) -> Affine<F::Element> {
        let Law { field, a, b, .. } = self.law();
        let quotient = b.times(field, &field.square(&field.invert(&x)));
        let z = self.solve_quadratic(&(x + a.value() + quotient), secrecy);
        let is_other_root = Mask::from_bits(|_| field.words(&z).bit(0) ^ bit);
        Affine { x, y: field.mul(&x, &z) + x.masked(is_other_root) }
    }

    /// For a point on the curve. It is a double exactly when Tr(x) = Tr(a), which settles cofactor 2.
    /// For cofactor 4 its half must be a double too.
    fn is_in_subgroup(&self, p: &Affine<F::Element>, secrecy: Secrecy) -> Choice {
        let Law { field, a, .. } = self.law();
        let passes = match self.cofactor() {
            2 => self.trace(&p.x),
            4 => {
                let slope = self.solve_quadratic(&(p.x + a.value()), secrecy);
                !self.trace(&p.x) & !self.trace(&(p.y + field.mul(&p.x, &slope)))
            }
            _ => self.passes_without_traces(p),
        };
        passes & !field.is_zero(&p.x)
    }
}

impl<F: Field> Validation<F> for Group<F> {
    #[inline(always)]
    fn law(&self) -> &Law<F> {
        &self.law
    }

    fn cofactor(&self) -> u64 {
        self.parameters.cofactor
    }

    #[inline(always)]
    fn trace(&self, a: &F::Element) -> Choice {
        self.field.trace(a)
    }

    fn solve_quadratic(&self, c: &F::Element, secrecy: Secrecy) -> F::Element {
        match secrecy {
            Secrecy::Public => self.field.solve_quadratic_adaptive_vartime(c),
            Secrecy::Secret => self.field.half_trace(c),
        }
    }

    /// Subfield curves have a test of their own. The others need n·P, by the ladder on n itself.
    fn passes_without_traces(&self, p: &Affine<F::Element>) -> Choice {
        if self.is_subfield_curve() { self.has_trace_zero(p) } else { self.has_order_n(&p.x) }
    }
}

impl<F: Field> Group<F> {
    /// For a point on the curve with x ≠ 0.
    pub fn has_order_n(&self, x: &F::Element) -> Choice {
        let [product, _] = ladder::climb(&self.law, x, self.order.bits, &[self.order.n]);
        self.field.is_zero(&product.denominator)
    }
}

/// The validity of a point is no secret.
fn require(condition: Choice, error: Error) -> Result<(), Error> {
    if reveal(condition) { Ok(()) } else { Err(error) }
}
