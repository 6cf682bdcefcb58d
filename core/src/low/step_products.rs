//! The products of a ladder step. Their operands recur, which a back end that prepares operands can use.

use super::Field;

/// Holds the two constants of a ladder, x and c.
pub trait StepProducts<E> {
    /// X0·Z1 and Z0·X1, then Z0·X0 and Z0·c. They stay in pairs, since a copy of a fresh product stalls.
    fn cross(&mut self, z: [&E; 2], x: [&E; 2]) -> [[E; 2]; 2];
    /// p·q + x·z.
    fn sum(&mut self, p: &E, q: &E, z: &E) -> E;
}

/// Each product on its own.
pub struct Unshared<'a, F: Field> {
    pub field: &'a F,
    pub x: &'a F::Element,
    pub c: Option<&'a F::Element>,
}

impl<F: Field> StepProducts<F::Element> for Unshared<'_, F> {
    #[inline(always)]
    fn cross(&mut self, z: [&F::Element; 2], x: [&F::Element; 2]) -> [[F::Element; 2]; 2] {
        [
            self.field.mul_pair([x[0], z[0]], [z[1], x[1]]),
            match self.c {
                Some(c) => self.field.mul_shared(z[0], [x[0], c]),
                None => [self.field.mul(z[0], x[0]), *z[0]],
            },
        ]
    }

    #[inline(always)]
    fn sum(&mut self, p: &F::Element, q: &F::Element, z: &F::Element) -> F::Element {
        self.field.sum_of_products([self.x, p], [z, q])
    }
}
