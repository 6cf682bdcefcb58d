//! The group law, by the complete formulas of Pornin, "Efficient and Complete Formulas for Binary Curves".
//!
//! They have no special case among points of odd order. Costs count products M, squares S, and
//! products K by a curve constant, which are free when it is 0 or 1. Throughout, c = b^(1/4).

use super::Parameters;
use crate::field::{Element, Field, Mask, Selector};
use crate::words::Words;
use crypto_bigint::Choice;
use zeroize::Zeroize;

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

pub const POINT_WIRE_BYTES: usize = 4 * Words::BYTES;

impl Zeroize for Projective<Words> {
    fn zeroize(&mut self) {
        [&mut self.x, &mut self.s, &mut self.z, &mut self.t].into_iter().for_each(Zeroize::zeroize);
    }
}

impl Projective<Words> {
    pub fn to_wire(&self) -> [u8; POINT_WIRE_BYTES] {
        Words::to_wire(&[self.x, self.s, self.z, self.t])
    }

    pub fn from_wire(bytes: &[u8; POINT_WIRE_BYTES]) -> Self {
        let [x, s, z, t] = Words::from_wire(bytes);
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

/// A point scaled to X = 1, so that T = Z. The neutral has no such form.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Normal<E> {
    pub s: E,
    pub z: E,
}

impl<E: Element> Normal<E> {
    #[inline(always)]
    pub fn negate_if(&self, mask: Mask<E>) -> Self {
        Self { s: self.s + self.z.masked(mask), z: self.z }
    }
}

/// A public constant of the curve, marked when a product by it is free.
#[derive(Clone, Copy)]
pub enum Coefficient<E> {
    Zero,
    One,
    General(E),
}

impl<E: Element> Coefficient<E> {
    pub fn new(value: &Words) -> Self {
        match *value {
            Words::ZERO => Self::Zero,
            Words::ONE => Self::One,
            _ => Self::General(E::from_words(value)),
        }
    }

    #[inline(always)]
    pub fn value(&self) -> E {
        match self {
            Self::Zero => E::ZERO,
            Self::One => E::one(),
            Self::General(value) => *value,
        }
    }

    #[inline(always)]
    pub fn times<F: Field<Element = E>>(&self, field: &F, factor: &E) -> E {
        match self {
            Self::Zero => E::ZERO,
            Self::One => *factor,
            Self::General(value) => field.mul(value, factor),
        }
    }

    /// The image under a map that fixes 0 and 1.
    fn map(&self, image: impl FnOnce(&E) -> E) -> Self {
        if let Self::General(value) = self { Self::General(image(value)) } else { *self }
    }
}

/// A curve's formulas. Its field may have several lanes.
pub struct Law<F: Field> {
    pub field: F,
    pub a: Coefficient<F::Element>,
    pub b: Coefficient<F::Element>,
    pub sqrt_b: Coefficient<F::Element>,
    pub c: Coefficient<F::Element>,
    pub c_inverse: Coefficient<F::Element>,
    pub a_plus_one: Coefficient<F::Element>,
    pub a_squared: Coefficient<F::Element>,
}

type Point<F> = Projective<<F as Field>::Element>;

impl<F: Field> Law<F> {
    pub fn new(field: F, parameters: &Parameters) -> Self {
        let (a, b) = (Coefficient::new(&parameters.a), Coefficient::new(&parameters.b));
        let c = b.map(|b| field.square_times(b, field.degree() - 2));
        Self {
            sqrt_b: c.map(|c| field.square(c)),
            c_inverse: c.map(|c| field.invert(c)),
            a_plus_one: Coefficient::new(&(parameters.a ^ Words::ONE)),
            a_squared: a.map(|a| field.square(a)),
            field,
            a,
            b,
            c,
        }
    }

    #[inline(always)]
    pub fn neutral(&self) -> Point<F> {
        Projective { s: self.c.value(), z: Element::one(), ..Projective::BLANK }
    }

    /// The point whose number, counting from `first`, is `index`, or a blank. It reads them all.
    #[inline(always)]
    pub fn select(&self, points: &[Point<F>], first: u32, index: Selector<F::Element>) -> Point<F> {
        let rows = points.iter().zip(first..).map(
            #[inline(always)]
            |(p, u)| (index.equals(u), [&p.x, &p.s, &p.z, &p.t]),
        );
        let [x, s, z, t] = self.field.masked_sum(rows);
        Projective { x, s, z, t }
    }

    /// x² + (a + 1)·x + y, the sum that both conversions need.
    fn slope_term(&self, x: &F::Element, y: &F::Element) -> F::Element {
        self.field.fused(
            #[inline(always)]
            move || self.field.square(x) + self.a_plus_one.times(&self.field, x) + *y,
        )
    }

    /// (c : c·(x² + (a + 1)·x + y) : x : c·x).
    pub fn lift(&self, p: &Affine<F::Element>) -> Point<F> {
        let (s, t) = (
            self.c.times(&self.field, &self.slope_term(&p.x, &p.y)),
            self.c.times(&self.field, &p.x),
        );
        Projective { x: self.c.value(), s, z: p.x, t }
    }

    #[inline]
    pub fn x_of(&self, p: &Point<F>) -> Fraction<F::Element> {
        Fraction { numerator: self.c.times(&self.field, &p.z), denominator: p.x }
    }

    /// The point scaled by 1/X, which is given.
    pub fn scale(&self, p: &Point<F>, x_inverse: &F::Element) -> Normal<F::Element> {
        let [s, z] = self.field.mul_pair([&p.s, &p.z], [&self.field.square(x_inverse), x_inverse]);
        Normal { s, z }
    }

    /// One inversion. The neutral gives (0, 0), which is on no curve.
    pub fn to_affine(&self, p: &Point<F>) -> Affine<F::Element> {
        self.to_affine_given(p, &self.field.invert(&p.x))
    }

    pub fn to_affine_given(&self, p: &Point<F>, x_inverse: &F::Element) -> Affine<F::Element> {
        let Normal { s, z } = self.scale(p, x_inverse);
        let x = self.c.times(&self.field, &z);
        Affine { x, y: self.slope_term(&x, &self.c.times(&self.field, &s)) }
    }

    pub fn equals(&self, p: &Point<F>, q: &Point<F>) -> Choice {
        self.field.is_zero(&self.field.sum_of_products([&p.s, &q.s], [&q.t, &p.t]))
    }

    /// 8M + 2S + 3K, or 7M + 2S + 2K if a = 0.
    #[inline(never)]
    pub fn add(&self, p: &Point<F>, q: &Point<F>) -> Point<F> {
        self.field.fused(
            #[inline(always)]
            move || self.with_t(self.add_without_t(p, q)),
        )
    }

    #[inline(always)]
    fn add_without_t(&self, p: &Point<F>, q: &Point<F>) -> Point<F> {
        let [xx, zz] = &self.field.mul_pair([&p.x, &p.z], [&q.x, &q.z]);
        let [a, d] = &self.field.mul_pair([&p.s, &(p.s + p.t)], [&q.s, &(q.s + q.t)]);
        self.finish_sum([a, d], [xx, zz], &self.t_product(&p.t, &q.t))
    }

    /// The x of P + Q, which is c²·(U + V)/(A + D). 4M + 1S + 1K.
    pub fn x_of_sum(&self, p: &Point<F>, q: &Point<F>) -> Fraction<F::Element> {
        let field = &self.field;
        let u_plus_v = field.square(&field.sum_of_products([&p.x, &p.z], [&q.x, &q.z]));
        let a_plus_d = field.sum_of_products([&p.s, &(p.s + p.t)], [&q.s, &(q.s + q.t)]);
        Fraction { numerator: self.sqrt_b.times(field, &u_plus_v), denominator: a_plus_d }
    }

    /// One product less than [`Self::add`].
    #[inline(never)]
    pub fn add_normal(&self, p: &Point<F>, q: &Normal<F::Element>) -> Point<F> {
        self.field.fused(
            #[inline(always)]
            move || {
                let [zz, tt] = match self.a {
                    Coefficient::Zero => [self.field.mul(&q.z, &p.z), Element::ZERO],
                    _ => self.field.mul_shared(&q.z, [&p.z, &p.t]),
                };
                let [a, d] = &self.field.mul_pair([&p.s, &(p.s + p.t)], [&q.s, &(q.s + q.z)]);
                self.with_t(self.finish_sum([a, d], [&p.x, &zz], &tt))
            },
        )
    }

    /// τ^times(P) + Q, on a Koblitz curve. T may be blank in P, and is left blank in the sum.
    /// 7M + (3·times + 2)S, and one more product if a = 1.
    #[inline(always)]
    pub fn frobenius_then_add(&self, p: &Point<F>, times: usize, q: &Point<F>) -> Point<F> {
        if F::PAIRS_ARE_FREE {
            // T rides along with S, and its product comes early, where less waits for it.
            return self.add_without_t(&self.square_coordinates(&self.with_t(*p), times), q);
        }
        let field = &self.field;
        // Borrowing the results spares copies where products are calls.
        let [x, z] = &field.square_pair_times([&p.x, &p.z], times);
        let s = &field.square_times(&p.s, times);
        let [t, xx] = &field.mul_shared(x, [z, &q.x]);
        let a = &field.mul(s, &q.s);
        let [zz, d] = &field.mul_pair([z, &(*s + *t)], [&q.z, &(q.s + q.t)]);
        self.finish_sum([a, d], [xx, zz], &self.t_product(t, &q.t))
    }

    /// T1·T2, which no sum needs if a = 0.
    #[inline(always)]
    fn t_product(&self, t1: &F::Element, t2: &F::Element) -> F::Element {
        if let Coefficient::Zero = self.a { Element::ZERO } else { self.field.mul(t1, t2) }
    }

    /// A = S1·S2, D = (S1 + T1)(S2 + T2), E = a²·T1·T2, U = (X1·X2)², V = (Z1·Z2)².
    /// X3 = A + D, Z3 = c·(U + V), S3 = c·(V·(A + E) + U·(D + E)). T is left blank.
    #[inline(always)]
    fn finish_sum(
        &self,
        [a, d]: [&F::Element; 2],
        xx_zz: [&F::Element; 2],
        tt: &F::Element,
    ) -> Point<F> {
        let field = &self.field;
        let [u, v] = &field.square_pair_times(xx_zz, 1);
        let e = self.a_squared.times(field, tt);
        let s = field.sum_of_products([v, u], [&(*a + e), &(*d + e)]);
        let (x, z, t) = (*a + *d, *u + *v, Element::ZERO);
        let Coefficient::General(c) = &self.c else { return Projective { x, s, z, t } };
        let [z, s] = field.mul_shared(c, [&z, &s]);
        Projective { x, s, z, t }
    }

    #[inline(always)]
    pub fn with_t(&self, p: Point<F>) -> Point<F> {
        Projective { t: self.field.mul(&p.x, &p.z), ..p }
    }

    /// τ(P), on a Koblitz curve. 4S.
    #[inline(never)]
    pub fn frobenius(&self, p: &Point<F>) -> Point<F> {
        self.field.fused(
            #[inline(always)]
            move || self.square_coordinates(p, 1),
        )
    }

    #[inline(always)]
    fn square_coordinates(&self, p: &Point<F>, times: usize) -> Point<F> {
        let [x, z] = self.field.square_pair_times([&p.x, &p.z], times);
        let [s, t] = self.field.square_pair_times([&p.s, &p.t], times);
        Projective { x, s, z, t }
    }
}
