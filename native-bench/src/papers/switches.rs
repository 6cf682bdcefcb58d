//! A field with some of Negre and Robert's optimisations turned off.

use binary_curves::internals::low::{Field, Polynomial, Tuning};
use std::hint::black_box;

/// The second lazy reduction: results fill whole words.
pub const LAZY: u8 = 1;
/// AB, AC prepares A once.
pub const SHARED: u8 = 2;
/// AB + CD adds before it reduces, which is also the first lazy reduction.
pub const SUMMED: u8 = 4;

/// `F` with only the optimisations in `ON`.
#[derive(Clone)]
pub struct Switched<F, const ON: u8>(pub F);

impl<F: Field, const ON: u8> Switched<F, ON> {
    #[inline(always)]
    fn settle(&self, a: F::Element) -> F::Element {
        if ON & LAZY == 0 { self.0.canonical(&a) } else { a }
    }

    #[inline(always)]
    fn settle_pair(&self, [a, b]: [F::Element; 2]) -> [F::Element; 2] {
        [self.settle(a), self.settle(b)]
    }
}

impl<F: Field, const ON: u8> Tuning<F::Element> for Switched<F, ON> {
    const PRODUCTS_IN_HARDWARE: bool = F::PRODUCTS_IN_HARDWARE;

    #[inline(always)]
    fn fused<T>(&self, formula: impl FnOnce() -> T) -> T {
        self.0.fused(formula)
    }
}

impl<F: Field, const ON: u8> Field for Switched<F, ON> {
    type Element = F::Element;

    #[inline(always)]
    fn polynomial(&self) -> &Polynomial {
        self.0.polynomial()
    }

    #[inline(always)]
    fn canonical(&self, a: &F::Element) -> F::Element {
        if ON & LAZY == 0 { *a } else { self.0.canonical(a) }
    }

    #[inline(always)]
    fn mul(&self, a: &F::Element, b: &F::Element) -> F::Element {
        self.settle(self.0.mul(a, b))
    }

    #[inline(always)]
    fn mul_pair(&self, a: [&F::Element; 2], b: [&F::Element; 2]) -> [F::Element; 2] {
        self.settle_pair(self.0.mul_pair(a, b))
    }

    #[inline(always)]
    fn square_times(&self, a: &F::Element, times: usize) -> F::Element {
        if ON & LAZY != 0 {
            return self.0.square_times(a, times);
        }
        let mut power = *a;
        for _ in 0..times {
            power = self.settle(self.0.square(&power));
        }
        power
    }

    #[inline(always)]
    fn mul_shared(&self, a: &F::Element, b: [&F::Element; 2]) -> [F::Element; 2] {
        if ON & SHARED != 0 {
            return self.settle_pair(self.0.mul_shared(a, b));
        }
        // The compiler would share the work by itself if it saw that the two are the same.
        self.mul_pair([a, black_box(a)], b)
    }

    #[inline(always)]
    fn sum_of_products(&self, a: [&F::Element; 2], b: [&F::Element; 2]) -> F::Element {
        if ON & SUMMED != 0 {
            return self.settle(self.0.sum_of_products(a, b));
        }
        let [first, second] = self.mul_pair(a, b);
        first + second
    }
}
