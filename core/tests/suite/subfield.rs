//! The subgroup test of the curves over GF(2^16), against the ladder on n.

use crate::multiplication::{generator, ladder_product};
use crate::reference::{add, random_bits, seeded};
use binary_curves::Curve;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves::internals::curve::Ordinate;
use binary_curves::internals::group::{Group, Secrecy, Validation};
use binary_curves::internals::low::Element;
use binary_curves::internals::multiply::ladder;

#[test]
fn the_trace_accepts_the_subgroup_and_no_other_coset() {
    for name in ["c2pnb176v1", "c2pnb208w1", "c2pnb272w1", "c2pnb304w1", "c2pnb368w1"] {
        let curve = Curve::by_name(name).unwrap();
        let (parameters, order) = (curve.parameters(), &curve.engine().order);
        let field = RuntimeField::with_named_kernel(&parameters.polynomial, Backend::fastest());
        let (group, rng) = (Group::new(field, parameters, order.clone()), &mut seeded(1));
        let with_x = |x| {
            let p = group.complete_unchecked(&x, &Ordinate::Compressed(0), Secrecy::Secret);
            group.contains(&p).to_bool().then(|| group.export_affine(&p))
        };
        for _ in 0..4 {
            let inside = ladder_product(parameters, &random_bits(rng, order.bits - 1));
            let mut draw = || with_x(random_bits(rng, parameters.polynomial.degree()));
            let random = (0..).find_map(|_| draw()).unwrap();
            let x = Element::from_words(&random.x);
            let low_order =
                with_x(group.divide(&ladder::climb(&group.law, &x, order.bits, &[order.n])[0]));
            let beside = add(parameters, Some(generator(parameters)), low_order);
            for p in [inside, Some(random), low_order, beside] {
                let point = p.unwrap().map(Element::from_words);
                assert_eq!(group.has_order_n(&point.x).to_bool(), p == inside);
                assert_eq!(group.is_in_subgroup(&point, Secrecy::Public).to_bool(), p == inside);
            }
        }
    }
}
