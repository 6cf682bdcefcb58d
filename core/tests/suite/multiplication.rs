//! The constant-time multiplications: against the affine law for every scalar on tiny curves, and against
//! the ladder on the named ones.

use crate::reference::{ReferencePoint, add, small, tiny_curves};
use crate::scalars::scalars;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves::internals::curve::{Affine, Law, Ordinate, Projective};
use binary_curves::internals::engine::{Agreement, Engine, FixedPoint, Half};
use binary_curves::internals::field::Invert;
use binary_curves::internals::group::Secrecy;
use binary_curves::internals::low::{Element, Field};
use binary_curves::internals::multiply::ladder;
use binary_curves::internals::{Coordinate, Integer, Parameters, Words};
use binary_curves::{Curve, Error};

fn read(engine: &Engine, p: &Projective<Coordinate>) -> ReferencePoint {
    (p.x != Words::ZERO).then(|| engine.points.to_affine(p))
}

/// Every way that an engine has to compute k·G, with splits at the given digits.
pub fn check_products(
    engine: &Engine,
    g: &Affine<Coordinate>,
    k: &Integer,
    expected: ReferencePoint,
    splits: &[usize],
) {
    let (one, previous) = (small(1), engine.order.add(k, &engine.order.negate(&small(1))));
    assert_eq!(
        read(engine, &engine.strategy.multiply(k, &engine.points.lift(g))),
        expected,
        "variable base, {k:x?}"
    );
    assert_eq!(read(engine, &engine.multiply_generator(k)), expected, "fixed base, {k:x?}");
    assert_eq!(
        read(engine, &engine.double_multiply_vartime(&previous, &one, &FixedPoint::new(*g))),
        expected,
        "double, {k:x?}"
    );
    assert_eq!(
        read(engine, &engine.strategy.multiply_vartime(k, g)),
        expected,
        "public scalar, {k:x?}"
    );
    if let Some(point) = expected {
        assert_eq!(engine.strategy.shared_x(k, g), point.x, "x alone, {k:x?}");
    }
    for &at in splits {
        let digits = engine.teamwork.split_digits(k, at);
        let [low, high] = [Half::Low, Half::High]
            .map(|half| engine.teamwork.multiply_half(half, at, &digits[half as usize], g));
        assert_eq!(
            engine.points.x_of_sum(&low, &high),
            expected.map_or(Words::ZERO, |point| point.x)
        );
        assert_eq!(
            read(engine, &engine.points.add(&low, &high)),
            expected,
            "split at {at}, {k:x?}"
        );
    }
}

pub fn generator(parameters: &Parameters) -> Affine<Coordinate> {
    Affine { x: parameters.gx, y: parameters.gy }
}

#[test]
fn every_scalar_on_tiny_curves() {
    for curve in tiny_curves() {
        let engine = Engine::any_field(&curve.parameters);
        let (digits, balanced) = engine.teamwork.split_point();
        assert!(balanced == 0 || curve.parameters.cofactor != 8);
        let splits: Vec<usize> =
            (0..if curve.parameters.cofactor == 8 { 1 } else { digits }).collect();
        for (k, &expected) in (0..).zip(&curve.multiples) {
            check_products(&engine, &generator(&curve.parameters), &small(k), expected, &splits);
            assert_eq!(
                read(&engine, &engine.strategy.multiply(&small(k), &engine.points.neutral())),
                None
            );
        }
    }
}

#[test]
fn every_sum_on_tiny_curves() {
    for curve in tiny_curves().iter().filter(|curve| curve.multiples.len() < 150) {
        let engine = Engine::any_field(&curve.parameters);
        let lift =
            |p: &ReferencePoint| p.map_or(engine.points.neutral(), |p| engine.points.lift(&p));
        for p in &curve.multiples {
            for q in &curve.multiples {
                assert_eq!(
                    read(&engine, &engine.points.add(&lift(p), &lift(q))),
                    add(&curve.parameters, *p, *q)
                );
                assert_eq!(engine.points.equals(&lift(p), &lift(q)).to_bool(), p == q);
            }
        }
    }
}

#[test]
fn every_point_has_just_its_own_x_mod_n() {
    for curve in tiny_curves().iter().filter(|curve| curve.multiples.len() < 150) {
        let (engine, n) = (Engine::any_field(&curve.parameters), curve.parameters.n.0[0]);
        // The same curve, as if its cofactor made it divide.
        let dividing = Engine::any_field(&Parameters { cofactor: 1 << 20, ..curve.parameters });
        for (p, r) in curve.multiples.iter().flat_map(|p| (1..n).map(move |r| (p, r))) {
            let lifted = p.map_or(engine.points.neutral(), |p| engine.points.lift(&p));
            for engine in [&engine, &dividing] {
                let expected = p.is_some_and(|p| p.x.0[0] % n == r);
                assert_eq!(engine.points.has_x_mod_n_vartime(&lifted, &small(r)), expected);
            }
        }
    }
}

#[test]
fn validation_accepts_the_subgroup_and_nothing_else() {
    for curve in tiny_curves() {
        let engine = Engine::any_field(&curve.parameters);
        for (p, secrecy) in
            curve.points.iter().flat_map(|p| [(p, Secrecy::Public), (p, Secrecy::Secret)])
        {
            let expected = if curve.multiples.contains(&Some(*p)) {
                Ok(*p)
            } else {
                Err(Error::PublicKeyOutsideSubgroup)
            };
            let bit = engine.points.compression_bit(p);
            for y in [Ordinate::Full(p.y), Ordinate::Compressed(bit), Ordinate::Hybrid(p.y, bit)] {
                assert_eq!(engine.points.validate(&p.x, &y, secrecy), expected);
            }
            assert_eq!(
                engine.points.validate(&p.x, &Ordinate::Hybrid(p.y, bit ^ 1), secrecy),
                Err(Error::PublicKeyHybridBit)
            );
            if p.x != Words::ONE {
                let moved = Ordinate::Full(p.y ^ Words::ONE);
                assert_eq!(
                    engine.points.validate(&p.x, &moved, secrecy),
                    Err(Error::PublicKeyNotOnCurve)
                );
            }
        }
    }
}

/// k·G by the ladder, on the field chosen at run time.
pub fn ladder_product(parameters: &Parameters, k: &Integer) -> ReferencePoint {
    let law = Law::new(RuntimeField::new(&parameters.polynomial, Backend::fastest()), parameters);
    let product = ladder::multiply(
        &law,
        &generator(parameters).map(Element::from_words),
        parameters.order_bits(),
        k,
    );
    (*k != Words::ZERO).then(|| {
        law.to_affine(&product, &law.field.invert(&product.x))
            .map(|coordinate| law.field.words(coordinate))
    })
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
            curve.engine().tabulate(&curve.engine().generator);
            let public = curve.engine().strategy.tabulate(Secrecy::Public, &g).unwrap();
            let (count, best) = curve.engine().teamwork.split_point();
            let splits = if best == 0 { vec![0] } else { vec![0, 1, best, count - 1] };
            let (mut agreements, mut expected): (Vec<Agreement>, Vec<Coordinate>) =
                Default::default();
            for (k, product) in products.iter().rev().step_by(step) {
                check_products(curve.engine(), &g, k, *product, &splits);
                assert_eq!(
                    read(curve.engine(), &public.multiply(k)),
                    *product,
                    "public comb, {k:x?}"
                );
                // Each lane gets a scalar and a point of its own: k⁻¹·(k·G) = G, then k·G.
                if let Some(product) = product {
                    agreements.extend([(curve.engine().order.invert(k), *product), (*k, g)]);
                    expected.extend([g.x, product.x]);
                }
            }
            let mut shared = vec![Words::ZERO; agreements.len() - 1];
            curve.engine().teamwork.shared_x_batch(&agreements[1..], &mut shared);
            assert_eq!(shared, expected[1..], "{named:?} on {}", backend.name());
        }
    }
}
