//! Verifying by halving, which has special cases that the complete law has not. `multiplication.rs` has it on every
//! scalar of the tiny curves.

use crate::multiplication::{generator, ladder_product};
use crate::scalars::scalars;
use binary_curves::internals::Words;
use binary_curves::internals::backend::{Backend, FieldUser, with_field};
use binary_curves::internals::engine::{Engine, FixedPoint};
use binary_curves::internals::group::Group;
use binary_curves::internals::low::{Element, Field};
use binary_curves::internals::multiply::halving::{self, Halver};
use binary_curves::{Curve, dstu4145};

fn curves_that_halve() -> impl Iterator<Item = &'static Curve> {
    let curves = Curve::all().iter().chain(dstu4145::curves());
    curves.filter(|curve| curve.parameters().can_halve() && !curve.name().starts_with("wap"))
}

struct AgainstLadder(&'static Curve);

impl FieldUser for AgainstLadder {
    type Output = ();

    fn with<F: Field>(self, field: F) {
        let (curve, parameters) = (self.0, self.0.parameters());
        let group = Group::new(field, parameters, curve.engine().order.clone());
        let Group { field, law, order, .. } = &group;
        let halver = Halver::new(field, &law.a.value(), parameters.halving_needs_trials());
        let mut point = (Words::ONE, generator(parameters));
        for k in scalars(curve, 3) {
            let chain = halver.start_vartime(law, field, &point.1.map(Element::from_words));
            let product = halving::multiply_vartime(chain, order, &k);
            let product = (!field.is_zero(&product.x).to_bool())
                .then(|| group.export_affine(&group.affine(&product)));
            // Each product is the next point.
            let logarithm = order.mul(&k, &point.0);
            assert_eq!(product, ladder_product(parameters, &logarithm), "{curve:?}, {k:x?}");
            point = product.map_or(point, |product| (logarithm, product));
        }
    }
}

#[test]
fn it_agrees_with_the_ladder_on_every_curve_that_can_halve() {
    for curve in curves_that_halve() {
        with_field(&curve.parameters().polynomial, Backend::fastest(), AgainstLadder(curve));
    }
}

#[test]
fn the_two_products_of_a_verification_may_be_equal_or_opposite() {
    for curve in curves_that_halve().filter(|curve| curve.parameters().order_bits() < 260) {
        // The run-time field verifies by halving, once it has been asked often.
        let (parameters, engine) = (curve.parameters(), Engine::any_field(curve.parameters()));
        let (order, d) = (&engine.order, engine.order.invert(&engine.order.small(0xabcd)));
        let key = ladder_product(parameters, &d).unwrap();
        for v in (2..22).map(|seed| order.invert(&order.small(seed))) {
            let u = order.mul(&v, &d);
            let sum = |u| engine.double_multiply_vartime(&u, &v, &FixedPoint::new(key));
            let twice = ladder_product(parameters, &order.add(&u, &u));
            assert_eq!(Some(engine.points.to_affine(&sum(u))), twice, "{curve:?}");
            assert_eq!(sum(order.negate(&u)).x, Words::ZERO, "{curve:?}");
        }
    }
}
