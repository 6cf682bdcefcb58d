//! The field and multiplication checks on PMULL, with few enough operands for an emulator.

use crate::fields::check_on;
use crate::multiplication::{check_products, generator};
use crate::reference::{edge_and_random, seeded};
use crate::scalars::scalars;
use binary_curves::Curve;
use binary_curves::internals::Words;
use binary_curves::internals::backend::Backend;

/// Every tuned field, and one that is not tuned.
const FIELDS_OF: &str = "sect113r1 sect163r2 c2tnb191v1 sect193r1 sect233r1 sect239k1 curve2251 sect283r1 sect409r1 sect571r1";
const MORE_KOBLITZ: &str = "sect163k1 sect233k1 sect283k1 sect409k1 sect571k1";

fn curves(names: &str) -> impl Iterator<Item = &'static Curve> {
    names.split(' ').map(|name| Curve::by_name(name).unwrap())
}

#[test]
fn it_is_used_where_the_processor_has_it() {
    let has_pmull = std::arch::is_aarch64_feature_detected!("aes");
    assert_eq!(Backend::fastest().name(), if has_pmull { "pmull" } else { "portable" });
}

#[test]
fn fields_match_the_reference() {
    for polynomial in curves(FIELDS_OF).map(|curve| curve.parameters().polynomial) {
        let values = edge_and_random(&mut seeded(1), polynomial.degree(), 2);
        let zero_ones_and_random = [&values[..2], &values[values.len() - 2..]].concat();
        check_on(&polynomial, &zero_ones_and_random, [Backend::fastest()].into_iter());
    }
}

#[test]
fn multiplications_match_the_portable_back_end() {
    for curve in curves(FIELDS_OF).chain(curves(MORE_KOBLITZ)) {
        let (engine, g) = (curve.engine(), generator(curve.parameters()));
        let k = *scalars(curve, 1).iter().rev().nth(4).expect("the random one");
        let portable = Curve::on_backend(*curve.parameters(), Backend::Portable);
        let product = portable.engine().points.to_affine(&portable.engine().multiply_generator(&k));
        let splits = [engine.teamwork.split_point().1];
        check_products(engine, &g, &k, Some(product), &splits);

        let mut shared = [Words::ZERO; 2];
        engine.teamwork.shared_x_batch(&[(k, g), (engine.order.invert(&k), product)], &mut shared);
        assert_eq!(shared, [product.x, g.x], "{curve:?}");
    }
}
