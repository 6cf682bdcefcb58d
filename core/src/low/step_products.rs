//! The products of a ladder step. Their operands recur, which a back end that prepares operands can use.

use super::Field;

/// Holds the two constants of a ladder, x and c.
pub trait StepProducts<E> {
    /// Z0·X1, Z1·X0, Z0·X0 and Z0·c.
    fn cross(&mut self, z: [&E; 2], x: [&E; 2]) -> [E; 4];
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
    fn cross(&mut self, [z0, z1]: [&F::Element; 2], [x0, x1]: [&F::Element; 2]) -> [F::Element; 4] {
        let [z0x1, z1x0] = self.field.mul_pair([z0, z1], [x1, x0]);
        let [z0x0, z0c] = match self.c {
            Some(c) => self.field.mul_shared(z0, [x0, c]),
            None => [self.field.mul(z0, x0), *z0],
        };
        [z0x1, z1x0, z0x0, z0c]
    }

    #[inline(always)]
    fn sum(&mut self, p: &F::Element, q: &F::Element, z: &F::Element) -> F::Element {
        self.field.sum_of_products([p, self.x], [q, z])
    }
}
