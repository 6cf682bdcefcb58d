//! The Montgomery ladder of López and Dahab, with the improved Mdouble and Madd of Bluhm and Gueron,
//! "Fast Software Implementation of Binary Elliptic Curve Cryptography" (ePrint 2013/741).

use crate::curve::{Affine, Fraction, Law, Projective};
use crate::low::{Element, Field, Integer, Mask, StepProducts};

type Rungs<E> = [Fraction<E>; 2];

/// The x of k·P and of (k + 1)·P, from the low `bits` bits of k, for any point with x ≠ 0.
/// Starting from the neutral fixes the number of steps with no padding of the scalar.
#[inline(never)]
pub fn climb<F: Field>(
    law: &Law<F>,
    x: &F::Element,
    bits: usize,
    scalars: &[Integer],
) -> Rungs<F::Element> {
    // With two lanes, elements are copied 32 bytes at a time, and such a store across two pages is slow.
    // So the steps' frame starts at a page's edge. Where it straddled one, the ladder took up to 45% longer.
    #[repr(align(4096))]
    struct PageEdge;
    if F::PAIRS_ARE_FREE {
        let edge = PageEdge;
        let rungs = climb_steps(law, x, bits, scalars);
        core::hint::black_box(&edge);
        return rungs;
    }
    climb_steps(law, x, bits, scalars)
}

#[inline(never)]
fn climb_steps<F: Field>(
    law: &Law<F>,
    x: &F::Element,
    bits: usize,
    scalars: &[Integer],
) -> Rungs<F::Element> {
    law.field.fused(
        #[inline(always)]
        move || {
            let one = F::Element::one();
            let mut rungs = [
                Fraction { numerator: one, denominator: Element::ZERO },
                Fraction { numerator: *x, denominator: one },
            ];
            let mut products = law.field.step_products(x, law.c.general());
            for i in (0..bits).rev() {
                swap_if(
                    Mask::from_bits(
                        #[inline(always)]
                        |lane| {
                            low_bit(&scalars[lane], bits, i) ^ low_bit(&scalars[lane], bits, i + 1)
                        },
                    ),
                    &mut rungs,
                );
                rungs = step(&law.field, &mut products, &rungs);
            }
            swap_if(
                Mask::from_bits(
                    #[inline(always)]
                    |lane| low_bit(&scalars[lane], bits, 0),
                ),
                &mut rungs,
            );
            rungs
        },
    )
}

/// Bit i of the low `bits` bits of k.
#[inline(always)]
fn low_bit(k: &Integer, bits: usize, i: usize) -> u32 {
    if i < bits { k.bit(i) } else { 0 }
}

#[inline(always)]
fn swap_if<E: Element>(mask: Mask<E>, rungs: &mut Rungs<E>) {
    let numerators = (rungs[0].numerator + rungs[1].numerator).masked(mask);
    let denominators = (rungs[0].denominator + rungs[1].denominator).masked(mask);
    for rung in rungs {
        rung.numerator += numerators;
        rung.denominator += denominators;
    }
}

/// (2·P0, P0 + P1), where P1 − P0 has the ladder's x: their Algorithms 3 and 4, with each square taken after
/// its product, so that four products share their operands. c is b^(1/4). 5M + 4S + 1K.
///
/// ```text
/// X0′ = (X0 + c·Z0)⁴    Z0′ = (X0·Z0)²
/// p = X0·Z1    q = Z0·X1    Z1′ = (p + q)²    X1′ = p·q + x·Z1′
/// ```
#[inline(always)]
fn step<F: Field>(
    field: &F,
    products: &mut impl StepProducts<F::Element>,
    [p0, p1]: &Rungs<F::Element>,
) -> Rungs<F::Element> {
    let [[p, q], [x0z0, cz0]] =
        &products.cross([&p0.denominator, &p1.denominator], [&p0.numerator, &p1.numerator]);
    let [z1, sum_squared] = &field.square_pair_times([&(*p + *q), &(p0.numerator + *cz0)], 1);
    let [z0, x0] = field.square_pair_times([x0z0, sum_squared], 1);
    let x1 = products.sum(p, q, z1);
    [Fraction { numerator: x0, denominator: z0 }, Fraction { numerator: x1, denominator: *z1 }]
}

/// k·P as a whole point, with no inversion.
pub fn multiply<F: Field>(
    law: &Law<F>,
    p: &Affine<F::Element>,
    bits: usize,
    k: &Integer,
) -> Projective<F::Element> {
    recover_y(law, p, &climb(law, &p.x, bits, core::slice::from_ref(k)))
}

/// López and Dahab's y = (x + x₀)·B/D + y, over the common denominator D = x·Z0·Z1, where
/// B = (X0 + x·Z0)(X1 + x·Z1) + (x² + y)·Z0·Z1. D is zero for k = 0 and k = −1, which are selected by masks.
pub fn recover_y<F: Field>(
    law: &Law<F>,
    p: &Affine<F::Element>,
    [p0, p1]: &Rungs<F::Element>,
) -> Projective<F::Element> {
    let field = &law.field;
    let [xz0, xz1] = field.mul_shared(&p.x, [&p0.denominator, &p1.denominator]);
    let [d, n] = field.mul_shared(&xz1, [&p0.denominator, &p0.numerator]);
    let (both, slope) = (field.mul(&p0.denominator, &p1.denominator), field.square(&p.x) + p.y);
    let b = field.sum_of_products([&(p0.numerator + xz0), &slope], [&(p1.numerator + xz1), &both]);
    let y = field.sum_of_products([&(field.mul(&p.x, &d) + n), &p.y], [&b, &field.square(&d)]);
    let s = field.mul(&n, &(n + law.a_plus_one.times(field, &d))) + y;
    let general =
        Projective { x: law.c.times(field, &d), s: law.c.times(field, &s), z: n, t: Element::ZERO };

    let is_neutral =
        |rung: &Fraction<F::Element>| Mask::from_choice(field.is_zero(&rung.denominator));
    law.with_t(general)
        .or_if(is_neutral(p1), &law.lift(p).negate())
        .or_if(is_neutral(p0), &law.neutral())
}
