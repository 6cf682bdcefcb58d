//! The papers' tables, redone on the papers' fields.

mod algorithms;
mod field;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod methods;
mod optimisations;
mod points;
pub mod published;
mod recodings;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod reductions;
mod switches;

pub use algorithms::published_splits;

use crate::case::{Prepared, Suite, checked};
use crate::inputs::{INPUTS, inputs_of, named};
use binary_curves::internals::backend::tuned::{F233, F251, F409};
use binary_curves::internals::backend::{Backend, FieldUser, Tuned};
use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::Field;
use binary_curves::internals::{Coordinate, Integer, Words};
use binary_curves_lab::Lab;
use std::hint::black_box;

pub fn register(suite: &mut Suite) {
    let backend = Backend::fastest();
    F233::with_field(backend, Tables(suite, &["sect233r1", "sect233k1"]));
    F251::with_field(backend, Tables(suite, &["curve2251"]));
    F409::with_field(backend, Tables(suite, &["sect409r1", "sect409k1"]));
    algorithms::register_hessian(suite);
    optimisations::register(suite);
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    reductions::register(suite);
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    methods::register(suite);
    field::register_multiply_steps(suite);
}

/// The tables of Taverne et al., for these curves over one field.
struct Tables<'a>(&'a mut Suite, &'static [&'static str]);

impl FieldUser for Tables<'_> {
    type Output = ();

    fn with<F: Field>(self, field: F) {
        let Self(suite, curves) = self;
        field::register(suite, field.clone());
        for curve in curves {
            let lab = lab_over(field.clone(), curve);
            points::register(suite, curve, field.clone());
            recodings::register(suite, curve, lab);
            algorithms::register(suite, curve, lab);
        }
    }
}

fn lab_over<F: Field>(field: F, curve: &str) -> &'static Lab {
    keep(Lab::over(field, named(curve).parameters()))
}

/// Cases hold their data until the program ends.
fn keep<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// An uncompressed point's coordinates.
fn coordinates(bytes: &[u8]) -> Affine<Coordinate> {
    let (x, y) = bytes[1..].split_at(bytes.len() / 2);
    Affine { x: Words::from_be_bytes(x), y: Words::from_be_bytes(y) }
}

fn scalars_of(curve: &str) -> &'static [Integer] {
    inputs_of(curve)
        .iter()
        .map(|input| Words::from_be_bytes(&input.secret_key))
        .collect::<Vec<_>>()
        .leak()
}

/// For an operation too short to time alone. One call does it on every input, from memory to memory,
/// and ends with the input whose result is checked. Mark `operation` `#[inline(always)]`.
#[inline(always)]
fn repeated<F: Field, T: 'static>(
    field: F,
    operation: impl Fn(&F, usize) -> T + Sync + 'static,
    is_right: impl Fn(usize, T) -> bool,
) -> Prepared {
    let call = move |last: usize| {
        field.fused(
            #[inline(always)]
            || {
                let mut input = last;
                loop {
                    input = (input + 1) % INPUTS;
                    let result = black_box(operation(&field, input));
                    if input == last {
                        return result;
                    }
                }
            },
        )
    };
    checked(INPUTS, call, is_right)
}
