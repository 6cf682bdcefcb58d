//! k·P on a Koblitz curve for a public k, by its τNAF and the buckets of Yao, "On the Evaluation of Powers".
//!
//! The Frobenius map moves the affine P and not the sum, so it takes 2S where that would take 3, and every
//! addition is a mixed one. Each size of digit has a bucket, and the buckets are weighed at the end.

use crate::curve::{Affine, Law, Normal, Point, Projective};
use crate::low::Field;
use crate::scalar::{ALPHA_CHAIN, Link, Term};

/// Σ α(digit)·τ^place·P. For each of about m/6 terms, 6M + 14S if a = 0. Then 14 additions.
pub fn multiply_vartime<F: Field>(
    law: &Law<F>,
    p: &Affine<F::Element>,
    terms: &[Term],
) -> Point<F> {
    let mut buckets: [Option<Point<F>>; 17] = [None; 17];
    let (Projective { mut s, mut z, .. }, mut place) = (law.lift(p), 0);
    for term in terms {
        [s, z] = law.field.square_pair_times([&s, &z], term.position - place);
        place = term.position;
        let moved = Normal { s: if term.digit < 0 { s + z } else { s }, z, t: z };
        match &mut buckets[usize::from(term.digit.unsigned_abs())] {
            Some(sum) => law.add_normal(sum, &moved),
            empty => *empty = Some(law.lift_normal(&moved)),
        }
    }
    // The chain that builds each α(u) from earlier ones, run backwards, pours bucket u into theirs.
    for &(u, link) in ALPHA_CHAIN.iter().rev() {
        let Some(sum) = buckets[u] else { continue };
        match link {
            Link::Map(source) => {
                pour_vartime(law, &law.signed_frobenius(&sum), source, &mut buckets)
            }
            Link::Sum(left, right) => {
                pour_vartime(law, &sum, left, &mut buckets);
                pour_vartime(law, &sum, right, &mut buckets);
            }
        }
    }
    buckets[1].unwrap_or_else(|| law.neutral())
}

/// Adds the point to a bucket, or subtracts it for a negative index.
#[inline(never)]
fn pour_vartime<F: Field>(law: &Law<F>, p: &Point<F>, index: i8, buckets: &mut [Option<Point<F>>]) {
    let p = if index < 0 { p.negate() } else { *p };
    let bucket = &mut buckets[usize::from(index.unsigned_abs())];
    *bucket = Some(bucket.as_ref().map_or(p, |sum| law.add(sum, &p)));
}
