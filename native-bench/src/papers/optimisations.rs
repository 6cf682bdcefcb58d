//! Negre and Robert's optimisations, on and off. On x86 these rows use PCLMULQDQ alone, as the paper does.

use super::algorithms::{self, Threads};
use super::field::{self, Operands, field_name};
use super::switches::{LAZY, SHARED, SUMMED, Switched};
use super::{lab_over, published, repeated};
use crate::case::{Label, Prepared, Section, Suite};
use binary_curves::internals::backend;
use binary_curves::internals::backend::Tuned;
use binary_curves::internals::backend::tuned::{F233, F409};
use binary_curves::internals::low::Field;
use binary_curves_lab::{Algorithm, Choice, Coordinates, Lab, Multiplier};

static OPTIMISATIONS: Section = Section {
    name: "optimisations",
    title: "Optimisations on and off (LR1 and LR2 are the lazy reductions)",
    source: Some(
        "Negre and Robert, Tables 4, 5, 8 and 9: the comb on a Core 2, the rest on a Core i5",
    ),
};

/// In the order of the paper's rows. It has no last one, which is the library's.
pub const SETTINGS: [&str; 5] =
    ["none", "LR2", "LR2 and AB, AC", "LR2 and AB + CD with LR1", "all"];
const ALL: u8 = LAZY | SHARED | SUMMED;

pub fn register(suite: &mut Suite) {
    if let Some(field) = one_lane_field::<F233, { F233::BLOCKS }>() {
        register_field(suite, "sect233r1", field);
    }
    if let Some(field) = one_lane_field::<F409, { F409::BLOCKS }>() {
        register_field(suite, "sect409r1", field);
    }
}

fn one_lane_field<P: Tuned, const N: usize>() -> Option<impl Field> {
    #[cfg(target_arch = "x86_64")]
    return backend::x86::Pclmul::detect().map(backend::clmul::Clmul::<_, P, N>::new);
    #[cfg(target_arch = "aarch64")]
    return backend::aarch64::Pmull::detect().map(backend::clmul::Clmul::<_, P, N>::new);
    #[cfg(target_feature = "simd128")]
    return Some(backend::wasm::Simd::<P, N>::default());
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
    Some(binary_curves::internals::field::RuntimeField::new(
        &P::POLYNOMIAL,
        backend::Backend::Portable,
    ))
}

fn register_field<F: Field>(suite: &mut Suite, curve: &'static str, field: F) {
    let (degree, field) = (field.degree(), super::keep(field));
    let mut add = |operation, variant, prepare: fn(F) -> Prepared| {
        let label = Label::ours(&field_name(degree), operation, variant);
        suite.add(&OPTIMISATIONS, label, move || prepare(field.clone())).published_cycles =
            published::fused(degree, operation, variant);
    };
    add("ab", "comb", |field| field::comb(*field.polynomial()));
    add("ab", "fully reduced", |field| field::mul(Switched::<_, 0>(field)));
    add("ab", "LR2", field::mul);
    add("ab-ac", "apart", |field| mul_shared(Switched::<_, LAZY>(field)));
    add("ab-ac", "fused", mul_shared);
    add("ab+cd", "apart", |field| sum_of_products(Switched::<_, LAZY>(field)));
    add("ab+cd", "fused", sum_of_products);

    let labs = [
        lab_over(Switched::<_, 0>(field.clone()), curve),
        lab_over(Switched::<_, LAZY>(field.clone()), curve),
        lab_over(Switched::<_, { LAZY | SHARED }>(field.clone()), curve),
        lab_over(Switched::<_, { LAZY | SUMMED }>(field.clone()), curve),
        lab_over(Switched::<_, ALL>(field.clone()), curve),
    ];
    register_multiplications(suite, curve, labs);
}

fn register_multiplications(
    suite: &mut Suite,
    curve: &'static str,
    labs: [&'static Lab; SETTINGS.len()],
) {
    use Algorithm::*;
    let mut add = |lab: &'static Lab, choice: Choice, setting: &str, published_cycles| {
        let plan = lab.plan(&Choice { window: Some(4), ..choice }).expect("it applies");
        let name = plan.algorithm.name();
        let variant = match choice.coordinates {
            Some(coordinates) => format!("{name}, {}: {setting}", coordinates.name()),
            None => format!("{name}: {setting}"),
        };
        let threads = Threads::fastest(plan.algorithm);
        let label = Label::ours(curve, "multiply", &variant).on_threads(threads.count());
        suite
            .add(&OPTIMISATIONS, label, move || algorithms::multiply(curve, lab, plan, threads))
            .published_cycles = published_cycles;
    };
    let comb = Choice { multiplier: Multiplier::Comb, ..Choice::new(MontgomeryLadder) };
    add(labs[0], comb, "comb", published::comb_ladder(curve));
    for algorithm in [MontgomeryLadder, DoubleAndAdd, HalveAndAdd, DoubleHalve] {
        let systems =
            if algorithm.has_digits() { &Coordinates::ALL.map(Some)[..] } else { &[None] };
        for &coordinates in systems {
            for (row, lab) in labs.into_iter().enumerate() {
                let cycles = published::optimised(curve, algorithm, coordinates, row);
                add(lab, Choice { coordinates, ..Choice::new(algorithm) }, SETTINGS[row], cycles);
            }
        }
    }
}

pub fn mul_shared<F: Field>(field: F) -> Prepared {
    let data = Operands::new(&field);
    repeated(
        field.clone(),
        #[inline(always)]
        |field, i| {
            let [a, b, c, _] = &data.elements[i];
            field.mul_shared(a, [b, c])
        },
        |i, products| {
            let [a, b, c, _] = data.words(i);
            products.map(|product| field.words(&product))
                == [data.product(a, b), data.product(a, c)]
        },
    )
}

pub fn sum_of_products<F: Field>(field: F) -> Prepared {
    let data = Operands::new(&field);
    repeated(
        field.clone(),
        #[inline(always)]
        |field, i| {
            let [a, b, c, d] = &data.elements[i];
            field.sum_of_products([a, c], [b, d])
        },
        |i, sum| {
            let [a, b, c, d] = data.words(i);
            field.words(&sum) == data.product(a, b) ^ data.product(c, d)
        },
    )
}
