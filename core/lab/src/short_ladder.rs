//! The ladder as section 3.3 of Taverne et al. runs it on curve2251. It multiplies by b itself, which has 14 bits
//! there, where `multiply/ladder.rs` multiplies by a root of b, which is long, to save a squaring.

use binary_curves::internals::curve::{Affine, Fraction, Law, Projective};
use binary_curves::internals::low::{Element, Field, Integer};
use binary_curves::internals::multiply::ladder::recover_y;

/// k·P, at 5M + 5S and one call of `times_b` for each bit. Mark that `#[inline(always)]`.
///
/// ```text
/// X0′ = X0⁴ + b·Z0⁴    Z0′ = X0²·Z0²
/// p = X0·Z1    q = Z0·X1    Z1′ = (p + q)²    X1′ = p·q + x·Z1′
/// ```
pub fn ladder_by_b_vartime<F: Field>(
    law: &Law<F>,
    p: &Affine<F::Element>,
    k: &Integer,
    times_b: impl Fn(&F::Element) -> F::Element,
) -> Projective<F::Element> {
    let (field, x, one) = (&law.field, &p.x, F::Element::one());
    let rungs = field.fused(
        #[inline(always)]
        || {
            let mut rungs = [(one, Element::ZERO), (*x, one)];
            for bit in (0..k.bit_length_vartime()).rev() {
                let doubled = k.bit(bit) as usize;
                let ((x0, z0), (x1, z1)) = (&rungs[doubled], &rungs[1 - doubled]);
                let [xx, zz] = &field.square_pair_times([x0, z0], 1);
                let [p, q] = &field.mul_pair([x0, z0], [z1, x1]);
                let [x4, z4] = &field.square_pair_times([xx, zz], 1);
                let z = field.square(&(*p + *q));
                rungs[1 - doubled] = (field.sum_of_products([p, x], [q, &z]), z);
                rungs[doubled] = (*x4 + times_b(z4), field.mul(xx, zz));
            }
            rungs
        },
    );
    recover_y(law, p, &rungs.map(|(numerator, denominator)| Fraction { numerator, denominator }))
}
