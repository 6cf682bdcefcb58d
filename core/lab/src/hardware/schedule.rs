//! A circuit that executes a schedule of field operations and counts its clock cycles.
//!
//! As in Rodríguez-Henríquez et al., only products take time. Sums, squares, square roots, traces and half-traces
//! are gates before or after a multiplier. So a product cannot enter a multiplier in the step that makes it.

use crate::Arithmetic;
use alloc::vec::Vec;
use binary_curves::internals::backend::RuntimeField;
use binary_curves::internals::curve::Coefficient;
use binary_curves::internals::low::{Element, Field, Poly};

pub type Number = Poly<5>;

/// One string for each step, of assignments separated by `;` and done in order.
///
/// An expression has names, `+`, `*`, `^2`, brackets, and the functions `sqrt`, `trace` and `half_trace`.
/// The names `1`, `a`, `b` and `c` = √b are given.
pub type Schedule = &'static [&'static str];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// In this step, counted from 1, a multiplier needs the output of another.
    NotReady { step: usize },
    /// Nothing has been assigned to this name yet.
    Unknown(&'static str),
    /// The text cannot be read from here on.
    Syntax(&'static str),
    /// The schedules do not cover the curve or the algorithm.
    Unsupported,
}

#[derive(Clone, Copy)]
struct Signal {
    value: Number,
    /// It is 0 or 1 by construction, so a product by it is only a switch.
    is_bit: bool,
    /// The last step whose multipliers it depends on.
    made_in: usize,
}

impl Signal {
    fn joined(self, other: Self, value: Number) -> Self {
        Self {
            value,
            is_bit: self.is_bit && other.is_bit,
            made_in: self.made_in.max(other.made_in),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Circuit<'a> {
    pub arithmetic: &'a Arithmetic<RuntimeField>,
    /// A step with more products than this takes several cycles.
    pub multipliers: usize,
}

impl Circuit<'_> {
    /// The values of `outputs` after the schedule, and its cycles.
    pub fn run<const N: usize>(
        &self,
        schedule: Schedule,
        inputs: &[(&'static str, Number)],
        outputs: [&'static str; N],
    ) -> Result<([Number; N], usize), Fault> {
        let law = &self.arithmetic.group.law;
        let constants = [("1", Coefficient::One), ("a", law.a), ("b", law.b), ("c", law.sqrt_b)];
        let given = inputs
            .iter()
            .map(|&(name, value)| (name, Coefficient::General(value)))
            .chain(constants);
        let signal = |given: Coefficient<Number>| Signal {
            value: given.value(),
            is_bit: !matches!(given, Coefficient::General(_)),
            made_in: 0,
        };
        let registers = given.map(|(name, given)| (name, signal(given))).collect();
        let mut state =
            State { arithmetic: self.arithmetic, registers, step: 0, products: 0, text: "" };

        let mut cycles = 0;
        for step in schedule {
            (state.step, state.products) = (state.step + 1, 0);
            step.split(';').try_for_each(|assignment| state.assign(assignment))?;
            cycles += state.products.div_ceil(self.multipliers).max(1);
        }
        let mut values = [Number::ZERO; N];
        for (value, name) in values.iter_mut().zip(outputs) {
            *value = state.read(name)?.value;
        }
        Ok((values, cycles))
    }
}

/// Evaluates as it reads.
struct State<'a> {
    arithmetic: &'a Arithmetic<RuntimeField>,
    registers: Vec<(&'static str, Signal)>,
    step: usize,
    products: usize,
    text: &'static str,
}

impl State<'_> {
    fn read(&self, name: &'static str) -> Result<Signal, Fault> {
        let latest = self.registers.iter().rfind(|(known, _)| *known == name);
        latest.map(|(_, signal)| *signal).ok_or(Fault::Unknown(name))
    }

    fn assign(&mut self, assignment: &'static str) -> Result<(), Fault> {
        let (name, expression) = assignment.split_once('=').ok_or(Fault::Syntax(assignment))?;
        self.text = expression.trim();
        let signal = self.sum()?;
        self.registers.push((name.trim(), signal));
        if self.text.is_empty() { Ok(()) } else { Err(Fault::Syntax(self.text)) }
    }

    fn takes(&mut self, token: &str) -> bool {
        self.text.trim_start().strip_prefix(token).map(|rest| self.text = rest).is_some()
    }

    fn sum(&mut self) -> Result<Signal, Fault> {
        let mut sum = self.product()?;
        while self.takes("+") {
            let term = self.product()?;
            sum = sum.joined(term, sum.value + term.value);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Signal, Fault> {
        let mut product = self.power()?;
        while self.takes("*") {
            let factor = self.power()?;
            let needs_multiplier = !product.is_bit && !factor.is_bit;
            product = product
                .joined(factor, self.arithmetic.group.field.mul(&product.value, &factor.value));
            if needs_multiplier {
                if product.made_in == self.step {
                    return Err(Fault::NotReady { step: self.step });
                }
                (product.made_in, self.products) = (self.step, self.products + 1);
            }
        }
        Ok(product)
    }

    fn power(&mut self) -> Result<Signal, Fault> {
        let mut signal = self.operand()?;
        while self.takes("^2") {
            signal.value = self.arithmetic.group.field.square(&signal.value);
        }
        Ok(signal)
    }

    fn operand(&mut self) -> Result<Signal, Fault> {
        let text = self.text.trim_start();
        let name;
        (name, self.text) =
            text.split_at(text.find([' ', '+', '*', '^', '(', ')']).unwrap_or(text.len()));
        if !self.takes("(") {
            return self.read(name);
        }
        let (inner, field) = (self.sum()?, &self.arithmetic.group.field);
        let value = match name {
            "" => inner.value,
            "sqrt" => self.arithmetic.sqrt_vartime(&inner.value),
            "half_trace" => field.solve_quadratic_vartime(&inner.value),
            "trace" if field.trace(&inner.value).to_bool() => Number::one(),
            "trace" => Number::ZERO,
            _ => return Err(Fault::Unknown(name)),
        };
        let signal = Signal { value, is_bit: inner.is_bit || name == "trace", ..inner };
        if self.takes(")") { Ok(signal) } else { Err(Fault::Syntax(self.text)) }
    }
}
