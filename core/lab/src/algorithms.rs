//! The loops of Taverne et al., "Speeding scalar multiplication over binary elliptic curves using the new
//! carry-less multiplication instruction". Algorithm numbers are theirs.

use super::recoding::{Link, Term};
use super::{Coordinates, Operations, Point};
use alloc::vec::Vec;
use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::Element;

#[derive(Clone, Copy)]
pub enum Method {
    /// Algorithm 2.
    Doubling,
    /// Algorithm 3.
    Halving,
    /// Algorithm 5.
    Tau,
    /// Algorithm 6.
    TauRightToLeft,
    /// The right column of Algorithm 7.
    InverseTau,
}

/// Σ α(digit)·base^(position − origin)·P over the terms, where the method's base is 2 or τ.
/// `Halving` takes terms at or below the origin, `InverseTau` any, and the others those at or above it.
pub struct Sum<'a> {
    pub method: Method,
    pub terms: &'a [Term],
    pub origin: usize,
    pub chain: &'a [Link],
    pub coordinates: Coordinates,
}

/// α(u)·P for u = 1, 3, 5, …, or `None` where that is the neutral.
pub type Table<E> = Vec<Option<Affine<E>>>;

type Ops<'a, E> = &'a dyn Operations<E>;

impl Sum<'_> {
    /// Builds the table of multiples, unless the method needs none or is given one.
    pub fn evaluate_vartime<E: Element>(
        &self,
        ops: Ops<'_, E>,
        p: &Affine<E>,
        shared: Option<Table<E>>,
    ) -> Point<E> {
        let table = || shared.unwrap_or_else(|| self.precompute(ops, p));
        match self.method {
            Method::Doubling | Method::Tau => self.left_to_right(ops, &table()),
            Method::InverseTau => self.by_inverse_tau(ops, &table()),
            Method::Halving => self.postcompute(ops, self.halve_and_add(ops, p)),
            Method::TauRightToLeft => self.postcompute(ops, self.right_to_left(ops, p)),
        }
    }

    /// Q ← base^times·Q.
    fn scale<E>(&self, ops: Ops<'_, E>, q: &mut Point<E>, times: usize) {
        match self.method {
            Method::Doubling | Method::Halving => ops.double(q, times),
            _ => ops.frobenius(q, times),
        }
    }

    /// α(u)·P for u = 1, 3, 5, …: one mixed addition each, and one inversion for all.
    pub fn precompute<E: Element>(&self, ops: Ops<'_, E>, p: &Affine<E>) -> Table<E> {
        let mut multiples = alloc::vec![Point::lift(p, self.coordinates); self.chain.len() + 1];
        for link in self.chain {
            let mut q = multiples[slot(link.source)];
            if link.source < 0 {
                q = ops.negate(&q);
            }
            self.scale(ops, &mut q, link.times);
            ops.add_affine(&mut q, &signed(p, link.unit));
            multiples[slot(link.digit)] = q;
        }
        let mut table = ops.to_affine(&multiples[1..]);
        table.insert(0, Some(*p));
        table
    }

    /// Horner's rule. A whole run of zeros is one step, as in Algorithm 10.10 of Rodríguez-Henríquez et al.
    pub fn left_to_right<E: Element>(
        &self,
        ops: Ops<'_, E>,
        table: &[Option<Affine<E>>],
    ) -> Point<E> {
        let mut q = Point::neutral(self.coordinates);
        for (i, term) in self.terms.iter().enumerate().rev() {
            add_entry(ops, &mut q, table, term.digit);
            let below = self.terms[..i].last().map_or(self.origin, |below| below.position);
            self.scale(ops, &mut q, term.position - below);
        }
        q
    }

    /// Horner's rule in τ⁻¹, from the lowest term. The origin is m, as τ^m = 1, and a few terms may lie above it.
    pub fn by_inverse_tau<E: Element>(
        &self,
        ops: Ops<'_, E>,
        table: &[Option<Affine<E>>],
    ) -> Point<E> {
        let mut q = Point::neutral(self.coordinates);
        for (i, term) in self.terms.iter().enumerate() {
            add_entry(ops, &mut q, table, term.digit);
            let above = self.terms.get(i + 1).map_or(self.origin, |above| above.position);
            match above.checked_sub(term.position) {
                Some(gap) => ops.inverse_frobenius(&mut q, gap),
                None => ops.frobenius(&mut q, term.position - above),
            }
        }
        q
    }

    /// Adds ±P/2^i to one accumulator for each size of digit. Between digits P stays in λ-representation.
    fn halve_and_add<E: Element>(&self, ops: Ops<'_, E>, p: &Affine<E>) -> Vec<Point<E>> {
        let mut accumulators = self.accumulators();
        let (mut half, mut position) = (None, self.origin);
        for term in self.terms.iter().rev() {
            for _ in term.position..position {
                match &mut half {
                    Some(half) => ops.halve(half),
                    None => half = Some(ops.halve_affine(p)),
                }
            }
            position = term.position;
            let addend = half.as_ref().map_or(*p, |half| ops.lambda_to_affine(half));
            ops.add_affine(&mut accumulators[slot(term.digit)], &signed(&addend, term.digit));
        }
        accumulators
    }

    /// Adds ±τ^i(P) to the accumulators, which takes two squarings a digit where a projective point takes three.
    fn right_to_left<E: Element>(&self, ops: Ops<'_, E>, p: &Affine<E>) -> Vec<Point<E>> {
        let mut accumulators = self.accumulators();
        let (mut addend, mut position) = (*p, self.origin);
        for term in self.terms {
            ops.frobenius_affine(&mut addend, term.position - position);
            position = term.position;
            ops.add_affine(&mut accumulators[slot(term.digit)], &signed(&addend, term.digit));
        }
        accumulators
    }

    fn accumulators<E: Element>(&self) -> Vec<Point<E>> {
        alloc::vec![Point::neutral(self.coordinates); self.chain.len() + 1]
    }

    /// Σ α(u)·Q\[u\], by the precomputation's chain run backwards: two full additions for each link.
    pub fn postcompute<E: Element>(
        &self,
        ops: Ops<'_, E>,
        mut accumulators: Vec<Point<E>>,
    ) -> Point<E> {
        for link in self.chain.iter().rev() {
            let q = accumulators[slot(link.digit)];
            if q.is_neutral {
                continue;
            }
            let with_sign = |sign: i8| if sign < 0 { ops.negate(&q) } else { q };
            ops.add(&mut accumulators[0], &with_sign(link.unit));
            let mut scaled = with_sign(link.source);
            self.scale(ops, &mut scaled, link.times);
            ops.add(&mut accumulators[slot(link.source)], &scaled);
        }
        accumulators[0]
    }
}

/// The place of an odd digit's size among 1, 3, 5, …
fn slot(digit: i8) -> usize {
    usize::from(digit.unsigned_abs() / 2)
}

fn signed<E: Element>(p: &Affine<E>, sign: i8) -> Affine<E> {
    Affine { x: p.x, y: if sign < 0 { p.x + p.y } else { p.y } }
}

fn add_entry<E: Element>(
    ops: Ops<'_, E>,
    q: &mut Point<E>,
    table: &[Option<Affine<E>>],
    digit: i8,
) {
    if let Some(entry) = &table[slot(digit)] {
        ops.add_affine(q, &signed(entry, digit));
    }
}
