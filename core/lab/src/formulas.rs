//! The López-Dahab and Kim-Kim formulas, for any a, with the fused products of Negre and Robert:
//! `sum_of_products` is their AB + CD, and `mul_shared` their AB, AC.
//!
//! Costs count products M and squares S, for a = 1 or 0 and a general b. No operand is the neutral.

use super::Point;
use binary_curves::internals::curve::{Affine, Coefficient, Law};
use binary_curves::internals::low::Field;

/// An addition whose operands have the same x, which the formulas cannot do.
pub enum Meeting {
    Equal,
    Opposite,
}

/// The operands meet if their difference in x is zero.
#[inline(always)]
fn check_apart<F: Field>(field: &F, dx: &F::Element, dy: &F::Element) -> Result<(), Meeting> {
    if !field.is_zero(dx).to_bool() {
        return Ok(());
    }
    Err(if field.is_zero(dy).to_bool() { Meeting::Equal } else { Meeting::Opposite })
}

/// With U = b·Z⁴: Z3 = X²·Z², X3 = X⁴ + U, Y3 = U·Z3 + X3·(a·Z3 + Y² + U). 4M + 5S.
#[inline(always)]
pub fn double_lopez_dahab<F: Field>(law: &Law<F>, q: &mut Point<F::Element>) {
    let field = &law.field;
    let [xx, zz] = field.square_pair_times([&q.x, &q.z], 1);
    let [x4, z4] = field.square_pair_times([&xx, &zz], 1);
    let [z, u] = match &law.b {
        Coefficient::General(b) => field.mul_pair([&xx, b], [&zz, &z4]),
        _ => [field.mul(&xx, &zz), z4],
    };
    (q.x, q.z) = (x4 + u, z);
    let factor = law.a.times(field, &z) + field.square(&q.y) + u;
    q.y = field.sum_of_products([&u, &q.x], [&z, &factor]);
}

/// Equation 10.25 of Rodríguez-Henríquez et al., whose letters these are. 8M + 5S.
#[inline(always)]
pub fn add_lopez_dahab<F: Field>(
    law: &Law<F>,
    q: &mut Point<F::Element>,
    p: &Affine<F::Element>,
) -> Result<(), Meeting> {
    let field = &law.field;
    let zz = field.square(&q.z);
    let [y, x] = field.mul_pair([&p.y, &p.x], [&zz, &q.z]);
    let (a, b) = (y + q.y, x + q.x);
    check_apart(field, &b, &a)?;
    let c = field.mul(&q.z, &b);
    let [aa, bb] = field.square_pair_times([&a, &b], 1);
    let [d, e] = field.mul_pair([&bb, &a], [&(c + law.a.times(field, &zz)), &c]);
    (q.x, q.z) = (aa + d + e, field.square(&c));
    let f = q.x + field.mul(&p.x, &q.z);
    q.y = field.sum_of_products([&(e + q.z), &(p.x + p.y)], [&f, &field.square(&q.z)]);
    Ok(())
}

/// With B = Y²: Z3 = T·X², X3 = X⁴ + b·T², Y3 = (B + X3)(B + Z3) + a·X3·Z3 + (b + a²)·T3. 4M + 5S.
#[inline(always)]
pub fn double_kim_kim<F: Field>(
    law: &Law<F>,
    b_plus_a_squared: &Coefficient<F::Element>,
    q: &mut Point<F::Element>,
) {
    let field = &law.field;
    let [xx, yy] = field.square_pair_times([&q.x, &q.y], 1);
    let [x4, tt] = field.square_pair_times([&xx, &q.t], 1);
    let [z, u] = match &law.b {
        Coefficient::General(b) => field.mul_pair([&xx, b], [&q.t, &tt]),
        _ => [field.mul(&xx, &q.t), tt],
    };
    let (x, t) = (x4 + u, field.square(&z));
    let (left, right) = match law.a {
        Coefficient::One => (yy, yy + x + z),
        _ => (yy + x, yy + z),
    };
    let mut y = match b_plus_a_squared {
        Coefficient::General(constant) => field.sum_of_products([&left, constant], [&right, &t]),
        Coefficient::One => field.mul(&left, &right) + t,
        Coefficient::Zero => field.mul(&left, &right),
    };
    if let Coefficient::General(a) = &law.a {
        y += field.mul(a, &field.mul(&x, &z));
    }
    (q.x, q.y, q.z, q.t) = (x, y, z, t);
}

/// Section 4.1.1 of Negre and Robert, whose letters these are, with (a + 1)·Z3 added to X3. 8M + 4S.
#[inline(always)]
pub fn add_kim_kim<F: Field>(
    law: &Law<F>,
    q: &mut Point<F::Element>,
    p: &Affine<F::Element>,
) -> Result<(), Meeting> {
    let field = &law.field;
    let [x, y] = field.mul_pair([&p.x, &p.y], [&q.z, &q.t]);
    let (a, b) = (x + q.x, y + q.y);
    check_apart(field, &a, &b)?;
    let c = field.mul(&a, &q.z);
    let [aa, bb] = field.square_pair_times([&a, &b], 1);
    let [d, caa] = field.mul_shared(&c, [&(b + c), &aa]);
    q.z = field.square(&c);
    (q.x, q.t) = (bb + caa + d + law.a_plus_one.times(field, &q.z), field.square(&q.z));
    let f = q.x + field.mul(&p.x, &q.z);
    q.y = field.sum_of_products([&f, &(p.x + p.y)], [&d, &q.t]);
    Ok(())
}

/// Two projective points, after Higuchi and Takagi. It leaves T stale. 13M + 4S.
pub fn add_projective<F: Field>(
    field: &F,
    q: &mut Point<F::Element>,
    p: &Point<F::Element>,
) -> Result<(), Meeting> {
    let [a, b] = field.mul_pair([&q.x, &p.x], [&p.z, &q.z]);
    let [qzz, pzz] = field.square_pair_times([&q.z, &p.z], 1);
    let [g, h] = field.mul_pair([&q.y, &p.y], [&pzz, &qzz]);
    check_apart(field, &(a + b), &(g + h))?;
    let [c, d] = field.square_pair_times([&a, &b], 1);
    let [j, zz] = field.mul_pair([&(g + h), &q.z], [&(a + b), &p.z]);
    let f = c + d;
    (q.x, q.z) = (field.sum_of_products([&a, &b], [&(h + d), &(c + g)]), field.mul(&f, &zz));
    let inner = field.sum_of_products([&a, &f], [&j, &g]);
    q.y = field.sum_of_products([&inner, &(j + q.z)], [&f, &q.x]);
    Ok(())
}
