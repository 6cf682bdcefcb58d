//! The two hardware papers in software: a field that counts, a model of a 32-bit processor's multiply-step
//! instructions, and a model of a circuit's clock cycles.

pub mod adder;
mod alu;
mod counting;
mod cycles;
pub mod multiply_step;
mod schedule;
mod schedules;
mod word_field;

pub use alu::{Event, Unit};
pub use counting::{Composite, CountingField, Counts};
pub use cycles::{CycleModel, Strategy, TauRuns, finishing_time};
pub use schedule::{Circuit, Fault, Schedule};

use super::{Arithmetic, Lab, Plan, Product};
use alloc::sync::Arc;
use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::{Coordinate, Integer};

/// k·P on the plan's multiplier, and what it took from the affine point to the affine result.
pub fn count_vartime(
    lab: &Lab,
    plan: &Plan,
    k: &Integer,
    p: &Affine<Coordinate>,
) -> (Product, Counts) {
    on_model(lab, plan, |model| model.evaluate_vartime(plan, k, p))
}

/// Runs `work` on the same curve over a counting field.
pub(super) fn on_model<T>(lab: &Lab, plan: &Plan, work: impl FnOnce(&Lab) -> T) -> (T, Counts) {
    let field = CountingField::new(&lab.parameters.polynomial, plan.multiplier, plan.reduction);
    let arithmetic =
        Arithmetic::counting(field.clone(), &lab.parameters).solving_by(lab.evaluator.clone());
    let model = Lab::new(&lab.parameters, Arc::new(arithmetic), lab.has_hardware_products);
    field.count(|| work(&model))
}
