//! The papers' variable-time algorithms. A `choice` is what `lab_choose` wrote.

use crate::call::{Call, Failure, Result};
use crate::options::{self, ABSENT, nth};
use binary_curves::PointFormat;
use binary_curves::internals::backend::{Backend, FieldUser, with_field};
use binary_curves::internals::curve::{Affine, write_point};
use binary_curves::internals::low::Field;
use binary_curves::internals::{Coordinate, Integer, Parameters};
pub use binary_curves_lab::{Algorithm, Coordinates, Lab, Multiplier, Reduction, Refusal};
use binary_curves_lab::{Choice, Plan, Product, WINDOWS, digits_of, hardware, split};

macro_rules! choices {
    ($($type:ident)*) => {
        $(impl options::Choice for $type {
            // A copy of its own could be merged with a like one, and put the lab's name in other modules.
            #[inline(always)]
            fn from_number(number: u32) -> Result<Self> {
                nth(&Self::ALL, number)
            }
        })*

        pub const CHOICES: &[(&str, &[&str])] = &[$((stringify!($type), $type::NAMES)),*];
    };
}
choices!(Algorithm Coordinates Multiplier Reduction);

pub fn lab_for(parameters: Parameters) -> Lab {
    struct Make(Parameters);

    impl FieldUser for Make {
        type Output = Lab;

        fn with<F: Field>(self, field: F) -> Lab {
            Lab::over(field, &self.0)
        }
    }
    with_field(&parameters.polynomial, Backend::fastest(), Make(parameters))
}

fn refused(refusal: Refusal) -> Failure {
    Failure::of_module(refusal as u16)
}

type Chosen = [u8; 24];

pub fn lab_choose(
    call: &mut Call,
    _: &Lab,
    algorithm: Algorithm,
    window: Option<u32>,
    coordinates: Option<Coordinates>,
    split_at: Option<u32>,
    multiplier: Multiplier,
    reduction: Option<Reduction>,
) -> Result {
    let (coordinates, reduction) = (coordinates.map(|it| it as u32), reduction.map(|it| it as u32));
    [Some(algorithm as u32), window, coordinates, split_at, Some(multiplier as u32), reduction]
        .iter()
        .try_for_each(|number| call.write(&number.unwrap_or(ABSENT).to_le_bytes()))
}

fn plan_of(lab: &Lab, chosen: &Chosen) -> Result<Plan> {
    fn read<T: options::Choice>(chosen: &Chosen, index: usize) -> Result<T> {
        T::from_number(u32::from_le_bytes(chosen.as_chunks().0[index]))
    }
    let size = |index| read(chosen, index).map(|it: Option<u32>| it.map(|it| it as usize));
    let choice = Choice {
        algorithm: read(chosen, 0)?,
        window: size(1)?,
        coordinates: read(chosen, 2)?,
        split_at: size(3)?,
        multiplier: read(chosen, 4)?,
        reduction: read(chosen, 5)?,
    };
    lab.plan(&choice).map_err(refused)
}

fn task_of(
    lab: &Lab,
    choice: &Chosen,
    k: &[u8],
    p: &[u8],
) -> Result<(Plan, Integer, Affine<Coordinate>)> {
    Ok((plan_of(lab, choice)?, lab.order().reduce(k), lab.decode_point(p)?))
}

fn write_product(call: &mut Call, lab: &Lab, product: Product) -> Result {
    match product {
        Some(p) => call.write(&write_point(lab.parameters(), &p, PointFormat::Uncompressed, || 0)),
        None => call.write(&[0]),
    }
}

fn write_numbers(call: &mut Call, numbers: &[usize]) -> Result {
    numbers.iter().try_for_each(|&number| call.write(&(number as u32).to_le_bytes()))
}

/// Writes what the choice's algorithm can take, and its defaults.
pub fn lab_options(call: &mut Call, lab: &Lab, choice: &Chosen) -> Result {
    let plan = plan_of(lab, choice)?;
    let (algorithm, last_split) = (plan.algorithm, *lab.split_points(plan.algorithm).end());
    write_numbers(call, &[algorithm.has_digits().into(), *WINDOWS.start(), *WINDOWS.end()])?;
    write_numbers(call, &[algorithm.has_halves().into(), last_split])?;
    write_numbers(call, &[plan.window, plan.coordinates as usize, plan.split_at])
}

/// Writes a signed byte for each digit.
pub fn lab_recode(call: &mut Call, lab: &Lab, choice: &Chosen, k: &[u8]) -> Result {
    let digits = digits_of(&lab.recode_vartime(&plan_of(lab, choice)?, &lab.order().reduce(k)));
    digits.iter().try_for_each(|digit| call.write(&digit.to_le_bytes()))
}

pub fn lab_multiply(call: &mut Call, lab: &Lab, choice: &Chosen, k: &[u8], p: &[u8]) -> Result {
    let (plan, k, p) = task_of(lab, choice, k, p)?;
    write_product(call, lab, lab.multiply_vartime(&plan, &k, &p))
}

pub fn lab_count(call: &mut Call, lab: &Lab, choice: &Chosen, k: &[u8], p: &[u8]) -> Result {
    let (plan, k, p) = task_of(lab, choice, k, p)?;
    let (_, counts) = hardware::count_vartime(lab, &plan, &k, &p);
    write_numbers(call, &[counts.mul, counts.square, counts.sqrt, counts.half_trace, counts.invert])
}

/// Writes two jobs as fields.
pub fn lab_split_prepare(
    call: &mut Call,
    lab: &Lab,
    choice: &Chosen,
    k: &[u8],
    p: &[u8],
) -> Result {
    let (plan, k, p) = task_of(lab, choice, k, p)?;
    split::prepare(&plan, &k, &p).map_err(refused)?.iter().try_for_each(|job| call.write_field(job))
}

pub fn lab_split_run(call: &mut Call, lab: &Lab, job: &[u8; split::JOB_BYTES]) -> Result {
    call.write(&split::run_vartime(lab, job).map_err(refused)?)
}

type Half = [u8; split::RESULT_BYTES];

pub fn lab_split_combine(call: &mut Call, lab: &Lab, first: &Half, second: &Half) -> Result {
    write_product(call, lab, split::combine_vartime(lab, [first, second]))
}
