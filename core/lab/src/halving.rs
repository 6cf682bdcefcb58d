//! Point halving as published, for points of odd order on a curve whose cofactor 8 does not divide.

use crate::{Arithmetic, Lambda};
use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::{Element, Field, Mask};

impl<F: Field> Arithmetic<F> {
    /// P/2, from affine coordinates.
    pub fn halve_affine_vartime(&self, p: &Affine<F::Element>) -> Lambda<F::Element> {
        let slope = self.solve_quadratic_vartime(&(p.x + self.group.law.a.value()));
        // λ would take an inversion. λ = x stands for y = 0, and y goes in as the offset.
        let mut half = Lambda { x: p.x, lambda: p.x, slope };
        self.take_odd_half_vartime(&mut half, &p.y);
        half
    }

    /// P ← P/2, by Algorithm 10.12 of Rodríguez-Henríquez et al. 1M, a half-trace and a square root if Tr(a) = 1.
    #[inline(always)]
    pub fn halve_vartime(&self, p: &mut Lambda<F::Element>) {
        self.take_odd_half_vartime(p, &Element::ZERO);
    }

    /// t = y + x·slope.
    #[inline(always)]
    fn t_of(&self, p: &Lambda<F::Element>) -> F::Element {
        self.group.law.field.mul(&p.x, &(p.x + p.lambda + p.slope))
    }

    /// The two halves are (√(t + x), slope) and (√t, slope + 1). If Tr(a) = 1, the second has odd order
    /// exactly when Tr(t) = 1. If not, the first has odd order exactly when its own t has trace 0.
    #[inline(never)]
    fn take_odd_half_vartime(&self, p: &mut Lambda<F::Element>, y_offset: &F::Element) {
        self.group.law.field.fused(
            #[inline(always)]
            move || {
                let (x, slope, one) = (p.x, p.slope, F::Element::one());
                let t = self.t_of(p) + *y_offset;
                // By masks, since no predictor can guess a trace.
                let is_second = Mask::from_bits(|_| {
                    u32::from(
                        !self.group.parameters.halving_needs_trials()
                            && self.group.field.trace(&t).to_bool(),
                    )
                });
                self.set_half(p, &(t + x + x.masked(is_second)), slope + one.masked(is_second));
                if self.group.parameters.halving_needs_trials()
                    && self.group.field.trace(&self.t_of(p)).to_bool()
                {
                    self.set_half(p, &t, slope + one);
                }
            },
        );
    }

    /// H(x + a) = H(x² + a²) + x + a, so the half-trace need not wait for the square root.
    #[inline(always)]
    fn set_half(&self, p: &mut Lambda<F::Element>, x_squared: &F::Element, lambda: F::Element) {
        let root = &self.solve_quadratic_vartime(&(*x_squared + self.group.law.a_squared.value()));
        (p.x, p.lambda) = (self.sqrt_vartime(x_squared), lambda);
        p.slope = *root + p.x + self.group.law.a.value();
    }
}
