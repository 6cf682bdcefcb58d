//! The Hessian form X³ + Y³ + Z³ = D·XYZ, after section 10.2 of Rodríguez-Henríquez et al.,
//! "Cryptographic Algorithms on Reconfigurable Hardware".
//!
//! For odd m, a curve has this form exactly when it has a point (x₃, y₃) of order 3. Then
//! D = 1/(1 + ∛(1 + x₃)). The neutral is (1 : 1 : 0).

use binary_curves::internals::curve::Affine;
use binary_curves::internals::field::Invert;
use binary_curves::internals::group::Group;
use binary_curves::internals::low::{Element, Field, Integer};

pub type Triple<E> = [E; 3];

/// The end of the scalar at which a multiplication starts.
#[derive(Clone, Copy)]
pub enum End {
    Top,
    Bottom,
}

/// The isomorphism from a curve to its Hessian form.
pub struct Hessian<E> {
    order_three: Affine<E>,
    /// Of the tangent there.
    slope: E,
    d: E,
    d_inverse: E,
}

impl<E: Element> Hessian<E> {
    pub fn new<F: Field<Element = E>>(group: &Group<F>) -> Option<Self> {
        let (field, law) = (&group.field, &group.law);
        if field.degree() % 2 == 0 || !group.parameters.cofactor.is_multiple_of(3) {
            return None;
        }
        // ∛c = c^(1 + 4 + … + 4^((m−1)/2)).
        let cube_root = |c: E| {
            (0..field.degree() / 2).fold(c, |root, _| field.mul(&field.square_times(&root, 2), &c))
        };
        let has_root = |c: &E| !field.trace(c).to_bool();

        // Order 3 means x⁴ + x³ + b = 0. With x = ∛b/v that is v⁴ + v = ∛b: two quadratic equations in a row.
        let root_of_b = cube_root(law.b.value());
        let w = field.half_trace(&root_of_b);
        let v = field.half_trace(&if has_root(&w) { w } else { w + E::one() });
        // One root belongs to the curve, and the other to its twist.
        let (x, z) = [v, v + E::one()].iter().find_map(|v| {
            let x = field.mul(&root_of_b, &field.invert(v));
            // z = y/x has z² + z = x + a + b/x², and here b/x² = x² + x.
            let c = field.square(&x) + law.a.value();
            has_root(&c).then(|| (x, field.half_trace(&c)))
        })?;
        let d_inverse = E::one() + cube_root(E::one() + x);
        let order_three = Affine { x, y: field.mul(&x, &z) };
        Some(Self { order_three, slope: x + z, d: field.invert(&d_inverse), d_inverse })
    }

    /// 2M.
    pub fn enter<F: Field<Element = E>>(&self, field: &F, p: &Affine<E>) -> Triple<E> {
        let Affine { x: x3, y: y3 } = self.order_three;
        let [rise, u] = field.mul_shared(&(p.x + x3), [&self.slope, &self.d_inverse]);
        let x = p.y + y3 + rise + u;
        [x, x + p.x, x3 + u]
    }

    /// 7M and an inversion.
    pub fn leave<F: Field<Element = E>>(
        &self,
        field: &F,
        [x, y, z]: Triple<E>,
        invert: &dyn Fn(&E) -> E,
    ) -> Option<Affine<E>> {
        let Affine { x: x3, y: y3 } = self.order_three;
        let [dx, dz] = field.mul_shared(&self.d, [&x, &z]);
        let w = x + y + dz;
        if field.is_zero(&w).to_bool() {
            return None;
        }
        let scale = field.mul(&x3, &invert(&w));
        let [u, v] = field.mul_shared(&scale, [&(dx + dz + field.mul(&self.d, &y)), &(dx + y + z)]);
        Some(Affine { x: u + x3, y: v + y3 + field.mul(&self.slope, &u) })
    }

    pub fn multiply_vartime<F: Field<Element = E>>(
        &self,
        field: &F,
        end: End,
        k: &Integer,
        p: &Affine<E>,
        invert: &dyn Fn(&E) -> E,
    ) -> Option<Affine<E>> {
        let p = self.enter(field, p);
        self.leave(
            field,
            double_and_add_vartime(end, k, p, &|p| double(field, p), &|p, q| add(field, p, q)),
            invert,
        )
    }
}

/// Algorithm 10.1 from the top, and Algorithm 10.2 from the bottom.
pub fn double_and_add_vartime<E: Element>(
    end: End,
    k: &Integer,
    p: Triple<E>,
    double: &dyn Fn(Triple<E>) -> Triple<E>,
    add: &dyn Fn(Triple<E>, Triple<E>) -> Triple<E>,
) -> Triple<E> {
    let neutral = [E::one(), E::one(), E::ZERO];
    let Some(top) = k.bit_length_vartime().checked_sub(1) else { return neutral };
    let add_if_set = |i: usize, q, r| if k.bit(i) == 1 { add(q, r) } else { q };
    match end {
        End::Top => (0..top).rev().fold(p, |q, i| add_if_set(i, double(q), p)),
        End::Bottom => (0..=top).fold((neutral, p), |(q, r), i| (add_if_set(i, q, r), double(r))).0,
    }
}

/// Equation 10.3. 12M. The points differ, as neither algorithm adds a point to itself when k < n.
#[inline(never)]
fn add<F: Field>(
    field: &F,
    [x1, y1, z1]: Triple<F::Element>,
    [x2, y2, z2]: Triple<F::Element>,
) -> Triple<F::Element> {
    let [l1, l6] = field.mul_shared(&y1, [&x2, &z2]);
    let [l2, l3] = field.mul_shared(&x1, [&y2, &z2]);
    let [l4, l5] = field.mul_shared(&z1, [&x2, &y2]);
    [
        field.sum_of_products([&l1, &l2], [&l6, &l5]),
        field.sum_of_products([&l2, &l1], [&l3, &l4]),
        field.sum_of_products([&l5, &l6], [&l4, &l3]),
    ]
}

/// Equation 10.5. 6M + 3S.
#[inline(never)]
fn double<F: Field>(field: &F, [x, y, z]: Triple<F::Element>) -> Triple<F::Element> {
    let cube = |value: &F::Element| field.mul(value, &field.square(value));
    let (x3, y3, z3) = (cube(&x), cube(&y), cube(&z));
    [field.mul(&y, &(z3 + x3)), field.mul(&x, &(y3 + z3)), field.mul(&z, &(x3 + y3))]
}
