//! The module of `binary-curves/lab`: the papers' variable-time algorithms, on every field.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::PointFormat;
use binary_curves::internals::backend::{Backend, FieldUser, with_field};
use binary_curves::internals::curve::{Affine, write_point};
use binary_curves::internals::low::Field;
use binary_curves::internals::{Coordinate, Integer, Parameters};
use binary_curves_lab::{
    Algorithm, Choice, Coordinates, Lab, Multiplier, Plan, Product, Reduction, Refusal, WINDOWS,
    digits_of, hardware, split,
};
use binary_curves_wasm::Global;
use binary_curves_wasm::operations::{Call, Failure, Recent, Result, choose};
use wasm_bindgen::prelude::wasm_bindgen;

/// An option that was left out.
const UNSET: u16 = u16::MAX;

static LABS: Global<Recent<Lab>> = Global::new(Recent::empty());

struct MakeLab(Parameters);

impl FieldUser for MakeLab {
    type Output = Lab;

    fn with<F: Field>(self, field: F) -> Lab {
        Lab::over(field, &self.0)
    }
}

fn serve(input_length: usize, operation: &dyn Fn(&mut Call, &Lab) -> Result) -> i32 {
    let make = |parameters: Parameters| {
        with_field(&parameters.polynomial, Backend::fastest(), MakeLab(parameters))
    };
    binary_curves_wasm::serve(input_length, &|call| {
        let mut labs = LABS.borrow_mut();
        let lab = labs.find(call, make)?;
        operation(call, lab)
    })
}

fn refused(refusal: Refusal) -> Failure {
    Failure::of_module(refusal as u16)
}

/// A choice is one field of six 16-bit numbers, in the order of [`Choice`].
fn read_plan(call: &mut Call, lab: &Lab) -> Result<Plan> {
    let pairs = call.array::<12>()?.as_chunks().0;
    let [algorithm, window, coordinates, split_at, multiplier, reduction] =
        core::array::from_fn(|i| Some(u16::from_le_bytes(pairs[i])).filter(|&it| it != UNSET));
    fn pick<T: Copy>(values: &[T], index: Option<u16>) -> Result<Option<T>> {
        index.map(|index| choose(values, index.into())).transpose()
    }
    let choice = Choice {
        algorithm: pick(&Algorithm::ALL, algorithm)?.ok_or(Failure::MALFORMED_CALL)?,
        window: window.map(Into::into),
        coordinates: pick(&Coordinates::ALL, coordinates)?,
        split_at: split_at.map(Into::into),
        multiplier: pick(&Multiplier::ALL, multiplier)?.unwrap_or(Multiplier::Default),
        reduction: pick(&Reduction::ALL, reduction)?,
    };
    lab.plan(&choice).map_err(refused)
}

/// Reads three fields: a choice, a scalar and a point.
fn read_task(call: &mut Call, lab: &Lab) -> Result<(Plan, Integer, Affine<Coordinate>)> {
    Ok((read_plan(call, lab)?, lab.order().reduce(call.field()?), lab.decode_point(call.field()?)?))
}

fn write_product(call: &mut Call, lab: &Lab, product: Product) -> Result {
    match product {
        Some(p) => call.write(&write_point(lab.parameters(), &p, PointFormat::Uncompressed, || 0)),
        None => call.write(&[0]),
    }
}

fn write_numbers(call: &mut Call, numbers: &[usize]) -> Result {
    numbers.iter().try_for_each(|number| call.write(&number.to_le_bytes()))
}

/// Fields: a choice. Writes what its algorithm can take, and its defaults.
#[wasm_bindgen]
pub fn lab_options(input_length: usize) -> i32 {
    serve(input_length, &|call, lab| {
        let plan = read_plan(call, lab)?;
        let (algorithm, last_split) = (plan.algorithm, *lab.split_points(plan.algorithm).end());
        write_numbers(call, &[algorithm.has_digits().into(), *WINDOWS.start(), *WINDOWS.end()])?;
        write_numbers(call, &[algorithm.has_halves().into(), last_split])?;
        write_numbers(call, &[plan.window, plan.coordinates as usize, plan.split_at])
    })
}

/// Fields: a choice and a scalar. Writes a signed byte for each digit.
#[wasm_bindgen]
pub fn lab_recode(input_length: usize) -> i32 {
    serve(input_length, &|call, lab| {
        let (plan, k) = (read_plan(call, lab)?, lab.order().reduce(call.field()?));
        let digits = digits_of(&lab.recode_vartime(&plan, &k));
        digits.iter().try_for_each(|digit| call.write(&digit.to_le_bytes()))
    })
}

/// Fields: a task.
#[wasm_bindgen]
pub fn lab_multiply(input_length: usize) -> i32 {
    serve(input_length, &|call, lab| {
        let (plan, k, p) = read_task(call, lab)?;
        write_product(call, lab, lab.multiply_vartime(&plan, &k, &p))
    })
}

/// Fields: a task.
#[wasm_bindgen]
pub fn lab_count(input_length: usize) -> i32 {
    serve(input_length, &|call, lab| {
        let (plan, k, p) = read_task(call, lab)?;
        let (_, counts) = hardware::count_vartime(lab, &plan, &k, &p);
        write_numbers(
            call,
            &[counts.mul, counts.square, counts.sqrt, counts.half_trace, counts.invert],
        )
    })
}

/// Fields: a task. Writes two jobs as fields.
#[wasm_bindgen]
pub fn lab_split_prepare(input_length: usize) -> i32 {
    serve(input_length, &|call, lab| {
        let (plan, k, p) = read_task(call, lab)?;
        split::prepare(&plan, &k, &p)
            .map_err(refused)?
            .iter()
            .try_for_each(|job| call.write_field(job))
    })
}

/// Fields: a job.
#[wasm_bindgen]
pub fn lab_split_run(input_length: usize) -> i32 {
    serve(input_length, &|call, lab| {
        let result = split::run_vartime(lab, call.array()?).map_err(refused)?;
        call.write(&result)
    })
}

/// Fields: the results of both jobs.
#[wasm_bindgen]
pub fn lab_split_combine(input_length: usize) -> i32 {
    serve(input_length, &|call, lab| {
        let product = split::combine_vartime(lab, [call.array()?, call.array()?]);
        write_product(call, lab, product)
    })
}
