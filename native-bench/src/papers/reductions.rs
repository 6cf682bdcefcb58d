//! Bluhm and Gueron's two reductions: alone, in a squaring and in a product.

use super::field::{self, Operands, field_name};
use super::{published, repeated};
use crate::case::{Label, Prepared, Section, Suite};
use binary_curves::internals::Words;
use binary_curves::internals::backend::clmul::Instructions;
use binary_curves::internals::backend::tuned::{F163, F233, F251, F283, F409, F571};
use binary_curves::internals::backend::{Backend, Tuned};
use binary_curves::internals::low::{Block, Field};
use binary_curves_lab::methods::*;

static REDUCTIONS: Section = Section {
    name: "reductions",
    title: "Shift-and-add against multiply-and-add reduction",
    source: Some("Bluhm and Gueron, Tables 5 and 6, Haswell"),
};

/// The field, and a mark if the library uses it so.
pub fn field_with<I: Instructions, P: Tuned, const N: usize, const METHOD: u8>(
    cpu: I,
) -> (WithMethod<I, P, N, METHOD>, &'static str) {
    (WithMethod::new(cpu), if WithMethod::<I, P, N, METHOD>::IS_IN_USE { " (in use)" } else { "" })
}

pub fn register(suite: &mut Suite) {
    match Backend::fastest() {
        Backend::Portable => {}
        #[cfg(target_arch = "x86_64")]
        Backend::Pclmul(cpu) => register_fields(suite, cpu),
        #[cfg(target_arch = "x86_64")]
        Backend::Vpclmul(cpu) => register_fields(suite, cpu),
        #[cfg(target_arch = "x86_64")]
        Backend::Vpclmul512(cpu) => register_fields(suite, cpu),
        #[cfg(target_arch = "aarch64")]
        Backend::Pmull(cpu) => register_fields(suite, cpu),
    }
}

fn register_fields<I: Instructions<Vector = Block>>(suite: &mut Suite, cpu: I) {
    macro_rules! fields {
        ($($field:ident)*) => {$(
            register_method::<I, $field, { $field::BLOCKS }, SHIFT_AND_ADD>(suite, cpu, false);
            register_method::<I, $field, { $field::BLOCKS }, MULTIPLY_AND_ADD>(suite, cpu, true);
        )*};
    }
    fields!(F163 F233 F251 F283 F409 F571);
}

fn register_method<I: Instructions<Vector = Block>, P: Tuned, const N: usize, const METHOD: u8>(
    suite: &mut Suite,
    cpu: I,
    by_products: bool,
) {
    let (field, mark) = field_with::<I, P, N, METHOD>(cpu);
    let method = if by_products { "multiply-and-add" } else { "shift-and-add" };
    let variant = format!("{method}{mark}");
    let mut add = |operation, prepare: fn(WithMethod<I, P, N, METHOD>) -> Prepared| {
        let label = Label::ours(&field_name(field.degree()), operation, &variant);
        suite.add(&REDUCTIONS, label, move || prepare(field)).published_cycles =
            published::reduction(field.degree(), operation, by_products);
    };
    add("reduce", reduce);
    add("square", field::square);
    add("mul", field::mul);
}

pub fn reduce<I: Instructions<Vector = Block>, P: Tuned, const N: usize, const METHOD: u8>(
    field: WithMethod<I, P, N, METHOD>,
) -> Prepared {
    let data = Operands::new(&field);
    let high_weight = data.square_times(Words::ZERO.with_bit(P::WORDS), 6);
    repeated(
        field,
        #[inline(always)]
        |field, i| field.reduce_halves(&data.elements[i][0], &data.elements[i][1]),
        |i, reduced| {
            field.words(&reduced) == data.words(i)[0] ^ data.product(data.words(i)[1], high_weight)
        },
    )
}
