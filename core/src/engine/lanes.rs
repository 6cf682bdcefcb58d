//! Fields whose elements hold several values side by side. A field of one lane is the plain case of them.

use super::Agreement;
use crate::curve::{Affine, Fraction, Point};
use crate::field::Invert;
use crate::group::Group;
use crate::low::{Coordinate, Element, Field, Integer, MOST_LANES};
use crate::secret::WipedVec;

/// The x of a product in each lane, from a scalar and a point for each.
type Multiply<'a, E> = &'a dyn Fn(&[Integer], &Affine<E>) -> Fraction<E>;

/// Gives `multiply` a scalar and a point for each lane at a time, and does all its divisions at once.
pub fn divide_all<W: Field>(
    field: &W,
    agreements: &[Agreement],
    out: &mut [Coordinate],
    multiply: Multiply<W::Element>,
) {
    let lanes = W::Element::LANES;
    let blank = || WipedVec::filled(W::Element::ZERO, agreements.len().div_ceil(lanes));
    let (mut numerators, mut denominators) = (blank(), blank());
    for (i, agreements) in agreements.chunks(lanes).enumerate() {
        // Spare lanes repeat the last agreement.
        let agreement = |lane: usize| &agreements[lane.min(agreements.len() - 1)];
        let scalars: [Integer; MOST_LANES] = core::array::from_fn(|lane| agreement(lane).0);
        Fraction { numerator: numerators[i], denominator: denominators[i] } =
            multiply(&scalars[..lanes], &gather(field, |lane| &agreement(lane).1));
    }
    field.invert_all(&mut denominators);
    for (i, out) in out.chunks_mut(lanes).enumerate() {
        let x = field.mul(&numerators[i], &denominators[i]);
        for (lane, out) in out.iter_mut().enumerate() {
            *out = lane_of(field, &x, lane);
        }
    }
}

/// One point in each lane. Outside `fused`, each vector instruction would be a call.
pub fn gather<'a, W: Field>(
    field: &W,
    point: impl Fn(usize) -> &'a Affine<Coordinate>,
) -> Affine<W::Element> {
    field.fused(
        #[inline(always)]
        || Affine {
            x: Element::from_lanes(|lane| point(lane).x),
            y: Element::from_lanes(|lane| point(lane).y),
        },
    )
}

/// The sum of the points in all lanes.
pub fn total<F: Field, W: Field>(group: &Group<F>, field: &W, points: &Point<W>) -> Point<F> {
    let point = |lane| group.import(&points.map(|element| lane_of(field, element, lane)));
    (1..W::Element::LANES).fold(point(0), |total, lane| group.law.add(&total, &point(lane)))
}

#[inline(never)]
fn lane_of<W: Field>(field: &W, element: &W::Element, lane: usize) -> Coordinate {
    field.fused(
        #[inline(always)]
        || field.canonical(element).lane(lane),
    )
}
