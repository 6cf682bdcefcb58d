//! The subgroup test of curves that are defined over GF(2^16), as five of ANSI X9.62's are.
//!
//! Let φ raise both coordinates to the power 2^16, and d = m/16. The trace P + φP + … + φ^(d−1)·P has degree
//! #E(GF(2^m)) / #E(GF(2^16)) = n, and sends only points over GF(2^m) to the neutral. So those points are
//! exactly the subgroup. The test takes at most 2·log₂ d additions, where n·P takes a whole ladder.

use super::Group;
use crate::curve::Affine;
use crate::low::Field;
use crypto_bigint::Choice;

const SUBFIELD_DEGREE: usize = 16;
/// The Hasse bound over the subfield.
const MOST_SUBFIELD_POINTS: u64 = 257 * 257;

impl<F: Field> Group<F> {
    /// Whether the curve is defined over the subfield, and its cofactor is the number of points there. That
    /// number divides the cofactor and is at least 255², so it is enough that the cofactor is below twice that.
    ///
    /// Inlined, so that a tuned field of another degree links none of this.
    #[inline(always)]
    pub(super) fn is_subfield_curve(&self) -> bool {
        let (field, m) = (&*self.field, self.field.degree());
        let is_fixed =
            |c: F::Element| field.is_zero(&(field.square_times(&c, SUBFIELD_DEGREE) + c));
        m.is_multiple_of(SUBFIELD_DEGREE)
            && m > 2 * SUBFIELD_DEGREE
            && self.parameters.cofactor <= MOST_SUBFIELD_POINTS
            && (is_fixed(self.law.a.value()) & is_fixed(self.law.b.value())).to_bool()
    }

    /// For a point on such a curve. As n is prime, so is d, and in the subgroup no two terms that are added
    /// here share their x. A point for which two do is refused.
    pub(super) fn has_trace_zero(&self, p: &Affine<F::Element>) -> Choice {
        let field = &*self.field;
        let frobenius = |p: &Affine<F::Element>, power: usize| {
            let [x, y] = field.square_pair_times([&p.x, &p.y], SUBFIELD_DEGREE * power);
            Affine { x, y }
        };
        let mut are_chords = Choice::TRUE;
        let mut add = |p: &Affine<F::Element>, q: &Affine<F::Element>| {
            let run = p.x + q.x;
            are_chords &= !field.is_zero(&run);
            let slope = field.mul(&(p.y + q.y), &self.field.invert_adaptive(&run));
            let x = field.square(&slope) + slope + run + self.law.a.value();
            Affine { x, y: field.mul(&slope, &(p.x + x)) + x + p.y }
        };

        let target = field.degree() / SUBFIELD_DEGREE - 1;
        let (mut sum, mut terms) = (*p, 1); // sum = P + φP + … + φ^(terms−1)·P
        for bit in (0..target.ilog2()).rev() {
            sum = add(&sum, &frobenius(&sum, terms));
            terms *= 2;
            if target >> bit & 1 == 1 {
                sum = add(p, &frobenius(&sum, 1));
                terms += 1;
            }
        }
        // The trace is P plus this, and −(x, y) = (x, x + y).
        let rest = frobenius(&sum, 1);
        are_chords & field.is_zero(&(rest.x + p.x)) & field.is_zero(&(rest.y + p.x + p.y))
    }
}
