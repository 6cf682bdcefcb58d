//! A published split as three pure functions: [`prepare`] gives two jobs, [`run_vartime`] does one, and
//! [`combine_vartime`] joins their results. Threads and workers only carry the bytes.

use super::{
    Algorithm, Choice, Coordinates, Lab, Multiplier, Plan, Point, Product, Reduction, Refusal,
    hardware,
};
use binary_curves::internals::curve::Affine;
use binary_curves::internals::engine::Half;
use binary_curves::internals::low::{Coordinate, Integer, Words};

const NUMBERS_BYTES: usize = 3 * Coordinate::BYTES;
/// The point's x and y, the scalar, which half, and the plan.
pub const JOB_BYTES: usize = NUMBERS_BYTES + 8;
/// X, Y and Z in López-Dahab coordinates.
pub const RESULT_BYTES: usize = NUMBERS_BYTES;

pub type Job = [u8; JOB_BYTES];
pub type JobResult = [u8; RESULT_BYTES];

/// The job of the low digits, then that of the high ones.
pub fn prepare(plan: &Plan, k: &Integer, p: &Affine<Coordinate>) -> Result<[Job; 2], Refusal> {
    if !plan.algorithm.has_halves() {
        return Err(Refusal::NoHalves);
    }
    let [at_high, at_low] = (plan.split_at as u16).to_be_bytes();
    Ok([Half::Low, Half::High].map(|half| {
        let mut job: Job = Words::to_wire(&[p.x, p.y]);
        k.write_be_bytes(&mut job[2 * Integer::BYTES..NUMBERS_BYTES]);
        job[NUMBERS_BYTES..].copy_from_slice(&[
            half as u8,
            plan.algorithm as u8,
            plan.window as u8,
            plan.coordinates as u8,
            at_high,
            at_low,
            plan.multiplier as u8,
            plan.reduction as u8,
        ]);
        job
    }))
}

/// Does a job that [`prepare`] made for this curve.
pub fn run_vartime(lab: &Lab, job: &Job) -> Result<JobResult, Refusal> {
    fn pick<T: Copy>(values: &[T], index: u8) -> Result<T, Refusal> {
        values.get(usize::from(index)).copied().ok_or(Refusal::MalformedJob)
    }
    let [.., half, algorithm, window, coordinates, at_high, at_low, multiplier, reduction] = *job;
    let half = pick(&[Half::Low, Half::High], half)?;
    let plan = lab.plan(&Choice {
        algorithm: pick(&Algorithm::ALL, algorithm)?,
        window: Some(window.into()),
        coordinates: Some(pick(&Coordinates::ALL, coordinates)?),
        split_at: Some(u16::from_be_bytes([at_high, at_low]).into()),
        multiplier: pick(&Multiplier::ALL, multiplier)?,
        reduction: Some(pick(&Reduction::ALL, reduction)?),
    })?;
    if !plan.algorithm.has_halves() {
        return Err(Refusal::NoHalves);
    }
    let ([x, y], [k]) = (Words::from_wire(job), Words::from_wire(&job[2 * Integer::BYTES..]));
    let run = |lab: &Lab| lab.half_vartime(&plan, half, &k, &Affine { x, y });
    let sum = match plan.multiplier {
        Multiplier::Default => run(lab),
        _ => hardware::on_model(lab, &plan, run).0,
    };
    Ok(Words::to_wire(&[sum.x, sum.y, sum.z]))
}

/// The results may come in either order.
pub fn combine_vartime(lab: &Lab, results: [&JobResult; 2]) -> Product {
    lab.evaluator.finish(&results.map(|result| {
        let [x, y, z] = Words::from_wire(result);
        let coordinates = Coordinates::LopezDahab;
        Point { x, y, z, t: Words::ZERO, coordinates, is_neutral: z == Words::ZERO }
    }))
}
