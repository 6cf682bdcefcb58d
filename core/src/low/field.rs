//! GF(2^m) in a polynomial basis, as a back end provides it.

use super::step_products::Unshared;
use super::{Coordinate, Element, Polynomial, StepProducts, Tuning};
use crypto_bigint::Choice;

/// A field, as a value: of size zero when tuned, and data when chosen at run time.
///
/// A back end must provide the first four items, and `impl Tuning for It {}`. Every operation runs in
/// constant time. Operands and results may be only partly reduced, so an element is read through
/// [`Field::words`] or [`Field::is_zero`].
pub trait Field: Tuning<Self::Element> + Clone + Send + Sync + 'static {
    type Element: Element;

    fn polynomial(&self) -> &Polynomial;
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    /// a^(2^times), by plain squarings.
    fn square_times(&self, a: &Self::Element, times: usize) -> Self::Element;

    /// The same element, of degree below m. A back end that reduces only partly must provide this too.
    #[inline(always)]
    fn canonical(&self, a: &Self::Element) -> Self::Element {
        *a
    }

    // A back end may provide these six, if it can share work between their parts.

    /// a\[0\]·b\[0\] and a\[1\]·b\[1\].
    #[inline(always)]
    fn mul_pair(&self, a: [&Self::Element; 2], b: [&Self::Element; 2]) -> [Self::Element; 2] {
        [self.mul(a[0], b[0]), self.mul(a[1], b[1])]
    }

    /// Both elements to the power 2^times.
    #[inline(always)]
    fn square_pair_times(&self, a: [&Self::Element; 2], times: usize) -> [Self::Element; 2] {
        [self.square_times(a[0], times), self.square_times(a[1], times)]
    }

    /// a\[0\]·b\[0\] + a\[1\]·b\[1\]: the AB + CD of Negre and Robert.
    #[inline(always)]
    fn sum_of_products(&self, a: [&Self::Element; 2], b: [&Self::Element; 2]) -> Self::Element {
        let [first, second] = self.mul_pair(a, b);
        first + second
    }

    /// a·b\[0\] and a·b\[1\]: their AB, AC.
    #[inline(always)]
    fn mul_shared(&self, a: &Self::Element, b: [&Self::Element; 2]) -> [Self::Element; 2] {
        self.mul_pair([a, a], b)
    }

    /// a\[0\]·b\[1\], a\[1\]·b\[0\] and a\[0\]·b\[0\].
    #[inline(always)]
    fn mul_crosswise(&self, a: [&Self::Element; 2], b: [&Self::Element; 2]) -> [Self::Element; 3] {
        let [first, second] = self.mul_pair(a, [b[1], b[0]]);
        [first, second, self.mul(a[0], b[0])]
    }

    /// The products for all the steps of one ladder. `None` stands for c = 1.
    #[inline(always)]
    fn step_products<'a>(
        &'a self,
        x: &'a Self::Element,
        c: Option<&'a Self::Element>,
    ) -> impl StepProducts<Self::Element> {
        Unshared { field: self, x, c }
    }

    // The rest are shorthand.

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        self.square_times(a, 1)
    }

    #[inline(always)]
    fn degree(&self) -> usize {
        self.polynomial().degree()
    }

    /// The first lane, fully reduced.
    #[inline(always)]
    fn words(&self, a: &Self::Element) -> Coordinate {
        self.canonical(a).lane(0)
    }

    fn is_zero(&self, a: &Self::Element) -> Choice {
        self.words(a).is_zero()
    }
}
