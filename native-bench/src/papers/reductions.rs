//! Bluhm and Gueron's two reductions: alone, in a squaring and in a product.

use super::field::{self, Operands, field_name};
use super::{published, repeated};
use crate::case::{Label, Prepared, Section, Suite};
use binary_curves::internals::Words;
use binary_curves::internals::backend::clmul::{
    Clmul, Fastest, Instructions, MultiplyAndAdd, Reduction, ShiftAndAdd, multiplies,
};
use binary_curves::internals::backend::tuned::{F163, F233, F251, F283, F409, F571};
use binary_curves::internals::backend::{Backend, Tuned};
use binary_curves::internals::low::{Block, Field};

static REDUCTIONS: Section = Section {
    name: "reductions",
    title: "Shift-and-add against multiply-and-add reduction",
    source: Some("Bluhm and Gueron, Tables 5 and 6, Haswell"),
};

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
            register_method::<I, $field, { $field::BLOCKS }, ShiftAndAdd>(suite, cpu);
            register_method::<I, $field, { $field::BLOCKS }, MultiplyAndAdd>(suite, cpu);
        )*};
    }
    fields!(F163 F233 F251 F283 F409 F571);
}

fn register_method<I: Instructions<Vector = Block>, P: Tuned, const N: usize, R: Reduction>(
    suite: &mut Suite,
    cpu: I,
) {
    let (field, by_products) = (Clmul::<I, P, N, R>::new(cpu), multiplies::<P, R>());
    let method = if by_products { "multiply-and-add" } else { "shift-and-add" };
    let variant = format!(
        "{method}{}",
        if by_products == multiplies::<P, Fastest>() { " (in use)" } else { "" }
    );
    let mut add = |operation, prepare: fn(Clmul<I, P, N, R>) -> Prepared| {
        let label = Label::ours(&field_name(field.degree()), operation, &variant);
        suite.add(&REDUCTIONS, label, move || prepare(field)).published_cycles =
            published::reduction(field.degree(), operation, by_products);
    };
    add("reduce", reduce);
    add("square", field::square);
    add("mul", field::mul);
}

fn reduce<I: Instructions<Vector = Block>, P: Tuned, const N: usize, R: Reduction>(
    field: Clmul<I, P, N, R>,
) -> Prepared {
    let data = Operands::new(&field);
    let high_weight = data.square_times(Words::ZERO.with_bit(P::WORDS), 6);
    repeated(
        field,
        #[inline(always)]
        |field, i| field.reduce(&data.elements[i][0], &data.elements[i][1]),
        |i, reduced| {
            field.words(&reduced) == data.words(i)[0] ^ data.product(data.words(i)[1], high_weight)
        },
    )
}
