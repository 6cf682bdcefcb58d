//! The point operations as schedules, so that the lab's own loops run on the cycle model.

use super::schedule::{Circuit, Fault, Number, Schedule};
use super::schedules::{ADDITION, AFFINE_HALVING, DOUBLING, HALVING, LAMBDA_TO_AFFINE};
use crate::{Arithmetic, Lambda, Operations, Point};
use alloc::vec::Vec;
use binary_curves::internals::backend::RuntimeField;
use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::{Element, Field};
use core::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Addition,
    Doubling,
    Halving,
    /// From λ-representation to affine coordinates.
    Conversion,
    /// τ or τ⁻¹.
    Frobenius,
}

impl Unit {
    /// The sum of this unit's amounts.
    pub fn total(self, events: &[Event]) -> usize {
        events.iter().filter(|event| event.unit == self).map(|event| event.amount).sum()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub unit: Unit,
    /// Cycles; for the Frobenius unit, applications.
    pub amount: usize,
}

/// It works in López-Dahab coordinates. What the chapter has no schedule for is done off the clock.
pub struct Alu<'a> {
    arithmetic: &'a Arithmetic<RuntimeField>,
    multipliers: usize,
    log: RefCell<Vec<Result<Event, Fault>>>,
}

impl<'a> Alu<'a> {
    pub fn new(arithmetic: &'a Arithmetic<RuntimeField>, multipliers: usize) -> Self {
        Self { arithmetic, multipliers, log: RefCell::default() }
    }

    /// What has run since the last call, or the first fault.
    pub fn take_events(&self) -> Result<Vec<Event>, Fault> {
        self.log.take().into_iter().collect()
    }

    /// A fault gives zeros, and shows in [`Self::take_events`].
    pub fn run<const N: usize>(
        &self,
        unit: Unit,
        schedule: Schedule,
        inputs: &[(&'static str, Number)],
        outputs: [&'static str; N],
    ) -> [Number; N] {
        let circuit = Circuit { arithmetic: self.arithmetic, multipliers: self.multipliers };
        let outcome = circuit.run(schedule, inputs, outputs);
        self.log.borrow_mut().push(outcome.map(|(_, amount)| Event { unit, amount }));
        outcome.map_or([Number::ZERO; N], |(values, _)| values)
    }

    fn log_frobenius(&self, amount: usize) {
        self.log.borrow_mut().push(Ok(Event { unit: Unit::Frobenius, amount }));
    }
}

impl Operations<Number> for Alu<'_> {
    fn double(&self, q: &mut Point<Number>, times: usize) {
        for _ in 0..if q.is_neutral { 0 } else { times } {
            let inputs = [("X1", q.x), ("Y1", q.y), ("Z1", q.z)];
            [q.x, q.y, q.z] = self.run(Unit::Doubling, DOUBLING, &inputs, ["X3", "Y3", "Z3"]);
        }
    }

    fn add_affine(&self, q: &mut Point<Number>, p: &Affine<Number>) {
        if !q.is_neutral {
            let inputs = [("X1", q.x), ("Y1", q.y), ("Z1", q.z), ("x2", p.x), ("y2", p.y)];
            let [x, y, z] = self.run(Unit::Addition, ADDITION, &inputs, ["X3", "Y3", "Z3"]);
            // Z3 = 0 shows that the points are equal or opposite.
            if !self.arithmetic.group.field.is_zero(&z).to_bool() {
                (q.x, q.y, q.z) = (x, y, z);
                return;
            }
        }
        self.arithmetic.add_affine(q, p);
    }

    fn add(&self, q: &mut Point<Number>, p: &Point<Number>) {
        self.arithmetic.add(q, p);
    }

    fn negate(&self, q: &Point<Number>) -> Point<Number> {
        self.arithmetic.negate(q)
    }

    fn to_affine(&self, points: &[Point<Number>]) -> Vec<Option<Affine<Number>>> {
        self.arithmetic.to_affine(points)
    }

    fn frobenius(&self, q: &mut Point<Number>, times: usize) {
        self.log_frobenius(times);
        self.arithmetic.frobenius(q, times);
    }

    fn inverse_frobenius(&self, q: &mut Point<Number>, times: usize) {
        self.log_frobenius(times);
        self.arithmetic.inverse_frobenius(q, times);
    }

    fn frobenius_affine(&self, p: &mut Affine<Number>, times: usize) {
        self.log_frobenius(times);
        self.arithmetic.frobenius_affine(p, times);
    }

    fn halve_affine(&self, p: &Affine<Number>) -> Lambda<Number> {
        let mut half = self.arithmetic.halve_affine(p);
        [half.x, half.lambda] =
            self.run(Unit::Halving, AFFINE_HALVING, &[("x", p.x), ("y", p.y)], ["x", "L"]);
        half
    }

    /// The software's halving supplies only its look-ahead, which no schedule reads.
    fn halve(&self, p: &mut Lambda<Number>) {
        let inputs = [("x", p.x), ("L", p.lambda)];
        self.arithmetic.halve(p);
        [p.x, p.lambda] = self.run(Unit::Halving, HALVING, &inputs, ["x", "L"]);
    }

    fn lambda_to_affine(&self, p: &Lambda<Number>) -> Affine<Number> {
        let [y] =
            self.run(Unit::Conversion, LAMBDA_TO_AFFINE, &[("x", p.x), ("L", p.lambda)], ["y"]);
        Affine { x: p.x, y }
    }
}
