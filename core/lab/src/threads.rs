//! The published splits on two threads that share memory, as Taverne et al. run them.

use super::{Lab, Plan, Product};
use alloc::sync::Arc;
use binary_curves::HelperThread;
use binary_curves::internals::curve::Affine;
use binary_curves::internals::engine::Half;
use binary_curves::internals::low::{Coordinate, Integer};

/// One thread recodes while the other builds the table. After a barrier, each runs its half from both.
/// The plan's algorithm must have halves.
pub fn multiply_sharing_vartime(
    lab: &'static Lab,
    helper: &mut HelperThread,
    plan: Plan,
    k: Integer,
    p: Affine<Coordinate>,
) -> Product {
    // The table takes longer, so it is built by the thread that starts first.
    let shared = Arc::new(
        helper.join(move || lab.recode_vartime(&plan, &k), || lab.table_vartime(&plan, &p)),
    );
    let run = move |half| lab.half_of_terms_vartime(&plan, half, &shared.0, &p, Some(&shared.1));
    let remote = run.clone();
    let (low, high) = helper.join(move || remote(Half::Low), || run(Half::High));
    lab.evaluator.finish(&[low, high])
}

/// Each half recodes and precomputes for itself, as on workers. There is no barrier before the end.
pub fn multiply_apart_vartime(
    lab: &'static Lab,
    helper: &mut HelperThread,
    plan: Plan,
    k: Integer,
    p: Affine<Coordinate>,
) -> Product {
    let run = move |half| lab.half_vartime(&plan, half, &k, &p);
    let (low, high) = helper.join(move || run(Half::Low), || run(Half::High));
    lab.evaluator.finish(&[low, high])
}
