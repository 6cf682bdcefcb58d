//! The hardware models: against bit-by-bit products, the affine law, and the papers' figures.

#[path = "../../examples/papers/figures.rs"]
mod figures;

use crate::algorithms::{generator, lab_on, named, seeded_scalars};
use crate::reference::{ReferenceField, edge_and_random, random_bits, seeded, small, tiny_curves};
use binary_curves::Curve;
use binary_curves::internals::Coordinate;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves::internals::low::{Element, Field, Poly, Polynomial};
use binary_curves::rand_core::Rng;
use binary_curves_lab::hardware::adder::modified_adder;
use binary_curves_lab::hardware::multiply_step::{
    Processor, by_mulgfs, by_mulgfs2, by_shift_and_xor,
};
use binary_curves_lab::hardware::{CountingField, CycleModel, Fault, Strategy};
use binary_curves_lab::{Algorithm, Multiplier, Reduction};

#[test]
fn word_products_agree_with_the_reference() {
    // Too wide a field to reduce anything.
    let reference = ReferenceField(Polynomial::from_exponents(&[65, 18, 0]));
    let values = edge_and_random(&mut seeded(4), 32, 30);
    for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        let expected = reference.mul(a, b).0[0];
        let products = [by_mulgfs, by_mulgfs2, by_shift_and_xor]
            .map(|product| product(a.0[0] as u32, b.0[0] as u32));
        assert_eq!(products, [(expected, 33), (expected, 17), (expected, 32)]);
    }
}

#[test]
fn the_modified_adder_adds_two_integers_or_three_polynomials() {
    let values = edge_and_random(&mut seeded(3), 32, 12);
    let words: Vec<u32> = values.iter().map(|it: &Coordinate| it.0[0] as u32).collect();
    for (&a, &b) in words.iter().flat_map(|a| words.iter().map(move |b| (a, b))) {
        for &cins in &words {
            let integer = modified_adder(a, b, cins, false);
            assert_eq!((integer.sum, integer.carry_out), a.carrying_add(b, cins & 1 == 1));
            let polynomial = modified_adder(a, b, cins, true);
            assert_eq!((polynomial.sum, polynomial.ripple), (a ^ b ^ cins, 0));
        }
    }
    assert_eq!(modified_adder(u32::MAX, 1, 0, false).ripple, 31);
}

#[test]
fn a_long_tail_costs_no_more_than_a_second_product() {
    let dense = Polynomial::from_exponents(&Vec::from_iter(0..=162));
    let field = CountingField::new(&dense, Multiplier::Mulgfs2, Reduction::Flexible);
    let (_, counts) = field.count(|| field.mul(&Poly::one(), &Poly::one()));
    assert_eq!(counts.word_products, 6 * 6 + 6 * (6 + 1));
}

#[test]
fn mulgfs2_is_mulgfs_twice_from_any_state() {
    let mut rng = seeded(5);
    for _ in 0..10_000 {
        let mut twice =
            Processor { o0: rng.next_u32(), o1: rng.next_u32(), y: rng.next_u32(), steps: 0 };
        let mut once = twice;
        once.mulgfs2();
        twice.mulgfs();
        twice.mulgfs();
        assert_eq!((once.o0, once.o1, once.y), (twice.o0, twice.o1, twice.y));
    }
}

#[test]
fn every_multiplier_agrees_with_the_reference_in_every_field() {
    let mut polynomials: Vec<_> =
        Curve::all().iter().map(|curve| curve.parameters().polynomial).collect();
    polynomials.extend(
        [&[32, 7, 3, 2, 0][..], &[127, 126, 0], &[8, 4, 3, 1, 0]].map(Polynomial::from_exponents),
    );
    // Dense ones, at and beside the edges of words.
    let dense =
        |m| Polynomial::new(random_bits(&mut seeded(7), m).with_bit(m).with_bit(m - 1).with_bit(0));
    polynomials.extend([5, 33, 64, 127, 233, 571].map(|m| dense(m).unwrap()));
    polynomials.dedup();
    for polynomial in polynomials {
        let values = edge_and_random(&mut seeded(6), polynomial.degree(), 3);
        let reference = ReferenceField(polynomial);
        for (a, b) in values.iter().zip(values.iter().cycle().skip(values.len() - 1)) {
            let expected = [reference.mul(a, b), reference.square(a)];
            let (a, b) = (Poly::from_words(a), Poly::from_words(b));
            let barrett = RuntimeField::new(&polynomial, Backend::fastest());
            assert_eq!(
                [barrett.mul(&a, &b), barrett.square(&a)].map(|it| barrett.words(&it)),
                expected
            );
            for multiplier in &Multiplier::ALL[1..] {
                for reduction in Reduction::ALL {
                    let field = CountingField::new(&polynomial, *multiplier, reduction);
                    let (results, counts) = field.count(|| [field.mul(&a, &b), field.square(&a)]);
                    assert_eq!(
                        results.map(|it| field.words(&it)),
                        expected,
                        "{multiplier:?}, {reduction:?}"
                    );
                    assert!(counts.steps > 0 && (counts.mul, counts.square) == (1, 1));
                }
            }
        }
    }
}

#[test]
fn a_schedule_may_not_use_a_value_before_it_is_ready() {
    let model = CycleModel::new(named("sect163r2").parameters());
    let inputs = [("x", Poly::from_words(&small(6))), ("y", Poly::from_words(&small(3)))];
    let run = |multipliers, schedule| {
        let outcome = model.circuit(multipliers).run(schedule, &inputs, ["r"]);
        outcome.map(|([r], cycles)| (r.lane(0).0[0], cycles))
    };
    assert_eq!(run(4, &["t = x*y", "r = t*y"]), Ok((30, 2)));
    assert_eq!(run(4, &["t = x*y; r = t*y"]), Err(Fault::NotReady { step: 1 }));
    assert_eq!(run(4, &["t = x", "r = (x*y + 1)^2*t"]), Err(Fault::NotReady { step: 2 }));
    assert_eq!(run(4, &["r = t*y", "t = x*y"]), Err(Fault::Unknown("t")));
    assert_eq!(run(4, &["r = (x + y"]), Err(Fault::Syntax("")));
    assert_eq!(run(4, &["r = x y"]), Err(Fault::Syntax(" y")));
    // Here a = 1, so a product by it needs no multiplier.
    let four_products = &["r = a*(x*y) + x*x + y*y + x*y^2"];
    assert_eq!(
        [1, 2, 4].map(|multipliers| run(multipliers, four_products)),
        [4, 2, 1].map(|cycles| Ok((5, cycles)))
    );
}

/// With a general a, the chapter's addition would feed a·Z² to a multiplier in the step that makes it.
#[test]
fn the_printed_addition_is_refused_for_a_general_a() {
    let lab = named("sect163r1");
    let (model, k) = (CycleModel::new(lab.parameters()), seeded_scalars(&lab, 1)[0]);
    let outcome = model.naf_vartime(Algorithm::HalveAndAdd, &k, &generator(&lab));
    assert_eq!(outcome.err(), Some(Fault::NotReady { step: 4 }));
}

#[test]
fn the_cycle_model_gives_every_multiple_on_a_tiny_koblitz_curve() {
    let curve = &tiny_curves()[0];
    let (model, g) = (CycleModel::new(&curve.parameters), generator(&lab_on(&curve.parameters)));
    let strategy = Strategy { multipliers_each: 2, overlaps: true };
    for (k, &expected) in (0..).map(small).zip(&curve.multiples) {
        assert_eq!(model.ladder_vartime(strategy, &k, &g).unwrap().0, expected);
        assert_eq!(model.naf_vartime(Algorithm::DoubleAndAdd, &k, &g).unwrap().0, expected);
        assert_eq!(model.naf_vartime(Algorithm::HalveAndAdd, &k, &g).unwrap().0, expected);
        assert_eq!(model.tau_vartime(4, &k, &g).unwrap().0, [expected; 2]);
    }
}

/// A figure is within 4 per cent of the paper's, or differs as docs/algorithms.md explains.
#[test]
fn the_papers_figures_are_reproduced() {
    // Part of a label, and the range of our figure over the paper's.
    let explained = [
        ("precomputation, NAF, w = 4", 1.3..1.4),
        ("precomputation, τNAF", 4.0..5.1),
        ("postcomputation, NAF", 0.65..0.8),
        ("postcomputation, τNAF, w = 5", 0.9..1.0),
        ("doubling, any b", 1.33..1.34),
        ("with the conversions", 1.08..1.12),
        ("a zero takes", 0.94..1.0),
        ("whole cycles", 1.35..1.5),
        ("tailored k·P", 1.0..1.05),
        ("flexible k·P", 1.0..1.08),
        ("word products", 0.01..0.65),
    ];
    let tables = figures::tables();
    assert!(tables.iter().map(|table| table.figures.len()).sum::<usize>() > 40);
    for figures::Table { title, figures } in tables {
        for figure in figures {
            let agrees = match explained.iter().find(|(part, _)| figure.label.contains(part)) {
                Some((_, ratios)) => ratios.contains(&(figure.ours / figure.paper)),
                None => figure.is_close(),
            };
            assert!(agrees, "{title}: {} is {}", figure.label, figure.ours);
        }
    }
}
