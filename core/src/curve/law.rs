//! The group law of Pornin, "Efficient and Complete Formulas for Binary Curves" (ePrint 2022/1325).
//!
//! It has no special case among points of odd order. Costs count products M, squares S, and products K by a
//! curve constant, which are free when it is 0 or 1. Throughout, c = b^(1/4): Pornin writes it √b, as his b
//! is the square root of ours.

use super::{Affine, Coefficient, Fraction, Normal, Point, Projective};
use crate::field::Invert;
use crate::low::{Element, Field, Selector};
use crate::params::Parameters;
use crypto_bigint::Choice;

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

impl<F: Field> Law<F> {
    pub fn new(field: F, parameters: &Parameters) -> Self {
        let (a, b) = (Coefficient::new(&parameters.a), Coefficient::new(&parameters.b));
        let c = b.map(|b| field.square_times(b, field.degree() - 2));
        Self {
            sqrt_b: c.map(|c| field.square(c)),
            c_inverse: c.map(|c| field.invert(c)),
            a_plus_one: a.plus_one(),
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

    /// S and Z once X is 1, given 1/X.
    fn scale(&self, p: &Point<F>, x_inverse: &F::Element) -> [F::Element; 2] {
        self.field.mul_pair([&p.s, &p.z], [&self.field.square(x_inverse), x_inverse])
    }

    /// Given 1/X.
    pub fn to_normal(&self, p: &Point<F>, x_inverse: &F::Element) -> Normal<F::Element> {
        let [s, z] = self.scale(p, x_inverse);
        let [s, t] = self.c_inverse.times_both(&self.field, s, z);
        Normal { s, z, t }
    }

    /// (1 : c·S : Z : Z).
    pub fn lift_normal(&self, p: &Normal<F::Element>) -> Point<F> {
        Projective { x: Element::one(), s: self.c.times(&self.field, &p.s), z: p.z, t: p.z }
    }

    /// Given 1/X. The neutral gives (0, 0), which is on no curve.
    pub fn to_affine(&self, p: &Point<F>, x_inverse: &F::Element) -> Affine<F::Element> {
        let [s, z] = self.scale(p, x_inverse);
        let x = self.c.times(&self.field, &z);
        Affine { x, y: self.slope_term(&x, &self.c.times(&self.field, &s)) }
    }

    /// S1·T2 = S2·T1 (§5.5). 2M.
    pub fn equals(&self, p: &Point<F>, q: &Point<F>) -> Choice {
        self.field.is_zero(&self.field.sum_of_products([&p.s, &q.s], [&q.t, &p.t]))
    }

    /// P + Q. 8M + 2S + 3K, or 7M + 2S + 2K if a = 0.
    #[inline(never)]
    pub fn add(&self, p: &Point<F>, q: &Point<F>) -> Point<F> {
        self.field.fused(
            #[inline(always)]
            move || self.with_t(self.add_leaving_t(p, q)),
        )
    }

    #[inline(always)]
    fn add_leaving_t(&self, p: &Point<F>, q: &Point<F>) -> Point<F> {
        let [x1x2, z1z2] = &self.field.mul_pair([&p.x, &p.z], [&q.x, &q.z]);
        self.figure_1([x1x2, z1z2], [&p.s, &p.t], q)
    }

    /// The addition, given X1·X2 and Z1·Z2. Its last product, T3 = X3·Z3, is left blank.
    ///
    /// ```text
    /// D = (S1 + T1)(S2 + T2)    E = a²·T1·T2    F = (X1·X2)²    G = (Z1·Z2)²
    /// X3 = D + S1·S2            S3 = c·(G·(S1·S2 + E) + F·(D + E))            Z3 = c·(F + G)
    /// ```
    #[inline(always)]
    fn figure_1(
        &self,
        [x1x2, z1z2]: [&F::Element; 2],
        [s1, t1]: [&F::Element; 2],
        q: &Point<F>,
    ) -> Point<F> {
        let field = &self.field;
        let [s1s2, d] = &field.mul_pair([s1, &(*s1 + *t1)], [&q.s, &(q.s + q.t)]);
        let e = self.a_squared.times_product(field, t1, &q.t);
        let [f, g] = &field.square_pair_times([x1x2, z1z2], 1);
        let s3 = field.sum_of_products([g, f], [&(*s1s2 + e), &(*d + e)]);
        let [s, z] = self.c.times_both(field, s3, *f + *g);
        Projective { x: *d + *s1s2, s, z, t: Element::ZERO }
    }

    /// Adds Q to P, by Figure 1 with X2 = 1 and its result scaled by 1/c. As S2 and T2 come divided by c, no
    /// product by c is left. 7M + 2S + 1K, or 6M + 2S if a = 0.
    ///
    /// ```text
    /// D = (S1 + T1)(S2 + T2)    E = a²·T1·T2    F = X1²    G = (Z1·Z2)²
    /// X3 = D + S1·S2            S3 = G·(S1·S2 + E) + F·(D + E)            Z3 = F + G
    /// ```
    #[inline(never)]
    pub fn add_normal(&self, p: &mut Point<F>, q: &Normal<F::Element>) {
        let field = &self.field;
        field.fused(
            #[inline(always)]
            move || {
                let [z1z2, t1t2] = match self.a {
                    Coefficient::Zero => [field.mul(&p.z, &q.z), Element::ZERO],
                    _ => field.mul_pair([&p.z, &p.t], [&q.z, &q.t]),
                };
                let [s1s2, d] = &field.mul_pair([&p.s, &(p.s + p.t)], [&q.s, &(q.s + q.t)]);
                let e = self.a_squared.times(field, &t1t2);
                let [f, g] = &field.square_pair_times([&p.x, &z1z2], 1);
                let s = field.sum_of_products([g, f], [&(*s1s2 + e), &(*d + e)]);
                (p.x, p.s, p.z) = (*d + *s1s2, s, *f + *g);
                p.t = field.mul(&p.x, &p.z);
            },
        )
    }

    /// 2·P, which is Figure 1 with P = Q. 3M + 5S + 3K.
    ///
    /// ```text
    /// X3 = T²    S3 = c·((X + Z)²·(S + a·T) + X²·T)²    Z3 = c·(X + Z)⁴
    /// ```
    #[inline(never)]
    pub fn double(&self, p: &Point<F>) -> Point<F> {
        let field = &self.field;
        field.fused(
            #[inline(always)]
            move || {
                let [xx, sum_squared] = &field.square_pair_times([&p.x, &(p.x + p.z)], 1);
                let s_plus_at = p.s + self.a.times(field, &p.t);
                let root = field.sum_of_products([sum_squared, xx], [&s_plus_at, &p.t]);
                let [s3, z3] = field.square_pair_times([&root, sum_squared], 1);
                let [s, z] = self.c.times_both(field, s3, z3);
                self.with_t(Projective { x: field.square(&p.t), s, z, t: Element::ZERO })
            },
        )
    }

    /// The x of P + Q, which by Figure 1 is c²·(X1·X2 + Z1·Z2)²/(D + S1·S2). 4M + 1S + 1K.
    pub fn x_of_sum(&self, p: &Point<F>, q: &Point<F>) -> Fraction<F::Element> {
        let field = &self.field;
        let f_plus_g = field.square(&field.sum_of_products([&p.x, &p.z], [&q.x, &q.z]));
        let denominator = field.sum_of_products([&p.s, &(p.s + p.t)], [&q.s, &(q.s + q.t)]);
        Fraction { numerator: self.sqrt_b.times(field, &f_plus_g), denominator }
    }

    /// Fills in T = X·Z. 1M.
    #[inline(always)]
    pub fn with_t(&self, p: Point<F>) -> Point<F> {
        Projective { t: self.field.mul(&p.x, &p.z), ..p }
    }

    /// f(P) = μ·τ(P), on a Koblitz curve: τ squares each coordinate, and μ is −1 if a = 0. 4S.
    #[inline(never)]
    pub fn signed_frobenius(&self, p: &Point<F>) -> Point<F> {
        self.field.fused(
            #[inline(always)]
            move || {
                let image = self.square_coordinates(p, 1);
                if let Coefficient::Zero = self.a { image.negate() } else { image }
            },
        )
    }

    /// τ^times(P) + Q, on a Koblitz curve. T is blank in P and in the sum, which spares its squarings.
    /// 7M + (3·times + 2)S, and one more product if a = 1.
    #[inline(always)]
    pub fn frobenius_then_add(&self, p: &Point<F>, times: usize, q: &Point<F>) -> Point<F> {
        if F::PAIRS_ARE_FREE {
            // A fourth coordinate is squared at no cost, so T is made first, when less waits for it.
            return self.add_leaving_t(&self.square_coordinates(&self.with_t(*p), times), q);
        }
        let [x, z] = &self.field.square_pair_times([&p.x, &p.z], times);
        let s = &self.field.square_times(&p.s, times);
        let [x1x2, z1z2, t] = &self.field.mul_crosswise([x, &q.z], [z, &q.x]);
        self.figure_1([x1x2, z1z2], [s, t], q)
    }

    #[inline(always)]
    fn square_coordinates(&self, p: &Point<F>, times: usize) -> Point<F> {
        let [x, z] = self.field.square_pair_times([&p.x, &p.z], times);
        let [s, t] = self.field.square_pair_times([&p.s, &p.t], times);
        Projective { x, s, z, t }
    }
}
