//! Whole multiplications on the chapter's schedules. Each gives its product, so that it can be checked, and the
//! cycles of its main loop: recoding, tables and the last inversion are left out, as they are in the chapter.

use super::alu::{Alu, Event, Unit};
use super::schedule::{Circuit, Fault, Number};
use super::schedules::{HESSIAN_ADDITION, HESSIAN_DOUBLING, LADDER_ADDITION, LADDER_DOUBLING};
use crate::hessian::{End, Triple, double_and_add_vartime};
use crate::{
    Algorithm, Arithmetic, Choice, Coordinates, Lab, Method, Operations, Point, Product, Sum,
};
use alloc::vec::Vec;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves::internals::curve::{Affine, Fraction};
use binary_curves::internals::field::Invert;
use binary_curves::internals::low::{Coordinate, Element, Field, Integer, Words};
use binary_curves::internals::multiply::ladder;
use binary_curves::internals::params::Parameters;

/// A row of Table 10.1.
#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// The multipliers that work on one point operation: its second layer.
    pub multipliers_each: usize,
    /// Whether addition and doubling run at once, on multipliers of their own: its third layer.
    pub overlaps: bool,
}

impl Strategy {
    fn join(self, doubling: usize, addition: usize) -> usize {
        if self.overlaps { doubling.max(addition) } else { doubling + addition }
    }
}

/// The work of one τNAF multiplication, by Algorithm 10.10 and by the two columns of Algorithm 10.11.
pub struct TauRuns {
    pub sequential: Vec<Event>,
    pub columns: [Vec<Event>; 2],
}

pub struct CycleModel {
    lab: Lab,
    arithmetic: Arithmetic<RuntimeField>,
}

impl CycleModel {
    pub fn new(parameters: &Parameters) -> Self {
        let field = RuntimeField::new(&parameters.polynomial, Backend::fastest());
        Self {
            lab: Lab::over(field.clone(), parameters),
            arithmetic: Arithmetic::new(field, parameters),
        }
    }

    pub fn circuit(&self, multipliers: usize) -> Circuit<'_> {
        Circuit { arithmetic: &self.arithmetic, multipliers }
    }

    /// Algorithm 10.2.
    pub fn hessian_vartime(
        &self,
        strategy: Strategy,
        k: &Integer,
        p: &Affine<Coordinate>,
    ) -> Result<(Product, usize), Fault> {
        let (form, field) = (
            self.arithmetic.hessian.as_ref().ok_or(Fault::Unsupported)?,
            &*self.arithmetic.group.field,
        );
        let alu = Alu::new(&self.arithmetic, strategy.multipliers_each);
        let run = |unit, schedule, points: &[Triple<Number>]| {
            let names = ["x1", "y1", "z1", "x2", "y2", "z2"];
            let inputs: Vec<_> =
                names.into_iter().zip(points.as_flattened().iter().copied()).collect();
            alu.run(unit, schedule, &inputs, ["x3", "y3", "z3"])
        };
        let product = double_and_add_vartime(
            End::Bottom,
            k,
            form.enter(field, &p.map(Element::from_words)),
            &|p| run(Unit::Doubling, HESSIAN_DOUBLING, &[p]),
            &|p, q| run(Unit::Addition, HESSIAN_ADDITION, &[p, q]),
        );
        Ok((
            self.export(form.leave(field, product, &|w| field.invert(w))),
            total(strategy, &alu.take_events()?),
        ))
    }

    /// Algorithm 10.5, begun at the neutral.
    pub fn ladder_vartime(
        &self,
        strategy: Strategy,
        k: &Integer,
        p: &Affine<Coordinate>,
    ) -> Result<(Product, usize), Fault> {
        let (alu, p) =
            (Alu::new(&self.arithmetic, strategy.multipliers_each), p.map(Number::from_words));
        let mut rungs = [[Number::one(), Number::ZERO], [p.x, Number::one()]];
        for i in (0..k.bit_length_vartime()).rev() {
            let doubled = k.bit(i) as usize;
            let ([x1, z1], [x2, z2]) = (rungs[doubled], rungs[1 - doubled]);
            let inputs = [("X1", x1), ("Z1", z1), ("X2", x2), ("Z2", z2), ("x", p.x)];
            rungs[1 - doubled] = alu.run(Unit::Addition, LADDER_ADDITION, &inputs, ["X3", "Z3"]);
            rungs[doubled] = alu.run(Unit::Doubling, LADDER_DOUBLING, &inputs, ["X3", "Z3"]);
        }
        let law = &self.arithmetic.group.law;
        let rungs = rungs.map(|[numerator, denominator]| Fraction { numerator, denominator });
        let product = (*k != Words::ZERO)
            .then(|| self.arithmetic.group.affine(&ladder::recover_y(law, &p, &rungs)));
        Ok((self.export(product), total(strategy, &alu.take_events()?)))
    }

    /// Double-and-add, or halve-and-add (Algorithm 10.13), on the plain NAF and one multiplier.
    pub fn naf_vartime(
        &self,
        algorithm: Algorithm,
        k: &Integer,
        p: &Affine<Coordinate>,
    ) -> Result<(Product, Vec<Event>), Fault> {
        let (method, origin) = match algorithm {
            Algorithm::DoubleAndAdd => (Method::Doubling, 0),
            Algorithm::HalveAndAdd if self.lab.parameters.cofactor % 4 == 2 => {
                (Method::Halving, self.lab.order.bits)
            }
            _ => return Err(Fault::Unsupported),
        };
        let plan = self
            .lab
            .plan(&Choice { window: Some(2), ..Choice::new(algorithm) })
            .or(Err(Fault::Unsupported))?;
        let (terms, alu) = (self.lab.recode_vartime(&plan, k), Alu::new(&self.arithmetic, 1));
        let sum =
            Sum { method, terms: &terms, origin, chain: &[], coordinates: Coordinates::LopezDahab };
        let product = sum.evaluate_vartime(&alu, &p.map(Element::from_words), None);
        Ok((self.finish(product), alu.take_events()?))
    }

    /// The products of Algorithms 10.10 and 10.11, on one multiplier. Each column takes half of the terms.
    pub fn tau_vartime(
        &self,
        window: usize,
        k: &Integer,
        p: &Affine<Coordinate>,
    ) -> Result<([Product; 2], TauRuns), Fault> {
        let choice = Choice { window: Some(window), ..Choice::new(Algorithm::Tnaf) };
        let plan = self.lab.plan(&choice).or(Err(Fault::Unsupported))?;
        let (terms, alu) = (self.lab.recode_vartime(&plan, k), Alu::new(&self.arithmetic, 1));
        let (chain, coordinates) = (self.lab.chain(&plan), Coordinates::LopezDahab);
        let sum = |method, terms, origin| Sum { method, terms, origin, chain, coordinates };
        let whole = sum(Method::Tau, &terms, 0);
        let table = whole.precompute(&self.arithmetic, &p.map(Element::from_words));
        let (product, sequential) = (whole.left_to_right(&alu, &table), alu.take_events()?);

        let (low, high) = terms.split_at(terms.len() / 2);
        let (mut q, left) =
            (sum(Method::Tau, low, 0).left_to_right(&alu, &table), alu.take_events()?);
        let m = self.lab.parameters.polynomial.degree();
        self.arithmetic.add(&mut q, &sum(Method::InverseTau, high, m).by_inverse_tau(&alu, &table));
        let runs = TauRuns { sequential, columns: [left, alu.take_events()?] };
        Ok(([self.finish(product), self.finish(q)], runs))
    }

    fn finish(&self, q: Point<Number>) -> Product {
        self.export(self.arithmetic.to_affine(&[q])[0])
    }

    fn export(&self, p: Option<Affine<Number>>) -> Product {
        Some(p?.map(|coordinate| self.arithmetic.group.field.words(coordinate)))
    }
}

/// Each bit has a doubling, and before it perhaps an addition.
fn total(strategy: Strategy, events: &[Event]) -> usize {
    let bits = events.split_inclusive(|event| event.unit == Unit::Doubling);
    bits.map(|bit| strategy.join(Unit::Doubling.total(bit), Unit::Addition.total(bit))).sum()
}

/// When the columns finish, if they share one adder and each has a Frobenius unit of its own (Figure 10.5).
/// `frobenius_cycles` gives the time for a number of applications of τ or τ⁻¹.
pub fn finishing_time(columns: &[Vec<Event>], frobenius_cycles: &dyn Fn(usize) -> f64) -> f64 {
    let mut columns: Vec<(f64, &[Event])> =
        columns.iter().map(|events| (0.0, &events[..])).collect();
    let mut adder_is_free = 0.0_f64;
    while let Some((time, events)) = columns
        .iter_mut()
        .filter(|(_, events)| !events.is_empty())
        .min_by(|a, b| a.0.total_cmp(&b.0))
    {
        if events[0].unit == Unit::Frobenius {
            *time += frobenius_cycles(events[0].amount);
        } else {
            adder_is_free = adder_is_free.max(*time) + events[0].amount as f64;
            *time = adder_is_free;
        }
        *events = &events[1..];
    }
    columns.iter().fold(0.0, |latest, (time, _)| time.max(latest))
}
