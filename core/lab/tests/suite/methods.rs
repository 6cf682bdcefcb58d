//! The papers' ways to multiply, square and reduce, in use or not, against the reference.

use crate::algorithms::{generator, named, seeded_scalars};
use crate::reference::{ReferenceField, edge_and_random, seeded, small};
use binary_curves::Curve;
use binary_curves::internals::backend::clmul::Instructions;
use binary_curves::internals::backend::portable::Holes;
use binary_curves::internals::backend::tuned::{F163, F233, F251, F283, F409};
use binary_curves::internals::backend::{Backend, RuntimeField, Tuned};
use binary_curves::internals::curve::Law;
use binary_curves::internals::field::{Gf, Invert};
use binary_curves::internals::low::{Block, Element, Field, Poly};
use binary_curves::internals::{Coordinate, Words};
use binary_curves_lab::methods::*;
use binary_curves_lab::{self as lab, Algorithm, SquareRoots, ladder_by_b_vartime};

/// Operands that fill whole words, as lazy reduction leaves them, each with its value.
fn operands<P: Tuned>() -> Vec<(Coordinate, Coordinate)> {
    let values = edge_and_random(&mut seeded(9), 64 * P::WORDS, 4);
    let m = P::EXPONENTS[0];
    let reduced = |value: &Coordinate| {
        (m..64 * P::WORDS).rev().fold(*value, |rest, bit| match rest.bit(bit) {
            1 => rest ^ P::POLYNOMIAL.bits().shifted_up(bit - m),
            _ => rest,
        })
    };
    values.iter().map(|value| (*value, reduced(value))).collect()
}

fn check_products<I: Instructions<Vector = Block>, P: Tuned, const N: usize, const METHOD: u8>(
    cpu: I,
) {
    let field = WithMethod::<I, P, N, METHOD>::new(cpu);
    let (reference, operands) = (ReferenceField(P::POLYNOMIAL), operands::<P>());
    for ((a, a_value), pair) in
        operands.iter().flat_map(|a| operands.windows(2).map(move |pair| (a, pair)))
    {
        let [ab, ac] = [0, 1].map(|i| reference.mul(a_value, &pair[i].1));
        let [a, b, c] = &[a, &pair[0].0, &pair[1].0].map(Poly::from_words);
        assert_eq!(field.words(&field.mul(a, b)), ab);
        assert_eq!(field.mul_shared(a, [b, c]).map(|it| field.words(&it)), [ab, ac]);
        assert_eq!(field.words(&field.sum_of_products([a, c], [b, a])), ab ^ ac);
    }
}

#[test]
fn karat_rec_in_all_three_forms() {
    check_products::<_, F163, 2, KARAT_REC>(Holes);
    check_products::<_, F233, 2, KARAT_REC>(Holes);
    check_products::<_, F409, 4, KARAT_REC>(Holes);
}

#[test]
fn the_reduction_by_the_factors_of_the_tail() {
    check_products::<_, F283, 3, SHIFTS_BY_FACTORS>(Holes);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn sums_across_lanes_and_squares_by_pshufb() {
    use binary_curves::internals::backend::x86::{Pclmul, Vpclmul, Vpclmul512};
    fn check_squares<I: Instructions, P: Tuned, const N: usize>(cpu: I) {
        let field = WithMethod::<I, P, N, SQUARE_BY_TABLE>::new(cpu);
        for (a, value) in operands::<P>() {
            let square = field.canonical(&field.square(&Poly::from_words(&a)));
            for lane in 0..Poly::<N, I::Vector>::LANES {
                assert_eq!(square.lane(lane), ReferenceField(P::POLYNOMIAL).square(&value));
            }
        }
    }
    if let Some(cpu) = Pclmul::detect() {
        check_squares::<_, F233, 2>(cpu);
    }
    if let Some(cpu) = Vpclmul::detect() {
        check_squares::<_, F283, 3>(cpu.two_lanes());
        check_products::<_, F283, 3, SUM_LANES_FUSED>(cpu);
        check_products::<_, F233, 2, SUM_LANES_APART>(cpu);
    }
    if let Some(cpu) = Vpclmul512::detect() {
        check_squares::<_, F163, 2>(cpu.four_lanes());
    }
}

#[test]
fn square_roots_by_shifts_by_a_product_and_by_table() {
    fn check<F: Field>(field: F) {
        let (roots, field) = (SquareRoots::new(&field), Gf::new(field));
        for a in edge_and_random(&mut seeded(3), field.degree(), 4) {
            let root = field.words(&roots.of_vartime(&field, &Element::from_words(&a)));
            assert_eq!(ReferenceField(*field.polynomial()).square(&root), a);
        }
    }
    check(WithMethod::<_, F283, 3, TWO_LEVELS>::new(Holes));
    check(WithMethod::<_, F409, 4, TWO_LEVELS>::new(Holes));
    for curve in Curve::all() {
        check(RuntimeField::new(&curve.parameters().polynomial, Backend::fastest()));
    }
}

#[test]
fn the_short_product() {
    let field = WithMethod::<_, F251, 2, TWO_LEVELS>::new(Holes);
    for (a, value) in operands::<F251>() {
        for word in [0, 1, 0x2387, 1 << 63, u64::MAX] {
            let expected = ReferenceField(F251::POLYNOMIAL).mul(&value, &small(word));
            assert_eq!(field.words(&field.mul_short(&Poly::from_words(&a), word)), expected);
        }
    }
}

#[test]
fn the_ladder_that_multiplies_by_b() {
    let parameters = Curve::by_name("curve2251").unwrap().parameters();
    let law = Law::new(RuntimeField::new(&parameters.polynomial, Backend::fastest()), parameters);
    let (field, lab) = (&law.field, named("curve2251"));
    let plan = lab.plan(&lab::Choice::new(Algorithm::DoubleAndAdd)).unwrap();
    let (b, g) = (Poly::from_words(&parameters.b), generator(&lab));
    for k in seeded_scalars(&lab, 3).iter().filter(|k| **k != Words::ZERO) {
        let product = ladder_by_b_vartime(&law, &g.map(Poly::from_words), k, |z| field.mul(z, &b));
        let product = law.to_affine(&product, &field.invert(&product.x));
        assert_eq!(Some(product.map(|it| field.words(it))), lab.multiply_vartime(&plan, k, &g));
    }
}
