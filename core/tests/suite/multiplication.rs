//! The constant-time multiplications: against the affine law for every scalar on tiny curves, and against
//! the ladder on the named ones.

use crate::reference::{ReferencePoint, add, small, tiny_curves};
use crate::scalars::scalars;
use binary_curves::internals::backend::Backend;
use binary_curves::internals::curve::{Affine, Law, Ordinate, Projective, Secrecy};
use binary_curves::internals::engine::{Agreement, Engine, Half};
use binary_curves::internals::field::{Element, Field, RuntimeField};
use binary_curves::internals::multiply::ladder;
use binary_curves::internals::{Parameters, Words, engines};
use binary_curves::{Curve, Error};

fn read(engine: &dyn Engine, p: &Projective<Words>) -> ReferencePoint {
    (p.x != Words::ZERO).then(|| engine.to_affine(p))
}

/// Every way that an engine has to compute k·G, with splits at the given digits.
pub fn check_products(
    engine: &dyn Engine,
    g: &Affine<Words>,
    k: &Words,
    expected: ReferencePoint,
    splits: &[usize],
) {
    let (one, previous) = (small(1), engine.order().add(k, &engine.order().negate(&small(1))));
    assert_eq!(
        read(engine, &engine.multiply(k, &engine.lift(g))),
        expected,
        "variable base, {k:x?}"
    );
    assert_eq!(read(engine, &engine.multiply_generator(k)), expected, "fixed base, {k:x?}");
    assert_eq!(
        read(engine, &engine.double_multiply_vartime(&previous, &one, g)),
        expected,
        "double, {k:x?}"
    );
    if let Some(point) = expected {
        assert_eq!(engine.shared_x(k, g), point.x, "x alone, {k:x?}");
    }
    for &at in splits {
        let digits = engine.split_digits(k, at);
        let [low, high] = [Half::Low, Half::High]
            .map(|half| engine.multiply_half(half, at, &digits[half as usize], g));
        assert_eq!(engine.x_of_sum(&low, &high), expected.map_or(Words::ZERO, |point| point.x));
        assert_eq!(read(engine, &engine.add(&low, &high)), expected, "split at {at}, {k:x?}");
    }
}

pub fn generator(parameters: &Parameters) -> Affine<Words> {
    Affine { x: parameters.gx, y: parameters.gy }
}

#[test]
fn every_scalar_on_tiny_curves() {
    for curve in tiny_curves() {
        let engine = engines::any_field(&curve.parameters);
        assert_eq!(engine.split_point().is_none(), curve.parameters.cofactor == 8);
        let splits: Vec<usize> =
            (1..engine.split_point().map_or(0, |(digits, _)| digits)).collect();
        for (k, &expected) in (0..).zip(&curve.multiples) {
            check_products(&*engine, &generator(&curve.parameters), &small(k), expected, &splits);
            assert_eq!(read(&*engine, &engine.multiply(&small(k), &engine.neutral())), None);
        }
    }
}

#[test]
fn every_sum_on_tiny_curves() {
    for curve in tiny_curves().iter().filter(|curve| curve.multiples.len() < 150) {
        let engine = engines::any_field(&curve.parameters);
        let lift = |p: &ReferencePoint| p.map_or(engine.neutral(), |p| engine.lift(&p));
        for p in &curve.multiples {
            for q in &curve.multiples {
                assert_eq!(
                    read(&*engine, &engine.add(&lift(p), &lift(q))),
                    add(&curve.parameters, *p, *q)
                );
                assert_eq!(engine.equals(&lift(p), &lift(q)).to_bool(), p == q);
            }
        }
    }
}

#[test]
fn validation_accepts_the_subgroup_and_nothing_else() {
    for curve in tiny_curves() {
        let engine = engines::any_field(&curve.parameters);
        for (p, secrecy) in
            curve.points.iter().flat_map(|p| [(p, Secrecy::Public), (p, Secrecy::Secret)])
        {
            let expected = if curve.multiples.contains(&Some(*p)) {
                Ok(*p)
            } else {
                Err(Error::PublicKeyOutsideSubgroup)
            };
            let bit = engine.compression_bit(p);
            for y in [Ordinate::Full(p.y), Ordinate::Compressed(bit), Ordinate::Hybrid(p.y, bit)] {
                assert_eq!(engine.validate(&p.x, &y, secrecy), expected);
            }
            assert_eq!(
                engine.validate(&p.x, &Ordinate::Hybrid(p.y, bit ^ 1), secrecy),
                Err(Error::PublicKeyHybridBit)
            );
            if p.x != Words::ONE {
                let moved = Ordinate::Full(p.y ^ Words::ONE);
                assert_eq!(engine.validate(&p.x, &moved, secrecy), Err(Error::PublicKeyNotOnCurve));
            }
        }
    }
}

/// k·G by the ladder, on the field chosen at run time.
pub fn ladder_product(parameters: &Parameters, k: &Words) -> ReferencePoint {
    let law = Law::new(RuntimeField::new(&parameters.polynomial, Backend::fastest()), parameters);
    let product = ladder::multiply(
        &law,
        &generator(parameters).map(Element::from_words),
        parameters.order_bits(),
        k,
    );
    (*k != Words::ZERO)
        .then(|| law.to_affine(&product).map(|coordinate| law.field.words(coordinate)))
}

#[test]
fn every_back_end_agrees_with_the_ladder() {
    for named in Curve::all().iter().filter(|curve| !curve.name().starts_with("wap")) {
        let (parameters, g) = (named.parameters(), generator(named.parameters()));
        let products: Vec<_> =
            scalars(named, 2).into_iter().map(|k| (k, ladder_product(parameters, &k))).collect();
        for backend in Backend::available() {
            let curve = Curve::on_backend(*parameters, backend);
            // The portable back end is slow, and runs the same code on every curve.
            let step = if matches!(backend, Backend::Portable) { 8 } else { 1 };
            let split_point = curve.engine().split_point();
            let splits = split_point.map_or(vec![], |(count, best)| vec![1, best, count - 1]);
            let (mut agreements, mut expected): (Vec<Agreement>, Vec<Words>) = Default::default();
            for (k, product) in products.iter().rev().step_by(step) {
                check_products(curve.engine(), &g, k, *product, &splits);
                // Each lane gets a scalar and a point of its own: k⁻¹·(k·G) = G, then k·G.
                if let Some(product) = product {
                    agreements.extend([(curve.engine().order().invert(k), *product), (*k, g)]);
                    expected.extend([g.x, product.x]);
                }
            }
            let mut shared = vec![Words::ZERO; agreements.len() - 1];
            curve.engine().shared_x_batch(&agreements[1..], &mut shared);
            assert_eq!(shared, expected[1..], "{named:?} on {}", backend.name());
        }
    }
}
