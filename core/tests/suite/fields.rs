//! Every field operation of every back end against the reference.

use crate::reference::{ReferenceField, edge_and_random, seeded};
use binary_curves::internals::backend::{Backend, FieldUser, with_field};
use binary_curves::internals::field::{Gf, Invert, Inverter, LinearMap};
use binary_curves::internals::low::{Element, Field, Polynomial};
use binary_curves::internals::{Coordinate, Words};
use binary_curves::{Curve, dstu4145};

/// Operands, with what the reference makes of them.
struct Case {
    a: Coordinate,
    conjugates: Vec<Coordinate>,
}

struct Check<'a>(&'a [Case], &'a str);

impl FieldUser for Check<'_> {
    type Output = ();

    fn with<F: Field>(self, field: F) {
        let Self(cases, context) = self;
        let (reference, field) = (ReferenceField(*field.polynomial()), Gf::new(field));
        let (m, load) = (field.degree(), F::Element::from_words);
        let read = |element: F::Element| field.words(&element);
        let multi_squaring = LinearMap::multi_squaring(&*field, m / 2);
        let inverter = Inverter::new(&*field);
        for Case { a: plain, conjugates } in cases {
            // A product may be only partly reduced, and every operation must take it so.
            let a = field.square(&load(&conjugates[m - 1]));
            assert_eq!(read(a), *plain, "square, {context}");
            for Case { a: other, .. } in cases {
                let (b, product) = (load(other), reference.mul(plain, other));
                assert_eq!(read(field.mul(&a, &b)), product, "mul, {context}");
                assert_eq!(
                    field.mul_pair([&b, &a], [&a, &a]).map(read),
                    [product, conjugates[1]],
                    "pair, {context}"
                );
                assert_eq!(
                    field.mul_shared(&a, [&a, &b]).map(read),
                    [conjugates[1], product],
                    "AB, AC, {context}"
                );
                assert_eq!(
                    read(field.sum_of_products([&a, &a], [&b, &a])),
                    product ^ conjugates[1],
                    "AB + CD, {context}"
                );
            }
            for times in [0, 1, 2, m - 1] {
                let expected = [conjugates[times % m], conjugates[(times + 1) % m]];
                assert_eq!(
                    read(field.square_times(&a, times)),
                    expected[0],
                    "squarings, {context}"
                );
                assert_eq!(
                    field.square_pair_times([&a, &field.square(&a)], times).map(read),
                    expected,
                    "{context}"
                );
            }
            assert_eq!(
                read(multi_squaring.apply_vartime(&*field, plain)),
                conjugates[m / 2],
                "multi-squaring, {context}"
            );
            assert_eq!(field.is_zero(&a).to_bool(), *plain == Words::ZERO, "is_zero, {context}");

            let inverse = read(field.invert(&a));
            let unit = if *plain == Words::ZERO {
                inverse ^ Words::ONE
            } else {
                reference.mul(plain, &inverse)
            };
            assert_eq!(unit, Words::ONE, "invert, {context}");
            assert_eq!(read(inverter.invert(&*field, &a)), inverse, "by matrices, {context}");

            let sum = |step: usize| {
                conjugates.iter().step_by(step).fold(Words::ZERO, |sum, term| sum ^ *term)
            };
            assert_eq!(field.trace(&a).to_bool(), sum(1) == Words::ONE, "trace, {context}");
            if m % 2 == 1 {
                assert_eq!(read(field.half_trace(&a)), sum(2), "half-trace, {context}");
            }
            let solvable = field.square(&a) + a;
            for root in
                [field.half_trace(&solvable), field.solve_quadratic_vartime(&solvable)].map(read)
            {
                assert!(root == *plain || root == *plain ^ Words::ONE, "quadratic, {context}");
            }
        }
    }
}

fn check(polynomial: &Polynomial) {
    let m = polynomial.degree();
    check_on(polynomial, &edge_and_random(&mut seeded(m as u64), m, 8), Backend::available());
}

pub fn check_on(
    polynomial: &Polynomial,
    values: &[Coordinate],
    backends: impl Iterator<Item = Backend>,
) {
    let m = polynomial.degree();
    let case = |&a: &Coordinate| Case { a, conjugates: ReferenceField(*polynomial).conjugates(&a) };
    let cases: Vec<Case> = values.iter().map(case).collect();
    for backend in backends {
        with_field(polynomial, backend, Check(&cases, &format!("m = {m} on {}", backend.name())));
    }
}

#[test]
fn fields_of_the_named_curves() {
    let mut seen = Vec::new();
    for polynomial in
        Curve::all().iter().chain(dstu4145::curves()).map(|curve| curve.parameters().polynomial)
    {
        if !seen.contains(&polynomial) {
            check(&polynomial);
            seen.push(polynomial);
        }
    }
}

#[test]
fn awkward_polynomials() {
    // Tiny ones, whole words, a tap just under the degree, and every tap at once.
    let all_ones: Vec<usize> = (0..=162).collect();
    for exponents in [
        &[2, 1, 0][..],
        &[3, 1, 0],
        &[64, 4, 3, 1, 0],
        &[128, 7, 2, 1, 0],
        &[127, 126, 0],
        &all_ones,
    ] {
        check(&Polynomial::from_exponents(exponents));
    }
}
